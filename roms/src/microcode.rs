//! Compiles the microcode into its PROM and map. This needs no cross tools.

use crate::RomError;

/// The name of the PROM's file.
pub const PROM_FILE: &str = "microcode.bin";
/// The name of the map's file.
pub const MAP_FILE: &str = "microcode.map";

/// Whether `name` is the bare name of a microcode source.
pub fn is_source(name: &str) -> bool {
    name.ends_with(".mc") && !name.contains(['/', '\\'])
}

/// Compiles the sources among `files`, which are given as bare names and contents, and returns
/// the two files to write beside them.
pub fn compile<'a>(
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Result<[(&'static str, Vec<u8>); 2], RomError> {
    let _ = files;
    Err(RomError::Microcode("the microcode compiler is not connected".into()))
}

#[cfg(feature = "set")]
pub(crate) fn check_prom(prom: &[u8]) -> Result<(), RomError> {
    if prom.starts_with(b"UCOD\0\0\0\x01") {
        return Ok(());
    }
    Err(RomError::invalid(PROM_FILE, "not a microcode PROM of version 1"))
}
