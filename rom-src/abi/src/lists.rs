//! The lists that pass between the graphics 68000 and the Adage boards.
