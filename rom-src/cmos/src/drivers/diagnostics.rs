//! The diagnostic port: the firmware writes numbers, and the host formats them.

use simnet83_abi::registers::diagnostics::{STAGE, log_register};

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
