//! Reads SimNet exercise files, runs them and logs the run.
