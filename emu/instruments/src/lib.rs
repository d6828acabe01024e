//! Instruments that compare and measure SimNet runs.

pub mod budget;
pub mod diff;
pub mod exec;
mod markup;
mod names;
pub mod profile;
pub mod verify;
