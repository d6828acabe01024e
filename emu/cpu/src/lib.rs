//! A 68000 that is exact to the bus cycle.

mod bus;
mod clocks;
mod cpu;
mod status;
mod vector;

pub use bus::{Acknowledge, Answer, Bus, Cycle, Direction, FunctionCode, Strobes};
pub use clocks::Clocks;
pub use cpu::{Cpu, Registers, State};
pub use vector::{Exception, Vector};
