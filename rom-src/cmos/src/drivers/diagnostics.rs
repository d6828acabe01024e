//! The diagnostic port: the firmware writes numbers, and the host formats them.

use simnet83_abi::happening::Happening;
use simnet83_abi::registers::diagnostics::{STAGE, log_register, tag};

use crate::register::{write_long, write_word};

/// Marks the stage of its work that the processor is entering; 0 for none.
#[inline]
pub fn stage(stage: u16) {
    write_word(STAGE, stage);
}

/// Logs a value under one of the tags of `simnet83_abi::registers::diagnostics`.
#[inline]
pub fn log(tag: u8, value: u32) {
    write_long(log_register(tag), value);
}

/// Where happenings are told: the port, or a test's stand-in for it.
pub trait Journal {
    /// Tells of one.
    fn note(&mut self, happening: Happening);
}

/// The port itself. Only one task at a time may tell it of a happening.
pub struct Port;

impl Journal for Port {
    #[inline(never)]
    fn note(&mut self, happening: Happening) {
        let mut bytes = [0; Happening::MOST_BYTES];
        let length = happening.write(&mut bytes);
        for &word in &bytes.as_chunks().0[..length.div_ceil(4)] {
            log(tag::HAPPENING, u32::from_be_bytes(word));
        }
        log(tag::HAPPENED, length as u32);
    }
}

#[cfg(test)]
mod tests {
    use simnet83_abi::registers::diagnostics::{FAULT_ADDRESS, FAULT_PC, FAULT_VECTOR};

    #[test]
    fn the_fault_handler_knows_the_registers() {
        let source = include_str!("../../asm/vectors.s");
        for (name, address) in
            [("PC", FAULT_PC), ("ADDRESS", FAULT_ADDRESS), ("VECTOR", FAULT_VECTOR)]
        {
            assert!(source.contains(&format!("FAULT_{name}, {address:#X}")), "{name}");
        }
    }
}
