//! One handler for each form of instruction, written as the sequence of cycles that the chip makes.

pub(crate) mod arithmetic;
pub(crate) mod bits;
pub(crate) mod flow;
pub(crate) mod moves;
pub(crate) mod multiple;
pub(crate) mod products;
pub(crate) mod shifts;
pub(crate) mod system;
