//! Readable C names: `tank::Hull::step` becomes `tank__Hull__step`.

use std::collections::{HashMap, HashSet};

use crate::ir::Module;

pub(super) struct Name {
    pub(super) identifier: String,
    /// What the linker calls it. Names that start with `.L` stay out of the symbol table.
    pub(super) symbol: String,
}

/// A Rust path without its hash, and without the prefix that the project's crates share.
pub(super) fn demangle(symbol: &str) -> String {
    // LLVM tells local copies of a function apart by a number after the mangled name.
    let mangled = symbol.rsplit_once("E.").filter(|(_, copy)| copy.parse::<u32>().is_ok());
    let mangled = mangled.map_or(symbol, |(start, _)| &symbol[..=start.len()]);
    format!("{:#}", rustc_demangle::demangle(mangled)).replace("simnet83_", "")
}

/// `text` with each run of characters that C would refuse made into one underscore.
pub(super) fn identifier(text: &str) -> String {
    let segment = |segment: &str| {
        let words = segment.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
    };
    text.split("::").map(segment).collect::<Vec<_>>().join("__")
}

pub(super) fn assign(module: &Module) -> HashMap<&str, Name> {
    let functions = module.functions.iter().map(|f| (f.name.as_str(), f.is_exported));
    let variables = module.variables.iter().map(|v| (v.name.as_str(), v.is_exported));
    let all: Vec<_> = functions.chain(variables).collect();
    let mut taken: HashSet<String> = all.iter().map(|&(name, _)| name.to_owned()).collect();
    let mut names = HashMap::new();
    for (number, (name, is_exported)) in all.into_iter().enumerate() {
        let path = demangle(name);
        let assigned = if is_exported {
            // The prefix keeps it from meeting a C keyword or one of the prelude's names.
            Name { identifier: format!("extern_{}", identifier(name)), symbol: name.to_owned() }
        } else if path.contains("::") {
            let stem = identifier(&path);
            let mut unique = stem.clone();
            for copy in 2.. {
                if taken.insert(unique.clone()) {
                    break;
                }
                unique = format!("{stem}_{copy}");
            }
            Name { identifier: unique.clone(), symbol: unique }
        } else {
            Name { identifier: format!("unnamed{number}"), symbol: format!(".Lunnamed{number}") }
        };
        names.insert(name, assigned);
    }
    names
}
