//! Where the window keeps things.

use std::path::{Path, PathBuf};

use simnet83_exercise::check_writable;

use super::Options;

/// In the current folder, as are screenshots and recordings.
pub(super) const QUICK_SAVE: &str = "simnet83-quick.snapshot";

pub(super) struct Files {
    pub(super) keys: Option<PathBuf>,
    pub(super) record: Option<PathBuf>,
}

impl Files {
    /// Refuses now a recording that could not be written at the end.
    pub(super) fn new(options: &Options) -> Result<Self, String> {
        let usual = || Some(dirs::config_dir()?.join("simnet83").join("keys.toml"));
        let keys = options.keys.clone().or_else(usual);
        if let Some(record) = &options.record {
            let real = |path: &Path| path.canonicalize().ok();
            let read =
                [&options.sources.exercise, &options.sources.hardware, &options.resume, &keys];
            if read
                .into_iter()
                .flatten()
                .filter_map(|file| real(file))
                .any(|file| Some(file) == real(record))
            {
                let record = record.display();
                return Err(format!("{record}: this is one of the inputs; choose another name"));
            }
            check_writable(record).map_err(|error| error.to_string())?;
        }
        Ok(Self { keys, record: options.record.clone() })
    }
}

/// The first numbered name that no file has.
pub(super) fn fresh(stem: &str, extension: &str) -> PathBuf {
    let name = |number: u32| PathBuf::from(format!("simnet83-{stem}-{number}.{extension}"));
    (1..u32::MAX).map(name).find(|path| !path.exists()).unwrap_or_else(|| name(0))
}
