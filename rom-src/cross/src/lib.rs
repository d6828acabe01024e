//! Builds the firmware for the 68000.
