//! An Adage 3000 with an MA1024 and two AGG4s, and its microcode compiler.
