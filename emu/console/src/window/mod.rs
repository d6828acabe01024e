//! The station in a window, with sound.
