//! The program of the graphics 68000.

#![no_std]
