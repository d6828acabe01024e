//! The wiring of each 68000 to its chips: address decoding, interrupt levels and serial cables.

pub(crate) mod graphics;
pub(crate) mod simulation;
pub(crate) mod support;
