//! A guest that fails or hangs stops the run, and the message leads to its source line.

use std::path::Path;

use object::{Object, ObjectSegment, ObjectSymbol};

use crate::support::{PLAIN, Scratch, assert_has};

const ILLEGAL: [u8; 2] = [0x4A, 0xFC];
const BRANCH_TO_ITSELF: [u8; 2] = [0x60, 0xFE];
const JUMP: [u8; 2] = [0x4E, 0xF9];

fn with_roms() -> Scratch {
    let scratch = Scratch::with_exercise(PLAIN);
    scratch.simnet83("roms export roms", 0);
    scratch
}

fn address_of(scratch: &Scratch, program: &str, symbol: &str) -> u64 {
    let elf = scratch.bytes(&format!("roms/{program}.elf"));
    object::File::parse(&*elf).unwrap().symbol_by_name(symbol).unwrap().address()
}

/// Replaces the first instructions of a routine.
fn patch(scratch: &Scratch, program: &str, routine: &str, code: &[u8]) {
    let (name, at) = (format!("roms/{program}.elf"), address_of(scratch, program, routine));
    let mut elf = scratch.bytes(&name);
    let offset = object::File::parse(&*elf).unwrap().segments().find_map(|segment| {
        let (start, length) = segment.file_range();
        at.checked_sub(segment.address()).filter(|&within| within < length).map(|n| start + n)
    });
    elf[offset.unwrap() as usize..][..code.len()].copy_from_slice(code);
    scratch.write(&name, elf);
}

/// Adds a statement after the rasterizer's first swap, and returns the line that it is on.
fn edit_rasterizer(scratch: &Scratch, statement: &str) -> usize {
    let source = scratch.text("roms/rasterizer.mc");
    let (before, after) = source.split_once("await_swap();").unwrap();
    scratch.write("roms/rasterizer.mc", format!("{before}await_swap();\n{statement}\n{after}"));
    before.matches('\n').count() + 2
}

fn failing_run(scratch: &Scratch) -> String {
    scratch.simnet83("run x.toml --roms roms --frames 3 --out out --save s", 2).errors
}

/// The line of the repository's firmware that a message names first, after so many lines before it.
fn source_named_in(message: &str, before: usize) -> String {
    let place = &message[message.find("rom-src/").unwrap_or_else(|| panic!("{message}"))..];
    let (file, rest) = place.split_once(':').unwrap();
    let line: usize = rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap();
    let source = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
    source.lines().take(line).skip(line - 1 - before).collect()
}

#[test]
fn a_firmware_panic_names_the_rust_line_that_panicked() {
    let scratch = with_roms();
    // Entering an interrupt before any handler is installed makes the kernel panic.
    let interrupt = address_of(&scratch, "simulation", "interrupts") as u32;
    patch(&scratch, "simulation", "_start", &[&JUMP[..], &interrupt.to_be_bytes()].concat());
    let message = failing_run(&scratch);
    assert_has(&message, "A11");
    assert_has(&message, "panic");
    assert_has(&source_named_in(&message, 0), "an interrupt has no handler");
    assert!(!scratch.path("out").exists() && !scratch.path("s").exists());
}

#[test]
fn a_cpu_fault_names_the_rust_line_that_faulted() {
    let scratch = with_roms();
    patch(&scratch, "graphics", "firmware_main", &ILLEGAL);
    let message = failing_run(&scratch);
    assert_has(&message, "illegal instruction");
    assert_has(&message, "rom-src/graphics/");
    assert_has(&source_named_in(&message, 1), "fn firmware_main");
}

#[test]
fn a_guest_that_never_starts_is_reported_with_where_it_is() {
    let scratch = with_roms();
    patch(&scratch, "support", "firmware_main", &BRANCH_TO_ITSELF);
    let message = failing_run(&scratch);
    assert_has(&message, "has not started");
    assert_has(&source_named_in(&message, 1), "fn firmware_main");
}

#[test]
fn a_microcode_fault_names_its_line_and_finished_frames_are_kept() {
    let scratch = with_roms();
    let line = edit_rasterizer(&scratch, "halt(7);");
    let before_compiling = scratch.simnet83("run x.toml --roms roms --until 0", 0);
    assert_has(&before_compiling.errors, "`simnet83 roms microcode roms` compiles them");
    scratch.simnet83("roms microcode roms", 0);
    let message = failing_run(&scratch);
    assert_has(&message, "halted with code 7");
    assert_has(&message, &format!("rasterizer.mc:{line} "));
    assert_eq!(scratch.record("out").tanks[0].frames.len(), 1);
    assert!(scratch.path("out/A11/00000/gunner.png").exists());
}

#[test]
fn a_station_that_stops_making_frames_is_reported_with_where_it_is() {
    let scratch = with_roms();
    let line = edit_rasterizer(&scratch, "await_bank(LISTS_FIRST);");
    scratch.simnet83("roms microcode roms", 0);
    let message = failing_run(&scratch);
    assert_has(&message, "A11 has shown no frame");
    assert_has(&message, &format!("rasterizer.mc:{line} "));
}

#[test]
fn microcode_that_does_not_compile_names_its_line_and_changes_nothing() {
    let scratch = with_roms();
    let prom = scratch.bytes("roms/microcode.bin");
    let line = edit_rasterizer(&scratch, "no_such_routine();");
    assert_has(
        &scratch.simnet83("roms microcode roms", 2).errors,
        &format!("rasterizer.mc:{line}"),
    );
    assert_eq!(scratch.bytes("roms/microcode.bin"), prom);
    assert_has(&scratch.simnet83("roms export roms", 2).errors, "differs from the bundled file");
    assert_has(&scratch.text("roms/rasterizer.mc"), "no_such_routine");
}
