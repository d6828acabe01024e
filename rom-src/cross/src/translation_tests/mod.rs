//! Tests that give the translator IR of their own, to reach what rustc seldom writes.

mod constructs;
mod refusals;
#[path = "../../tests/support/skip.rs"]
mod skip;
mod widths;

use simnet83_cpu::bare::EmptyBus;
use simnet83_cpu::{Clocks, Cpu};
use simnet83_roms::Image;

use crate::tools::Tools;

fn tools() -> Option<Tools> {
    Tools::find().map_err(|missing| skip::skip(&format!("{missing:#}"))).ok()
}

/// Runs a bare program on memory that `prepare` has filled, and returns D0 and that memory.
fn run(elf: &[u8], prepare: impl FnOnce(&mut [u8])) -> (u32, Vec<u8>) {
    let image = Image::from_elf("test", elf, 1 << 24).unwrap().bytes;
    let mut ram = vec![0; 1 << 24];
    ram[..image.len()].copy_from_slice(&image);
    prepare(&mut ram);
    let mut cpu = Cpu::new();
    cpu.reset(&mut ram, &mut EmptyBus);
    cpu.run(&mut ram, &mut EmptyBus, Clocks(2_000_000_000));
    assert_eq!(cpu.last_exception(), None);
    assert!(cpu.is_idle(), "the program did not stop");
    (cpu.registers().d[0], ram)
}
