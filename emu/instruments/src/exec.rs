//! Runs a bare 68000 program, to count its clocks.

use std::fmt;
use std::path::Path;

use simnet83_cpu::{Clocks, Profile, bare};
use simnet83_exercise::{InputError, read_bytes};
use simnet83_roms::{Image, RomError, Symbols};

use crate::profile::{self, Folder};

/// The clocks allowed unless asked otherwise: 200 seconds at 10 MHz.
pub const DEFAULT_LIMIT: u64 = 2_000_000_000;

const MEMORY_BYTES: u32 = 1 << 24;
const MOST_FILE_BYTES: u64 = 256 << 20;

/// How a program stood at `STOP`. It displays as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome(pub bare::Outcome);

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"{{"d0": {}, "clocks": {}}}"#, self.0.d0, self.0.clocks.0)
    }
}

/// Why a program did not reach `STOP`.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file cannot be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The file is not a 68000 program.
    #[error(transparent)]
    Image(#[from] RomError),
    /// The profile cannot be written.
    #[error(transparent)]
    Profile(#[from] profile::Error),
    /// The program faulted or ran on. The message has its source line, if the file tells.
    #[error("{0}")]
    Program(String),
}

/// Runs an ELF file on 16 MB of zero-wait memory, for at most `limit` clocks. If a folder is given,
/// the program's profile is written there.
pub fn exec(path: &Path, limit: u64, profile_in: Option<&Path>) -> Result<Outcome, Error> {
    let (name, elf) = (path.display().to_string(), read_bytes(path, MOST_FILE_BYTES)?);
    let image = Image::from_elf(&name, &elf, MEMORY_BYTES)?;
    let whole = bare::Segment { address: 0, bytes: &image.bytes };
    let folder = profile_in.map(Folder::open).transpose()?;
    let mut profile = folder.as_ref().map(|_| Profile::default());
    let ending = bare::run_profiled(&[whole], image.entry, Clocks(limit), profile.as_mut());
    let outcome = ending.map_err(|error| {
        let (address, advice) = match error {
            bare::Error::ClockLimit { pc, .. } => (Some(pc), "; --limit allows more"),
            bare::Error::Unhandled(fault) | bare::Error::DoubleFault(fault) => {
                (Some(fault.instruction_address), "")
            }
            _ => (None, ""),
        };
        let line = address.and_then(|at| Symbols::from_elf(&name, &elf).ok()?.locate(at));
        let line = line.map(|line| format!(" ({line})")).unwrap_or_default();
        Error::Program(format!("{name}: {error}{line}{advice}"))
    })?;
    if let Some((folder, profile)) = folder.zip(profile) {
        let symbols = Symbols::from_elf(&name, &elf)?;
        profile::write_bare(&folder, &profile, &symbols).map_err(profile::Error::from)?;
    }
    Ok(Outcome(outcome))
}
