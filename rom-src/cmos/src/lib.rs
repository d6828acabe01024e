//! Start-up, self-test, the multitasking kernel and the drivers.

#![no_std]
