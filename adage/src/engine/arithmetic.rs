//! The ALU, and the MA1024's multiplier and tables.

use crate::microword::{AluOp, MultiplierOp};
use serde::{Deserialize, Serialize};

const TABLE_ENTRIES: usize = 4096;

/// 2^28 / x, addressed by bits 13-2 of an x from 16,384 to 32,767.
static RECIPROCALS: [i16; TABLE_ENTRIES] = {
    let mut table = [0; TABLE_ENTRIES];
    let mut entry = 0;
    while entry < TABLE_ENTRIES {
        let midpoint = 16_384 + 4 * entry as u32 + 2;
        table[entry] = ((1_u32 << 29) / midpoint).div_ceil(2) as i16;
        entry += 1;
    }
    table
};

/// 2^21 / sqrt(x), addressed by bits 14-3 of x, and saturated.
static RECIPROCAL_ROOTS: [i16; TABLE_ENTRIES] = {
    let mut table = [0; TABLE_ENTRIES];
    let mut entry = 0;
    while entry < TABLE_ENTRIES {
        let midpoint = 8 * entry as u64 + 4;
        let root = ((1 << 44) / midpoint).isqrt().div_ceil(2);
        table[entry] = if root > i16::MAX as u64 { i16::MAX } else { root as i16 };
        entry += 1;
    }
    table
};

/// What the arithmetic units hold from one word to the next.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Arithmetic {
    pub(crate) accumulator: i32,
    /// Carry or borrow, latched only by the low half of a 32-bit sum.
    carry: bool,
}

impl Arithmetic {
    /// The ALU's output, sign-extended. A comparison keeps its seventeenth bit, so that its sign is
    /// right on overflow.
    #[inline(always)]
    pub(crate) fn compute(&mut self, op: AluOp, a: u16, b: u16) -> i32 {
        let shift = u32::from(b);
        let word = match op {
            AluOp::None => 0,
            AluOp::Pass => b,
            AluOp::Add => a.wrapping_add(b),
            AluOp::Subtract => a.wrapping_sub(b),
            AluOp::SubtractFrom => b.wrapping_sub(a),
            AluOp::AddLow => self.keep_carry(a.overflowing_add(b)),
            AluOp::AddHigh => a.wrapping_add(b).wrapping_add(self.carry.into()),
            AluOp::SubtractLow => self.keep_carry(a.overflowing_sub(b)),
            AluOp::SubtractHigh => a.wrapping_sub(b).wrapping_sub(self.carry.into()),
            AluOp::Compare => return signed(a) - signed(b),
            AluOp::CompareUnsigned => return i32::from(a) - i32::from(b),
            AluOp::And => a & b,
            AluOp::Or => a | b,
            AluOp::Xor => a ^ b,
            AluOp::AndNot => a & !b,
            AluOp::ShiftLeft => a.unbounded_shl(shift),
            AluOp::ShiftRight => (a as i16).unbounded_shr(shift) as u16,
            AluOp::ShiftRightLogical => a.unbounded_shr(shift),
            AluOp::Bits => (u16::BITS - b.leading_zeros()) as u16,
            AluOp::Scaled => self.scaled(signed(b)),
            AluOp::High => (self.accumulator >> 16) as u16,
            AluOp::Low => self.accumulator as u16,
            AluOp::AccumulatorBits => {
                (u32::BITS - self.accumulator.unsigned_abs().leading_zeros()) as u16
            }
            AluOp::Reciprocal => RECIPROCALS[usize::from(b >> 2) % TABLE_ENTRIES] as u16,
            AluOp::ReciprocalRoot => RECIPROCAL_ROOTS[usize::from(b >> 3) % TABLE_ENTRIES] as u16,
        };
        signed(word)
    }

    #[inline(always)]
    pub(crate) fn multiply(&mut self, op: MultiplierOp, a: u16, b: u16) {
        let product = signed(a) * signed(b);
        self.accumulator = match op {
            MultiplierOp::None => self.accumulator,
            MultiplierOp::Multiply => product,
            MultiplierOp::Add => self.accumulator.wrapping_add(product),
            MultiplierOp::Subtract => self.accumulator.wrapping_sub(product),
            MultiplierOp::Load => signed(a) << 16 | i32::from(b),
            MultiplierOp::LoadLow => i32::from(b),
        };
    }

    fn keep_carry(&mut self, (word, carry): (u16, bool)) -> u16 {
        self.carry = carry;
        word
    }

    fn scaled(&self, right: i32) -> u16 {
        let wide = i64::from(self.accumulator);
        let shifted = if right >= 0 { wide >> right.min(31) } else { wide << (-right).min(31) };
        shifted.clamp(i16::MIN.into(), i16::MAX.into()) as u16
    }
}

#[inline(always)]
fn signed(word: u16) -> i32 {
    (word as i16).into()
}
