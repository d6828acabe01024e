//! Generates SimNet terrain.
