//! Reports a panic's source line through the diagnostic port. `asm/vectors.s` reports faults.

use simnet83_abi::registers::diagnostics::{PANIC_FILE, PANIC_FILE_LENGTH, PANIC_LINE};

use crate::cpu;
use crate::register::{write_long, write_word};

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    cpu::mask_interrupts();
    let (file, line) = info.location().map_or(("", 0), |place| (place.file(), place.line()));
    write_long(PANIC_FILE, file.as_ptr() as u32);
    write_word(PANIC_FILE_LENGTH, file.len() as u16);
    write_word(PANIC_LINE, line as u16);
    cpu::halt()
}
