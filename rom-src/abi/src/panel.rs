//! The control panels: their protocol and codes.
