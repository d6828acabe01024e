//! Checks, before a long job, that its reports have somewhere to go.

use std::path::PathBuf;

use simnet83_exercise::{Error, check_writable, destination};

/// Each report must be writable, and must not land on an input or on another report.
pub(crate) fn check_reports(
    reports: &[&Option<PathBuf>],
    inputs: impl Iterator<Item = PathBuf>,
) -> Result<(), Error> {
    let mut taken: Vec<_> = inputs.map(|file| destination(&file)).collect();
    for file in reports.iter().copied().flatten() {
        check_writable(file)?;
        if taken.contains(&destination(file)) {
            let cause = "this command has another use for it; choose another name";
            return Err(Error::Refused(format!("{}: {cause}", file.display())));
        }
        taken.push(destination(file));
    }
    Ok(())
}
