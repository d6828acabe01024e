//! `cargo roms`, as a user runs it.

#[path = "support/skip.rs"]
mod skip;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use simnet83_cpu::{Clocks, bare};
use simnet83_roms::{Image, Symbols};

fn roms(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_simnet83-cross"));
    command.args(arguments);
    command
}

/// The exit status, and all that was printed.
fn outcome(command: &mut Command) -> (i32, String) {
    let output = command.output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn lacks_tools(message: &str) -> bool {
    let lacks = message.contains("apt-get install") || message.contains("SIMNET83_RUST_SRC");
    if lacks {
        skip::skip(message.trim());
    }
    lacks
}

/// The ELF file or the error; `None` if the cross tools are missing.
fn compile(source: &str) -> Option<Result<Vec<u8>, String>> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my program.rs"), format!("#![no_std]\n{source}")).unwrap();
    let (status, message) =
        outcome(roms(&["compile", "my program.rs", "-o", "out.elf"]).current_dir(&folder));
    let elf = fs::read(folder.path().join("out.elf"));
    assert_eq!(status, if elf.is_ok() { 0 } else { 2 }, "{message}");
    (!lacks_tools(&message)).then(|| elf.map_err(|_| message))
}

fn execute(elf: &[u8]) -> Result<bare::Outcome, bare::Error> {
    let image = Image::from_elf("out.elf", elf, 1 << 24).unwrap();
    bare::run(&[bare::Segment { address: 0, bytes: &image.bytes }], image.entry, Clocks(1_000_000))
}

/// The instructions of a function, as `objdump` spells them.
fn instructions(elf: &[u8], function: &str) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, elf).unwrap();
    let mut objdump = Command::new("m68k-linux-gnu-objdump");
    let (_, text) = outcome(objdump.arg(format!("--disassemble={function}")).arg(file.path()));
    text.lines().filter_map(|line| Some(line.split('\t').nth(2)?.to_owned())).collect()
}

#[test]
fn a_file_of_either_edition_compiles_and_runs() {
    for attribute in ["#[unsafe(no_mangle)]", "#[no_mangle]"] {
        let main =
            r#"pub extern "C" fn main() -> u32 { (1..=core::hint::black_box(10)).product() }"#;
        let Some(elf) = compile(&format!("{attribute} {main}")) else { return };
        assert_eq!(execute(&elf.unwrap()).unwrap().d0, 3_628_800);
    }
}

#[test]
fn a_panic_gives_no_result() {
    let source =
        r#"#[unsafe(no_mangle)] extern "C" fn main() -> u32 { 1 / core::hint::black_box(0) }"#;
    let Some(elf) = compile(source) else { return };
    assert!(matches!(execute(&elf.unwrap()), Err(bare::Error::Unhandled(_))));
}

#[test]
fn plain_rust_becomes_the_68000s_own_instructions() {
    let source = r#"
        #[unsafe(no_mangle)] extern "C" fn signed(a: i16, b: i16) -> i32 { a as i32 * b as i32 }
        #[unsafe(no_mangle)] extern "C" fn unsigned(a: u16, b: u16) -> u32 { a as u32 * b as u32 }
        #[unsafe(no_mangle)] extern "C" fn divide(a: i16, b: i16) -> i16 { a.checked_div(b).unwrap_or(0) }
        #[unsafe(no_mangle)] extern "C" fn send(list: &[u32; 900], count: usize) {
            for &long in &list[..count.min(900)] { unsafe { (0xf00000 as *mut u32).write_volatile(long) } }
        }
        #[unsafe(no_mangle)] extern "C" fn clear() { unsafe { (0xf00000 as *mut u16).write_volatile(0) } }
        #[unsafe(no_mangle)] extern "C" fn main() -> u32 {
            core::hint::black_box([signed as *const (), unsigned as _, divide as _, send as _, clear as _]);
            0
        }"#;
    let Some(elf) = compile(source).map(Result::unwrap) else { return };
    let count =
        |function, text| instructions(&elf, function).iter().filter(|i| i.contains(text)).count();
    assert_eq!(
        [count("signed", "mulsw"), count("signed", "mul"), count("signed", "jsr")],
        [1, 1, 0]
    );
    assert_eq!([count("unsigned", "muluw"), count("unsigned", "jsr")], [1, 0]);
    assert_eq!([count("divide", "divsw"), count("divide", "jsr")], [1, 0]);
    assert_eq!([count("send", "@+"), count("send", "f00000")], [1, 1]);
    // CLR reads before it writes, which a register may notice.
    assert_eq!([count("clear", "f00000"), count("clear", "movew")], [1, 1]);

    let symbols = Symbols::from_elf("out.elf", &elf).unwrap();
    let place = symbols.locate(symbols.address_of("unsigned").unwrap()).unwrap();
    assert_eq!((&*place.file, place.line), ("my program.rs", 4));
}

#[test]
fn what_cannot_be_built_is_refused_with_its_cause() {
    let main =
        |body: &str| format!("#[unsafe(no_mangle)] extern \"C\" fn main() -> u32 {{\n{body} }}");
    let cases = [
        (
            main("(core::hint::black_box(2u32) as f32 * 1.5) as u32"),
            ["my program.rs:3", "floating point"],
        ),
        (main("missing"), ["my program.rs:3", "cannot find value"]),
        (String::new(), ["undefined reference", "main"]),
        (
            main(
                "static mut BIG: [u8; 0xff_e000] = [0; 0xff_e000]; core::hint::black_box(&raw mut BIG) as u32",
            ),
            ["outgrows its memory", "8 KB stack"],
        ),
    ];
    for (source, phrases) in cases {
        let Some(result) = compile(&source) else { return };
        let message = result.map(drop).unwrap_err();
        assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message}");
    }
}

#[test]
fn a_missing_tool_is_named_with_how_to_install_it() {
    let empty = tempfile::tempdir().unwrap();
    let (status, message) = outcome(roms(&["build"]).env("PATH", empty.path()));
    assert!(status == 2 && message.contains("apt-get install gcc-m68k-linux-gnu"), "{message}");
}

#[test]
fn bad_arguments_are_refused() {
    let cases: [(&[&str], &str); 4] = [
        (&["build", "grafics"], "the targets are simulation, graphics"),
        (&["compile", "absent.rs", "-o", "absent.elf"], "cannot read absent.rs"),
        (&["compile", "Cargo.toml", "-o", "./Cargo.toml"], "would replace the source"),
        (&["burn"], "Usage"),
    ];
    for (arguments, expected) in cases {
        let (status, message) = outcome(&mut roms(arguments));
        assert!(status == 2 && message.contains(expected), "{message}");
    }
}

fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let name = entry.file_name();
        if entry.file_type().unwrap().is_file() {
            fs::copy(entry.path(), to.join(name)).unwrap();
        } else if entry.path().is_dir()
            && !["target", ".git", "out"].iter().any(|skipped| name == *skipped)
        {
            copy_tree(&entry.path(), &to.join(name));
        }
    }
}

/// A copy of the repository at another path.
struct Checkout {
    root: PathBuf,
    _folder: tempfile::TempDir,
}

impl Checkout {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("some where/else");
        copy_tree(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), &root);
        Self { root, _folder: folder }
    }

    fn roms(&self, arguments: &[&str]) -> (i32, String) {
        let mut command = roms(arguments);
        command
            .env("CARGO_MANIFEST_DIR", self.root.join("rom-src/cross"))
            .env_remove("CARGO_TARGET_DIR");
        outcome(&mut command)
    }
}

#[test]
fn check_fails_on_a_stale_file_until_it_is_rebuilt() {
    let checkout = Checkout::new();
    fs::write(checkout.root.join("roms/microcode.bin"), "stale").unwrap();
    let (status, message) = checkout.roms(&["check", "microcode"]);
    assert!(status == 1 && message.contains("roms/microcode.bin: differs"), "{message}");
    assert_eq!(checkout.roms(&["build", "microcode"]).0, 0);
    assert_eq!(checkout.roms(&["check", "microcode"]).0, 0);
}

#[test]
#[ignore = "rebuilds `core` and every image; .ci/run runs it"]
fn another_checkout_path_gives_the_same_bytes() {
    let (status, message) = Checkout::new().roms(&["check"]);
    assert!(status == 0 || lacks_tools(&message), "{message}");
}
