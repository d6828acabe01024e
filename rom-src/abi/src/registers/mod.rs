//! The address map and registers of the 68000 boards.
