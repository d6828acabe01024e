//! What can be built, and the committed files that each makes.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result};
use simnet83_roms::{Program, microcode};

use crate::gcc::{self, Link};
use crate::rust::Rust;
use crate::tools::Tools;
use crate::{c, files};

/// The memory that `simnet83 exec` gives a program.
const BARE_MEMORY_BYTES: u32 = 1 << 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Program(Program),
    Microcode,
    Kernels,
}

/// A file to commit.
pub(crate) struct Product {
    /// Relative to the repository.
    pub(crate) path: String,
    pub(crate) contents: Vec<u8>,
}

impl Target {
    /// The targets that `names` ask for; all of them if there are no names.
    pub(crate) fn named(names: &[OsString]) -> Result<Vec<Self>> {
        let programs = Program::ALL.into_iter().map(Self::Program);
        let all: Vec<_> = programs.chain([Self::Microcode, Self::Kernels]).collect();
        let find = |name: &OsString| {
            all.iter().copied().find(|target| name == target.name()).with_context(|| {
                let known: Vec<_> = all.iter().map(|target| target.name()).collect();
                format!("unknown target {name:?}; the targets are {}", known.join(", "))
            })
        };
        if names.is_empty() { Ok(all) } else { names.iter().map(find).collect() }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Program(program) => program.name(),
            Self::Microcode => "microcode",
            Self::Kernels => "kernels",
        }
    }
}

pub(crate) fn program(tools: &Tools, program: Program) -> Result<Vec<Product>> {
    let name = program.name();
    let ir = Rust::new(tools)?.package(&format!("simnet83-{name}"), "firmware")?;
    let assembly_folders = &["cmos", name].map(|package| format!("rom-src/{package}/asm"));
    let link = Link { name, assembly_folders, memory_bytes: program.memory_bytes() };
    let contents = gcc::build(tools, &c::translate(&ir)?, &link)?;
    Ok(vec![Product { path: format!("roms/{}", program.file_name()), contents }])
}

/// The kernels at two levels of optimisation, which give the translator different IR.
pub(crate) fn kernels(tools: &Tools) -> Result<Vec<Product>> {
    let rust = Rust::new(tools)?;
    let build = |(name, profile)| {
        let contents = bare(tools, name, &rust.package("simnet83-kernels", profile)?)?;
        Ok(Product { path: format!("rom-src/kernels/{name}.elf"), contents })
    };
    [("kernels", "firmware"), ("kernels-small", "firmware-small")].into_iter().map(build).collect()
}

/// Links a program whose `main` runs with no firmware under it.
pub(crate) fn bare(tools: &Tools, name: &str, ir: &str) -> Result<Vec<u8>> {
    let assembly_folders = &["rom-src/cross/runtime/bare".to_owned()];
    let link = Link { name, assembly_folders, memory_bytes: BARE_MEMORY_BYTES };
    gcc::build(tools, &c::translate(ir)?, &link)
}

pub(crate) fn microcode(root: &Path) -> Result<Vec<Product>> {
    let folder = root.join("rom-src/microcode");
    let mut sources = Vec::new();
    for name in files::names_in(&folder, ".mc")? {
        sources.push((files::read(&folder.join(&name))?, name));
    }
    let built = microcode::compile(sources.iter().map(|(text, name)| (name.as_str(), &text[..])))?;
    Ok(built.map(|(name, contents)| Product { path: format!("roms/{name}"), contents }).into())
}
