//! Fixed-point arithmetic for the 68000.

#![no_std]
