//! The status register, kept as separate fields so that an instruction sets a flag with one store.
//!
//! | Bit | 15    | 13         | 10-8           | 4 | 3 | 2 | 1 | 0 |
//! |-----|-------|------------|----------------|---|---|---|---|---|
//! |     | trace | supervisor | interrupt mask | X | N | Z | V | C |

use serde::{Deserialize, Serialize};

use crate::size::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Status {
    pub(crate) carry: bool,
    pub(crate) overflow: bool,
    pub(crate) zero: bool,
    pub(crate) negative: bool,
    pub(crate) extend: bool,
    pub(crate) interrupt_mask: u8,
    pub(crate) supervisor: bool,
    pub(crate) trace: bool,
}

impl Status {
    pub(crate) const AFTER_RESET: Self = Self {
        carry: false,
        overflow: false,
        zero: false,
        negative: false,
        extend: false,
        interrupt_mask: 7,
        supervisor: true,
        trace: false,
    };

    pub(crate) fn word(&self) -> u16 {
        u16::from(self.trace) << 15
            | u16::from(self.supervisor) << 13
            | u16::from(self.interrupt_mask) << 8
            | u16::from(self.extend) << 4
            | u16::from(self.negative) << 3
            | u16::from(self.zero) << 2
            | u16::from(self.overflow) << 1
            | u16::from(self.carry)
    }

    pub(crate) fn set_word(&mut self, word: u16) {
        self.trace = word & 0x8000 != 0;
        self.supervisor = word & 0x2000 != 0;
        self.interrupt_mask = (word >> 8 & 7) as u8;
        self.set_condition_codes(word);
    }

    pub(crate) fn set_condition_codes(&mut self, word: u16) {
        self.extend = word & 0x10 != 0;
        self.negative = word & 8 != 0;
        self.zero = word & 4 != 0;
        self.overflow = word & 2 != 0;
        self.carry = word & 1 != 0;
    }

    #[inline(always)]
    pub(crate) fn set_sign_and_zero<S: Size>(&mut self, value: u32) {
        self.negative = S::is_negative(value);
        self.zero = value & S::MASK == 0;
    }

    /// Sets the flags as a move or a logical operation does.
    #[inline(always)]
    pub(crate) fn test<S: Size>(&mut self, value: u32) {
        self.set_sign_and_zero::<S>(value);
        self.overflow = false;
        self.carry = false;
    }

    /// Evaluates the condition field of Bcc, DBcc or Scc.
    #[inline(always)]
    pub(crate) fn satisfies(&self, condition: u8) -> bool {
        // Conditions come in pairs; the odd one is the opposite of the even one.
        let even = match condition >> 1 {
            0 => true,
            1 => !self.carry & !self.zero,
            2 => !self.carry,
            3 => !self.zero,
            4 => !self.overflow,
            5 => !self.negative,
            6 => self.negative == self.overflow,
            _ => (self.negative == self.overflow) & !self.zero,
        };
        even != (condition & 1 != 0)
    }
}
