//! An Adage 3000 with an MA1024 and two AGG4s, and its microcode compiler.

pub mod bus;
mod event;
mod time;
mod timing;

pub use bus::{Bank, Engine, Master};
pub use event::{EngineTimes, Event, EventKind, Fault, HostFault, Signal, SignalKind};
pub use time::{Scheduler, Time};
pub use timing::{EngineTiming, Timing, TimingError};
