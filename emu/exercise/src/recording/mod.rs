//! What hands did, as text that can be edited and replayed. `docs/recordings.md` has the format.

mod read;
#[cfg(test)]
mod tests;
mod value;
mod write;

use std::path::Path;

use crate::input::{Place, read_text};
use crate::session::Moment;
use crate::{Deed, Exercise, InputError};

const HEADING: &str = "simnet83 recording";
const FORMAT: u32 = 1;
const MOST_BYTES: u64 = 128 << 20;
/// Marks a time that counts from power-on.
const POWER_ON: &str = "on+";

/// Every deed since power-on, with its moment. `Display` gives its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    /// The names of the exercise's tanks.
    pub(crate) tanks: Vec<String>,
    /// A hash of the exercise, hardware and ROMs that it was made with.
    pub(crate) inputs: Option<String>,
    /// In order of time.
    pub(crate) deeds: Vec<(Moment, Deed)>,
    pub(crate) end: Option<Moment>,
}

impl Recording {
    /// Reads a recording of `exercise` from a file.
    pub fn read(file: &Path, exercise: &Exercise) -> Result<Self, InputError> {
        Self::parse(&file.display().to_string(), &read_text(file, MOST_BYTES)?, exercise)
    }

    /// Reads its text. Errors call it `origin`.
    pub fn parse(origin: &str, text: &str, exercise: &Exercise) -> Result<Self, InputError> {
        read::recording(
            &Place::whole(origin),
            text,
            exercise.tank_names().map(String::from).collect(),
        )
    }
}
