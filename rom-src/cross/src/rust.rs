//! From Rust to one file of optimised LLVM IR, `core` included.
//!
//! rustc's own 68000 code generator is unsound. `-Clinker-plugin-lto` keeps it from running.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::files;
use crate::tools::{self, Tools};

const TARGET: &str = "m68k-unknown-none-elf";

const FLAGS: &[&str] = &[
    "-Ctarget-cpu=M68000",
    "-Cpanic=abort",
    "-Cdebuginfo=line-tables-only",
    "-Ccodegen-units=1",
    "-Clinker-plugin-lto",
    "-Cno-vectorize-loops",
    "-Cno-vectorize-slp",
    "-Zunstable-options",
    // Legacy names leave out type arguments, so they stay short enough to read.
    "-Csymbol-mangling-version=legacy",
    // Two functions that happen to be alike must keep their own lines in a profile.
    "-Zmerge-functions=disabled",
];

/// rustc, with a private sysroot that holds `core` as LLVM bitcode.
pub(crate) struct Rust<'a> {
    tools: &'a Tools,
    sysroot: PathBuf,
}

impl<'a> Rust<'a> {
    /// Builds the sysroot if it is missing or stale.
    pub(crate) fn new(tools: &'a Tools) -> Result<Self> {
        let rust = Self { tools, sysroot: tools.work.join("sysroot") };
        let core = tools.rust_library.join("core/src/lib.rs");
        let runtime = Path::new("rom-src/cross/runtime");
        let mut inputs =
            vec![tools.rustc_version.clone().into_bytes(), FLAGS.concat().into_bytes()];
        let crates = [
            ("core", core),
            ("compiler_builtins", runtime.join("compiler_builtins.rs")),
            ("bare_panic", runtime.join("bare_panic.rs")),
        ];
        let folder = files::create_folder(rust.sysroot.join(format!("lib/rustlib/{TARGET}/lib")))?;
        for (name, source) in crates {
            inputs.push(files::read(&tools.root.join(&source))?);
            let inputs: Vec<_> = inputs.iter().map(Vec::as_slice).collect();
            files::cached(&folder.join(format!("lib{name}.rlib")), &inputs, || {
                let mut rustc = rust.rustc();
                if name == "core" {
                    eprintln!("Building `core` for the 68000, once");
                    rustc.arg("-Zforce-unstable-if-unmarked");
                }
                rustc.current_dir(&tools.root).args(["--edition=2024", "--crate-type=rlib"]);
                rustc.args(["--cap-lints=allow", "--crate-name", name]).arg(source);
                tools::run(rustc.arg("--out-dir").arg(&folder))
            })?;
        }
        Ok(rust)
    }

    fn flags(&self) -> Vec<String> {
        let Tools { root, rust_library, .. } = self.tools;
        let mut flags: Vec<_> = FLAGS.iter().map(|&flag| flag.to_owned()).collect();
        flags.push(format!("--sysroot={}", self.sysroot.display()));
        flags.push(format!("--remap-path-prefix={}=", root.display()));
        flags.push(format!("--remap-path-prefix={}=library", rust_library.display()));
        flags
    }

    fn rustc(&self) -> Command {
        let mut rustc = tools::rustc();
        rustc.env("RUSTC_BOOTSTRAP", "1").args(["--target", TARGET, "-Copt-level=3"]);
        rustc.args(self.flags());
        rustc
    }

    /// The IR of a workspace package, built with one of the root manifest's profiles.
    pub(crate) fn package(&self, package: &str, profile: &str) -> Result<String> {
        let target_folder = self.tools.work.join("cargo");
        // Kept among cargo's own files, it lasts just as long as cargo's belief that it is fresh.
        let folder = files::create_folder(target_folder.join(TARGET).join(profile))?;
        let ir = folder.join(format!("{package}.ll"));
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(&self.tools.root).env("RUSTC_BOOTSTRAP", "1");
        cargo.env("CARGO_ENCODED_RUSTFLAGS", self.flags().join("\x1f"));
        cargo.env("CARGO_INCREMENTAL", "0").env("RUSTC_WRAPPER", "");
        cargo.args(["rustc", "--quiet", "--lib", "--crate-type=staticlib", "--target", TARGET]);
        cargo.args(["--package", package, "--profile", profile]);
        cargo.arg("--target-dir").arg(&target_folder);
        tools::run(cargo.arg("--").arg(format!("--emit=llvm-ir={}", ir.display())))?;
        files::read_text(&ir)
    }

    /// The IR of a lone file, which is given a panic handler.
    pub(crate) fn file(&self, source: &Path) -> Result<String> {
        let folder = files::create_folder(self.tools.work.join("program"))?;
        let compile = |edition: &str| {
            let mut rustc = self.rustc();
            rustc.args(["--crate-name=program", "--crate-type=staticlib", "-Clto=fat"]);
            rustc.args(["--emit=llvm-ir,link", "--edition", edition, "--extern=force:bare_panic"]);
            rustc.arg("-L").arg(self.sysroot.join(format!("lib/rustlib/{TARGET}/lib")));
            tools::output(rustc.arg("--out-dir").arg(&folder).arg("--").arg(source))
        };
        // A lone file cannot name its edition, and 2024 refuses a plain `#[no_mangle]`.
        compile("2024").or_else(|error| compile("2021").or(Err(error)))?;
        files::read_text(&folder.join("program.ll"))
    }
}
