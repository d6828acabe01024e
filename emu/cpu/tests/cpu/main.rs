//! The 68000's tests, as one program so that it is linked once.
//!
//! Clock counts, written "clocks (reads/writes)", and stack frames are those of Motorola's
//! M68000 user's manual.

mod bare_runner;
mod bus_errors;
mod case_files;
mod interrupts;
mod profile;
mod random;
mod recorded_cases;
mod rig;
mod same_result;
mod second_opinion;
mod self_modifying;
mod traps;
mod wait_states;
