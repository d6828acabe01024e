//! The microcode on the Adage alone, given lists that no 68000 made.

mod bands;
mod features;
mod polygons;
mod rig;
mod smoothing;
