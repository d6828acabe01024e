//! The program of the simulation 68000.

#![no_std]
