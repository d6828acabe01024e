//! A 68000 that is exact to the bus cycle.
