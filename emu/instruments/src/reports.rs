//! Checks, before a long job, that its reports have somewhere to go.

use std::path::{self, PathBuf};

use simnet83_exercise::{Error, check_writable};

/// Each report must be writable, and must not land on an input or on another report.
pub(crate) fn check_reports(
    reports: &[&Option<PathBuf>],
    inputs: &[&Option<PathBuf>],
) -> Result<(), Error> {
    let identity = |file: &PathBuf| file.canonicalize().or_else(|_| path::absolute(file)).ok();
    let inputs = inputs.iter().copied().flatten().filter(|file| file.is_file());
    let mut taken: Vec<_> = inputs.map(identity).collect();
    for file in reports.iter().copied().flatten() {
        check_writable(file)?;
        if taken.contains(&identity(file)) {
            let cause = "this command has another use for it; choose another name";
            return Err(Error::Refused(format!("{}: {cause}", file.display())));
        }
        taken.push(identity(file));
    }
    Ok(())
}
