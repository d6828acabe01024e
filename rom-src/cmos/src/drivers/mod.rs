//! One thin driver for each device.

pub mod configuration;
pub mod diagnostics;
pub mod disk;
pub mod duart;
pub mod network;
pub(crate) mod shared_memory;
