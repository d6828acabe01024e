//! Fixed-point arithmetic for the 68000, whose multiplier and divider take 16-bit operands.
//!
//! A *fraction* is an `i16` in which [`ONE`] stands for 1.

#![no_std]

mod product;
mod root;
mod trigonometry;

pub use product::{ONE, div, mul, mul_div, mulu, round, scale, scale_long};
pub use root::{hypot, sqrt};
pub use simnet83_divide::{Division, divs, divu};
pub use trigonometry::{atan2, cos, sin, sin_cos};
