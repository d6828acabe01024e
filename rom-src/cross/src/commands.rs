//! `build`, `check` and `compile`.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::files;
use crate::rust::Rust;
use crate::targets::{self, Product, Target};
use crate::tools::{self, Tools};

pub(crate) enum Verdict {
    Holds,
    Differs,
}

/// The microcode needs no cross tools, so they are looked for only if another target is wanted.
fn tools_for(targets: &[Target]) -> Result<Option<Tools>> {
    targets.iter().any(|&target| target != Target::Microcode).then(Tools::find).transpose()
}

fn products(target: Target, root: &Path, tools: Option<&Tools>) -> Result<Vec<Product>> {
    let made = match (target, tools) {
        (Target::Program(program), Some(tools)) => targets::program(tools, program),
        (Target::Kernels, Some(tools)) => targets::kernels(tools),
        _ => targets::microcode(root),
    };
    made.with_context(|| format!("cannot build {}", target.name()))
}

pub(crate) fn build(targets: &[Target]) -> Result<()> {
    let (root, tools) = (tools::checkout()?, tools_for(targets)?);
    if let Some(Err(mismatch)) = tools.as_ref().map(Tools::require_pinned) {
        eprintln!("warning: {mismatch}");
    }
    for &target in targets {
        for Product { path, contents } in products(target, &root, tools.as_ref())? {
            let file = root.join(&path);
            let state = if files::holds(&file, &contents) { "unchanged" } else { "written" };
            files::write(&file, &contents)?;
            println!("{path}: {} bytes, {state}", contents.len());
        }
    }
    Ok(())
}

pub(crate) fn check(targets: &[Target]) -> Result<Verdict> {
    let (root, tools) = (tools::checkout()?, tools_for(targets)?);
    tools.as_ref().map(Tools::require_pinned).transpose()?;
    let mut verdict = Verdict::Holds;
    for &target in targets {
        for Product { path, contents } in products(target, &root, tools.as_ref())? {
            if files::holds(&root.join(&path), &contents) {
                println!("{path}: matches its sources");
            } else {
                println!("{path}: differs; run `cargo roms build {}`", target.name());
                verdict = Verdict::Differs;
            }
        }
    }
    Ok(verdict)
}

pub(crate) fn compile(source: &Path, out: &Path) -> Result<()> {
    let real_source =
        source.canonicalize().with_context(|| format!("cannot read {}", source.display()))?;
    ensure!(out.canonicalize().ok() != Some(real_source), "the output would replace the source");
    let tools = Tools::find()?;
    let ir = Rust::new(&tools)?.file(source)?;
    files::write(out, &targets::bare(&tools, "program", &ir)?)
}
