//! The noise pseudo-device of report §13.1: the commander's panel's codes in, samples out.
//!
//! The report does not say how anything sounded, so every timbre is ours. The samples follow from
//! the cues alone, and are the same on every host.

mod cue;
mod drones;
mod signal;
mod strike;
mod synthesiser;

pub use cue::{Cue, Drone};
pub use synthesiser::Synthesiser;
