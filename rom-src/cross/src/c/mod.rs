//! Writes a module as GNU C, shaped so that GCC makes good 68000 code of it.
//!
//! An integer lives in the smallest of `u8`, `u16`, `u32`, `u64` and `wide` that holds it, with
//! its spare bits zero. Every pointer is a `u8 *`. `runtime/prelude.h` has the rest.

mod arithmetic;
mod data;
mod function;
mod intrinsics;
mod lines;
mod memory;
mod names;
mod ranges;
mod scope;
mod types;
mod wide;

use anyhow::{Context, Result};

use crate::ir;
use lines::Listing;
use scope::Program;

/// Translates the text of an LLVM module.
pub(crate) fn translate(text: &str) -> Result<String> {
    let module = ir::parse(text)?;
    let program = Program::new(&module);
    let mut prototypes = String::new();
    for function in &module.functions {
        prototypes += &function::prototype(&program, function);
    }
    let (mut declarations, mut definitions) = (String::new(), String::new());
    for variable in &module.variables {
        let (declaration, definition) = data::translate(&program, variable)
            .with_context(|| format!("cannot translate {}", names::demangle(&variable.name)))?;
        declarations += &declaration;
        definitions += &definition;
    }
    let mut listing = Listing::new(&module.debug);
    for function in module.functions.iter().filter(|function| !function.blocks.is_empty()) {
        function::define(&program, function, &mut listing)?;
    }
    Ok([program.types.definitions(), prototypes, declarations, definitions, listing.finish()]
        .concat())
}

/// `bytes` as a C string literal.
fn quoted(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    for &byte in bytes {
        match byte {
            b' '..=b'~' if !b"\"\\?".contains(&byte) => text.push(byte.into()),
            _ => text += &format!("\\{byte:03o}"),
        }
    }
    text + "\""
}

/// The attribute for a definition that asks for a section of its own.
fn placement(section: Option<&str>) -> String {
    section.map_or_else(String::new, |name| format!(" __attribute__((used, section(\"{name}\")))"))
}
