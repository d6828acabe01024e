//! Places in the source, and errors that name them.

/// Why a source was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {message}")]
pub struct CompileError {
    /// The file's name in the source set.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The cause.
    pub message: String,
}

pub(super) type Result<T> = std::result::Result<T, Box<CompileError>>;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Position<'s> {
    pub(super) file: &'s str,
    pub(super) line: u32,
}

impl Position<'_> {
    pub(super) fn error(self, message: impl Into<String>) -> Box<CompileError> {
        Box::new(CompileError { file: self.file.into(), line: self.line, message: message.into() })
    }

    pub(super) fn fail<T>(self, message: impl Into<String>) -> Result<T> {
        Err(self.error(message))
    }

    pub(super) fn check_arguments(self, name: &str, wanted: usize, given: usize) -> Result<()> {
        if wanted == given {
            return Ok(());
        }
        let plural = if wanted == 1 { "" } else { "s" };
        self.fail(format!("`{name}` takes {wanted} argument{plural}, not {given}"))
    }
}
