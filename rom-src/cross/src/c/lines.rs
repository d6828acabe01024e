//! Ties each C statement to its line of Rust, and each line to its Rust function.

use std::collections::BTreeMap;

use simnet83_roms::{FUNCTIONS_HEADER, FUNCTIONS_SECTION};

use super::{names, quoted};
use crate::ir::{DebugInfo, MetadataId, Place};

/// The text of the function bodies.
pub(super) struct Listing<'a> {
    debug: &'a DebugInfo,
    text: String,
    place: Option<Place<'a>>,
    /// The first and last line, by file and mangled function.
    spans: BTreeMap<(&'a str, &'a str), (u32, u32)>,
}

impl<'a> Listing<'a> {
    pub(super) fn new(debug: &'a DebugInfo) -> Self {
        Self { debug, text: String::new(), place: None, spans: BTreeMap::new() }
    }

    /// Adds a statement. One with no location shares the line of the statement before.
    pub(super) fn push(&mut self, location: Option<MetadataId>, statement: &str) {
        if let Some(place) = self.debug.place(location).filter(|&new| Some(new) != self.place) {
            self.text += &format!("\n#line {} {}\n", place.line, quoted(place.file.as_bytes()));
            let span = self.spans.entry((place.file, place.function)).or_insert((u32::MAX, 0));
            *span = (span.0.min(place.line), span.1.max(place.line));
            self.place = Some(place);
        }
        self.text.push(' ');
        self.text += statement;
    }

    /// The bodies, then the table of functions. GCC cannot describe what LLVM has inlined, so the
    /// table goes into a section of its own.
    pub(super) fn finish(self) -> String {
        let mut rows: Vec<_> = (self.spans.iter())
            .map(|((file, function), (first, last))| {
                format!("{file}\t{first}\t{last}\t{}\n", names::demangle(function))
            })
            .collect();
        rows.sort();
        rows.dedup();
        let table = quoted(format!("{FUNCTIONS_HEADER}\n{}", rows.concat()).as_bytes());
        let assembly = format!(".pushsection {FUNCTIONS_SECTION}\n.ascii {table}\n.popsection");
        format!("{}\nasm({});\n", self.text, quoted(assembly.as_bytes()))
    }
}
