//! The fields of an instruction's first word.
//!
//! | Bits | 15-12 | 11-9           | 8-6       | 5-3  | 2-0            |
//! |------|-------|----------------|-----------|------|----------------|
//! |      | line  | upper register | operation | mode | lower register |

#[derive(Clone, Copy)]
pub(crate) struct Opcode(pub(crate) u16);

impl Opcode {
    #[inline(always)]
    pub(crate) fn upper_register(self) -> usize {
        usize::from(self.0 >> 9 & 7)
    }

    #[inline(always)]
    pub(crate) fn lower_register(self) -> usize {
        usize::from(self.0 & 7)
    }

    /// The 1 to 8 of ADDQ, SUBQ and the shifts.
    #[inline(always)]
    pub(crate) fn quick(self) -> u32 {
        (u32::from(self.0 >> 9).wrapping_sub(1) & 7) + 1
    }

    #[inline(always)]
    pub(crate) fn condition(self) -> u8 {
        (self.0 >> 8 & 15) as u8
    }

    /// The low byte, sign-extended: MOVEQ's value, or a short branch's displacement.
    #[inline(always)]
    pub(crate) fn signed_byte(self) -> u32 {
        self.0 as i8 as u32
    }
}
