//! Why a run did not begin, or did not reach its end.

use simnet83_machine::ControlError;

use crate::{InputError, OutputError};

/// Any trouble with a run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or setting is wrong.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A file cannot be written.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// A control cannot be moved so.
    #[error(transparent)]
    Control(#[from] ControlError),
    /// What was asked for cannot be done.
    #[error("{0}")]
    Refused(String),
    /// The firmware or microcode failed or hung. The message says where.
    #[error("{0}")]
    Guest(String),
    /// The caller ended the run early.
    #[error("interrupted")]
    Interrupted,
}
