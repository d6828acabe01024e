//! Reads files of bounded size, and text as editors save it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::{InputError, Place};

/// The largest exercise, hardware or microcode file.
pub(crate) const MOST_TEXT_BYTES: u64 = 4 << 20;

/// Reads a whole file, unless it has more than `most_bytes`.
pub fn read_bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>, InputError> {
    let place = Place::whole(path.display());
    if path.is_dir() {
        return Err(place.error("this is a folder; name a file"));
    }
    let unreadable = |error| place.error(format!("cannot read it: {error}"));
    let too_large = || place.error(format!("it is larger than the limit, {} MB", most_bytes >> 20));
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > most_bytes) {
        return Err(too_large());
    }
    // A pipe or a device has no length to ask for.
    let mut bytes = Vec::new();
    file.take(most_bytes + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > most_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, and gives every line a plain ending.
pub fn read_text(path: &Path, most_bytes: u64) -> Result<String, InputError> {
    decode(&read_bytes(path, most_bytes)?, &Place::whole(path.display()))
}

fn decode(bytes: &[u8], place: &Place) -> Result<String, InputError> {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            return Err(place.error("the file is UTF-32; save it as UTF-8"));
        }
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes, place)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes, place)?,
        _ => utf8(bytes, place)?,
    };
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf8(bytes: &[u8], place: &Place) -> Result<String, InputError> {
    str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let (good, bad) = bytes.split_at(error.valid_up_to());
        let line = 1 + good.iter().filter(|&&byte| byte == b'\n').count();
        place.at_line(line).error(format!(
            "byte 0x{:02X} is not UTF-8, and older code pages disagree on its meaning; \
             save the file as UTF-8",
            bad[0]
        ))
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, place: &Place) -> Result<String, InputError> {
    let (pairs, rest) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>();
    text.ok().filter(|_| rest.is_empty()).ok_or_else(|| {
        place.error("the file starts as UTF-16 but does not go on so; save it as UTF-8")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_unicode_form_and_line_ending_gives_the_same_text() {
        let plain = "a = \"Zoë\"\nb = 2\n";
        for mark in ["", "\u{FEFF}"] {
            for ending in ["\n", "\r\n", "\r"] {
                let saved = format!("{mark}{}", plain.replace('\n', ending));
                let little = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [saved.into_bytes(), little, big] {
                    assert_eq!(decode(&bytes, &Place::whole("f")).unwrap(), plain);
                }
            }
        }
    }

    #[test]
    fn a_code_page_is_refused_with_its_line() {
        let error = decode(b"a = 1\nb = \"Zo\xEB\"", &Place::whole("f")).unwrap_err();
        assert!(error.to_string().starts_with("f:2: byte 0xEB is not UTF-8"), "{error}");
    }
}
