//! Reading and writing, with errors that name the file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8(read(path)?)?)
}

pub(crate) fn holds(path: &Path, contents: &[u8]) -> bool {
    fs::read(path).is_ok_and(|present| present == contents)
}

/// Writes a file whole or not at all. One that would not change is left alone, so that cargo does
/// not rebuild what embeds it.
pub(crate) fn write(path: &Path, contents: &[u8]) -> Result<()> {
    if holds(path, contents) {
        return Ok(());
    }
    let partial = path.with_added_extension(format!("{}.partial", std::process::id()));
    let written = fs::write(&partial, contents).and_then(|()| fs::rename(&partial, path));
    if written.is_err() {
        fs::remove_file(&partial).ok();
    }
    written.with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn create_folder(path: PathBuf) -> Result<PathBuf> {
    fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
    Ok(path)
}

/// The names in `folder` that end with `suffix`, in order; none if there is no such folder.
pub(crate) fn names_in(folder: &Path, suffix: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    if folder.exists() {
        for entry in
            fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?
        {
            names.extend(
                entry?.file_name().into_string().ok().filter(|name| name.ends_with(suffix)),
            );
        }
    }
    names.sort();
    Ok(names)
}

/// Runs `make` unless `output` was last made from the same `inputs`.
pub(crate) fn cached(
    output: &Path,
    inputs: &[&[u8]],
    make: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let hashes = inputs.iter().map(|input| xxhash_rust::xxh3::xxh3_128(input));
    let key: String = hashes.map(|hash| format!("{hash:032x}\n")).collect();
    let stamp = output.with_added_extension("inputs");
    if output.exists() && holds(&stamp, key.as_bytes()) {
        return Ok(());
    }
    write(&stamp, b"")?;
    make()?;
    write(&stamp, key.as_bytes())
}
