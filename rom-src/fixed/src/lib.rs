//! Fixed-point arithmetic for the 68000, whose multiplier and divider take 16-bit operands.
//!
//! A *fraction* is an `i16` in which [`ONE`] stands for 1.

#![no_std]
#![cfg_attr(target_arch = "m68k", feature(ffi_const))]

pub mod attitude;
mod instructions;
mod product;
mod root;
mod trigonometry;

pub use product::{ONE, div, mul, mul_div, mulu, pack, round, scale, scale_long, shift_rounded};
pub use root::{hypot, sqrt};
pub use simnet83_divide::{Division, divs, divu};
pub use trigonometry::{COARSE_STEP, atan2, coarse_sin_cos, cos, sin, sin_cos};
