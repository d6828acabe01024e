//! The layout of the support station's disk.
