//! Holds the 68000 to a folder of SingleStepTests files.

use std::fmt;
use std::path::{Path, PathBuf};

use simnet83_cpu::vectors::{self, Report};
use simnet83_exercise::{InputError, printable, read_bytes};

const SUFFIX: &str = ".json.bin";
const MOST_FILE_BYTES: u64 = 256 << 20;
const FAILURES_SHOWN_A_FILE: usize = 3;

/// The result for each file. It displays as the first failures and `PASSED/TOTAL cases passed`.
#[derive(Debug)]
pub struct Verification {
    files: Vec<(PathBuf, Report)>,
}

impl Verification {
    /// Whether every case passed.
    pub fn holds(&self) -> bool {
        self.files.iter().all(|(_, report)| report.failures.is_empty())
    }

    fn total(&self) -> usize {
        self.files.iter().map(|(_, report)| report.total).sum()
    }
}

impl fmt::Display for Verification {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (path, report) in self.files.iter().filter(|(_, report)| !report.failures.is_empty()) {
            writeln!(
                f,
                "{}: {} of {} failed",
                path.display(),
                report.failures.len(),
                report.total
            )?;
            for failure in report.failures.iter().take(FAILURES_SHOWN_A_FILE) {
                writeln!(f, "    {}", printable(&failure.to_string()))?;
            }
        }
        let passed: usize = self.files.iter().map(|(_, report)| report.passed()).sum();
        writeln!(f, "{passed}/{} cases passed", self.total())
    }
}

/// Why the cases could not be run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file cannot be read.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The folder, or a file in it, is not what was expected.
    #[error("{}: {}", .0.display(), .1)]
    Unusable(PathBuf, String),
}

/// Runs every case in the folder, telling `progress` how many files are done, and of how many.
pub fn verify_cpu(
    folder: &Path,
    progress: &mut dyn FnMut(usize, usize),
) -> Result<Verification, Error> {
    let unusable = |path: &Path, cause: String| Error::Unusable(path.to_owned(), cause);
    let mut paths: Vec<PathBuf> = (folder.read_dir())
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(|error| unusable(folder, format!("cannot read the folder: {error}")))?;
    paths.retain(|path| path.to_string_lossy().ends_with(SUFFIX));
    paths.sort();
    let mut files = Vec::new();
    for path in &paths {
        progress(files.len(), paths.len());
        let report = vectors::check(&read_bytes(path, MOST_FILE_BYTES)?);
        files.push((path.clone(), report.map_err(|error| unusable(path, error.to_string()))?));
    }
    let verification = Verification { files };
    if verification.total() == 0 {
        let cause = format!("it has no cases; name a folder of SingleStepTests {SUFFIX} files");
        return Err(unusable(folder, cause));
    }
    Ok(verification)
}
