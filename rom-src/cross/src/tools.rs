//! Finds the checkout and the compilers, and runs them.

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};

use crate::files;

const GCC: &str = "m68k-linux-gnu-gcc";
const RUST_SOURCE_VARIABLE: &str = "SIMNET83_RUST_SRC";

/// The versions that built the committed images. Others give other bytes.
const PINNED_RUSTC: &str = "1.95.0";
const PINNED_GCC: &str = "12.2.0";

/// The root of the repository.
pub(crate) fn checkout() -> Result<PathBuf> {
    let package = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&package).join("../..").canonicalize().context("cannot find the repository")
}

pub(crate) struct Tools {
    pub(crate) root: PathBuf,
    /// Where everything on the way to an image is kept.
    pub(crate) work: PathBuf,
    /// The `library` folder of rust-src.
    pub(crate) rust_library: PathBuf,
    pub(crate) rustc_version: String,
    pub(crate) gcc_version: String,
    /// Keeps two builds from sharing `work` at once.
    _lock: File,
}

impl Tools {
    pub(crate) fn find() -> Result<Self> {
        let root = checkout()?;
        let gcc_version = output(Command::new(GCC).arg("--version")).with_context(|| {
            format!("{GCC} is needed; on Debian or Ubuntu, `apt-get install gcc-m68k-linux-gnu`")
        })?;
        let gcc_version = gcc_version.lines().next().unwrap_or_default().to_owned();
        let rustc_version = output(rustc().arg("--version"))?;
        let rust_library = rust_library()?;
        let target = env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
        let work = files::create_folder(target.join("roms"))?.canonicalize()?;
        let lock = File::create(work.join("lock"))?;
        lock.lock()?;
        Ok(Self { root, work, rust_library, rustc_version, gcc_version, _lock: lock })
    }

    /// Fails unless these are the compilers that built the committed images.
    pub(crate) fn require_pinned(&self) -> Result<()> {
        let has = |version: &str, pinned| version.split(' ').any(|word| word == pinned);
        ensure!(
            has(&self.rustc_version, PINNED_RUSTC),
            "the committed images need rustc {PINNED_RUSTC}, not {}; run `rustup toolchain \
             install {PINNED_RUSTC} --component rust-src`, then `cargo +{PINNED_RUSTC} roms`",
            self.rustc_version
        );
        ensure!(
            has(&self.gcc_version, PINNED_GCC),
            "the committed images need GCC {PINNED_GCC}, Debian 12's gcc-m68k-linux-gnu, not {}",
            self.gcc_version
        );
        Ok(())
    }

    pub(crate) fn gcc(&self) -> Command {
        let mut command = Command::new(GCC);
        // GCC takes the name of its folder from PWD, which may lead there by a link.
        command.current_dir(&self.root).env("PWD", &self.root);
        command
    }
}

pub(crate) fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}

fn rust_library() -> Result<PathBuf> {
    let (library, advice) = match env::var_os(RUST_SOURCE_VARIABLE) {
        Some(folder) => (PathBuf::from(folder), "correct"),
        None => {
            let sysroot = output(rustc().args(["--print", "sysroot"]))?;
            let library = Path::new(&sysroot).join("lib/rustlib/src/rust/library");
            (library, "run `rustup component add rust-src`, or set")
        }
    };
    if !library.join("core/src/lib.rs").is_file() {
        bail!(
            "the source of `core` is not in {}; {advice} {RUST_SOURCE_VARIABLE}, which names the \
             `library` folder of rust-src",
            library.display()
        );
    }
    Ok(library.canonicalize()?)
}

/// Runs a tool and returns what it printed. Its complaints become the error.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let tool = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {tool}"))?;
    let complaints = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{tool} failed\n{}", complaints.trim_end());
    for warning in complaints.lines().filter(|line| !line.starts_with("cc1: note: disable pass")) {
        eprintln!("{warning}");
    }
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Runs a tool that reports to the terminal as it goes.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let tool = command.get_program().display().to_string();
    let status =
        command.stdin(Stdio::null()).status().with_context(|| format!("cannot run {tool}"))?;
    ensure!(status.success(), "{tool} failed");
    Ok(())
}
