//! Why a set of ROMs cannot be used.

use simnet83_adage::compiler::CompileError;

/// A missing or damaged file, or microcode that does not compile.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RomError {
    /// The set lacks this file.
    #[error("{0} is missing; `simnet83 roms export DIR` writes a whole set")]
    Missing(String),
    /// A file is not what its name says.
    #[error("{file}: {cause}")]
    Invalid {
        /// The file's name.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The microcode compiler's message, which names the file and line.
    #[error(transparent)]
    Microcode(#[from] CompileError),
}

impl RomError {
    pub(crate) fn invalid(file: &str, cause: impl ToString) -> Self {
        Self::Invalid { file: file.to_owned(), cause: cause.to_string() }
    }
}
