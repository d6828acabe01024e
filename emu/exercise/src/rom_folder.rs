//! A folder of ROMs: what `--roms` reads, and `roms export` and `roms microcode` write.

use std::fs;
use std::path::{Path, PathBuf};

use simnet83_roms::{RomSet, microcode};

use crate::Error;
use crate::input::{InputError, MOST_TEXT_BYTES, Place, read_bytes, read_text};
use crate::output::{OutputError, write_whole};

const MOST_IMAGE_BYTES: u64 = 32 << 20;
const MOST_FILES: usize = 100;

/// Reads the set in a folder.
pub fn read(folder: &Path) -> Result<RomSet, InputError> {
    RomSet::from_files(read_files(folder, RomSet::wants)?)
        .map_err(|error| Place::whole(folder.display()).error(error.to_string()))
}

/// Writes out the bundled images and microcode sources, and returns their paths. It writes nothing
/// if that would overwrite a file with other contents, which may be someone's edited microcode.
pub fn export(folder: &Path) -> Result<Vec<PathBuf>, OutputError> {
    let roms = RomSet::bundled();
    for (name, bytes) in roms.files() {
        let path = folder.join(name);
        if path.exists() && read_bytes(&path, MOST_IMAGE_BYTES).ok().as_deref() != Some(bytes) {
            let cause = "this differs from the bundled file; move it, or export to another folder";
            return Err(OutputError::new(&path, cause));
        }
    }
    write_files(folder, roms.files())
}

/// Compiles the microcode sources in a folder, and returns the paths that it wrote.
pub fn compile_microcode(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let sources = read_files(folder, microcode::is_source)?;
    let files = microcode::compile(sources.iter().map(|(name, text)| (&**name, &**text)))
        .map_err(|error| Place::whole(folder.display()).error(error.to_string()))?;
    Ok(write_files(folder, files.iter().map(|(name, bytes)| (*name, bytes.as_slice())))?)
}

/// A warning, if the set's microcode sources do not give its PROM: an edit that has no effect yet.
pub(crate) fn stale_microcode(folder: &Path, roms: &RomSet) -> Option<String> {
    let has_sources = roms.files().any(|(name, _)| microcode::is_source(name));
    let is_loaded = |(_, bytes): &(_, Vec<u8>)| bytes == roms.microcode();
    let current =
        || microcode::compile(roms.files()).is_ok_and(|files| files.iter().any(is_loaded));
    (has_sources && !current()).then(|| {
        let (folder, prom) = (folder.display(), microcode::PROM_FILE);
        format!(
            "{folder}: this run uses {prom}, but the sources have changed; \
             `simnet83 roms microcode {folder}` compiles them"
        )
    })
}

fn read_files(
    folder: &Path,
    wanted: fn(&str) -> bool,
) -> Result<Vec<(String, Vec<u8>)>, InputError> {
    let place = Place::whole(folder.display());
    let entries = fs::read_dir(folder).map_err(|error| {
        place
            .error(format!("cannot read the folder: {error}; `simnet83 roms export DIR` makes one"))
    })?;
    let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut names: Vec<String> =
        names.filter(|name| wanted(name) && !name.starts_with('.')).collect();
    if names.len() > MOST_FILES {
        return Err(place.error(format!("a set of ROMs has at most {MOST_FILES} files")));
    }
    names.sort();
    let read = |name: String| {
        let path = folder.join(&name);
        let bytes = if microcode::is_source(&name) {
            read_text(&path, MOST_TEXT_BYTES)?.into_bytes()
        } else {
            read_bytes(&path, MOST_IMAGE_BYTES)?
        };
        Ok((name, bytes))
    };
    names.into_iter().map(read).collect()
}

fn write_files<'a>(
    folder: &Path,
    files: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> Result<Vec<PathBuf>, OutputError> {
    let write = |(name, bytes)| {
        let path = folder.join(name);
        write_whole(&path, |out| out.write_all(bytes)).map(|()| path)
    };
    files.map(write).collect()
}
