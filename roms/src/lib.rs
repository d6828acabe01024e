//! The built firmware and microcode: the bundled set, or one read from a folder.
//!
//! | File                                          | Holds                                        |
//! |-----------------------------------------------|----------------------------------------------|
//! | `simulation.elf`, `graphics.elf`, `support.elf` | a 68000 program, its symbols and line tables |
//! | `microcode.bin`                               | the PROM that fills the Adage's control stores |
//! | `microcode.map`                               | each microword's routine, file and line      |
//! | `*.mc`                                        | the microcode's sources                      |
//!
//! This crate touches no file: callers hand it bytes by name.

mod error;
#[cfg(feature = "set")]
mod image;
pub mod microcode;
mod program;
#[cfg(feature = "set")]
mod set;
#[cfg(feature = "set")]
mod symbols;

pub use error::RomError;
#[cfg(feature = "set")]
pub use image::Image;
pub use program::Program;
#[cfg(feature = "set")]
pub use set::{RomHash, RomSet};
#[cfg(feature = "set")]
pub use symbols::Symbols;

/// The ELF section that says which Rust function owns each source line. It is text: the line
/// [`FUNCTIONS_HEADER`], then `file`, `first line`, `last line` and `function` between tabs.
pub const FUNCTIONS_SECTION: &str = ".simnet83.functions";

/// The first line of [`FUNCTIONS_SECTION`], with the format's version.
pub const FUNCTIONS_HEADER: &str = "simnet83 functions 1";

/// Where an instruction was written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceLine {
    /// The Rust function or assembly label.
    pub function: String,
    /// Relative to the repository.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
}

impl std::fmt::Display for SourceLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{} in {}", self.file, self.line, self.function)
    }
}
