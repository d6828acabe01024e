//! The messages on the cable.
