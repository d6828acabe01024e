//! Operand sizes, as types, so that each handler is compiled for one.

pub(crate) trait Size {
    const BYTES: u32;
    const BITS: u32 = Self::BYTES * 8;
    const MASK: u32 = u32::MAX >> (32 - Self::BITS);
    const IS_BYTE: bool = Self::BYTES == 1;
    const IS_LONG: bool = Self::BYTES == 4;

    #[inline(always)]
    fn is_negative(value: u32) -> bool {
        value >> (Self::BITS - 1) & 1 != 0
    }

    #[inline(always)]
    fn sign_extend(value: u32) -> u32 {
        let unused = 32 - Self::BITS;
        ((value << unused) as i32 >> unused) as u32
    }
}

pub(crate) struct Byte;
pub(crate) struct Word;
pub(crate) struct Long;

impl Size for Byte {
    const BYTES: u32 = 1;
}

impl Size for Word {
    const BYTES: u32 = 2;
}

impl Size for Long {
    const BYTES: u32 = 4;
}
