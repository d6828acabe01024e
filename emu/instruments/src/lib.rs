//! Instruments that compare and measure SimNet runs.

pub mod diff;
pub mod exec;
mod markup;
pub mod verify;
