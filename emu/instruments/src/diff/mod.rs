//! Compares two runs: pixels, colour tables and frame count, and on request timing and state.

mod compare;
mod html;
mod junit;
mod pictures;
mod run;
mod text;

use std::path::{Path, PathBuf};

use simnet83_exercise::{InputError, OutputError, View, write_whole};

use compare::TankComparison;
use run::Run;

/// What to compare, and which reports to write.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Also compare each frame's timing, counts and pose, and the machine's final state.
    pub strict: bool,
    /// The views to compare; all of them if empty.
    pub views: Vec<View>,
    /// Differing pixels allowed in each view of each frame.
    pub tolerance: usize,
    /// A folder for a picture of each difference.
    pub out: Option<PathBuf>,
    /// A file for a self-contained HTML report.
    pub html: Option<PathBuf>,
    /// A file for a JUnit XML report.
    pub junit: Option<PathBuf>,
}

/// Why two runs could not be compared.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A run file or picture cannot be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A report cannot be written.
    #[error(transparent)]
    Output(#[from] OutputError),
    /// Hashes cannot say how many pixels differ.
    #[error("--tolerance counts pixels, and {place} differs but has no picture. {advice}")]
    NeedsPictures {
        /// The tank, frame and view.
        place: String,
        /// How to make the pictures.
        advice: String,
    },
}

/// The outcome of a comparison. It displays as a short report.
#[derive(Debug)]
pub struct Comparison {
    runs: [Run; 2],
    options: Options,
    tanks: Vec<TankComparison>,
}

impl Comparison {
    /// Whether the runs agree in everything that was compared.
    pub fn agrees(&self) -> bool {
        !self.state_differs() && self.tanks.iter().all(TankComparison::agrees)
    }

    fn state_differs(&self) -> bool {
        self.options.strict && self.runs[0].record.state != self.runs[1].record.state
    }
}

/// Compares two runs, each a folder or a run file, and writes the reports that `options` name.
pub fn diff(a: &Path, b: &Path, options: &Options) -> Result<Comparison, Error> {
    let runs = [Run::open(a)?, Run::open(b)?];
    let tanks = compare::tanks(&runs, options)?;
    let comparison = Comparison { runs, options: options.clone(), tanks };
    if let Some(folder) = &options.out {
        pictures::write_all(&comparison, folder)?;
    }
    if let Some(file) = &options.html {
        write_whole(file, |out| html::write(&comparison, out))?;
    }
    if let Some(file) = &options.junit {
        write_whole(file, |out| junit::write(&comparison, out))?;
    }
    Ok(comparison)
}
