//! The 68000's tests, as one program so that it is linked once.

mod recorded_cases;
