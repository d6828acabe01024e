//! The station's side of the panels' protocol (report §13.1).

mod controls;
mod lamps;

pub(crate) use controls::{Controls, Decoder, FINE_HANDLE};
pub(crate) use lamps::Lamps;
