//! The twelve addressing modes. A handler takes its mode as a constant, so each `match` here
//! compiles to one arm.

use crate::cpu::{A0, SP};
use crate::execution::{Abort, Core, Step};
use crate::memory::Space;
use crate::size::{Byte, Long, Size, Word};
use crate::status::Status;

/// A number, since an enum cannot be a const generic.
pub(crate) type Mode = u8;

pub(crate) const DATA_REGISTER: Mode = 0;
pub(crate) const ADDRESS_REGISTER: Mode = 1;
pub(crate) const INDIRECT: Mode = 2;
pub(crate) const POSTINCREMENT: Mode = 3;
pub(crate) const PREDECREMENT: Mode = 4;
pub(crate) const DISPLACED: Mode = 5;
pub(crate) const INDEXED: Mode = 6;
pub(crate) const ABSOLUTE_SHORT: Mode = 7;
pub(crate) const ABSOLUTE_LONG: Mode = 8;
pub(crate) const PC_DISPLACED: Mode = 9;
pub(crate) const PC_INDEXED: Mode = 10;
pub(crate) const IMMEDIATE: Mode = 11;

/// The mode named by a mode field and its register field. Above [`IMMEDIATE`] it is illegal.
pub(crate) fn mode_of(mode_field: u16, register_field: u16) -> Mode {
    match mode_field & 7 {
        7 => ABSOLUTE_SHORT + (register_field & 7) as Mode,
        mode => mode as Mode,
    }
}

#[inline(always)]
pub(crate) const fn is_memory(mode: Mode) -> bool {
    !matches!(mode, DATA_REGISTER | ADDRESS_REGISTER | IMMEDIATE)
}

#[inline(always)]
pub(crate) const fn is_indexed(mode: Mode) -> bool {
    matches!(mode, INDEXED | PC_INDEXED)
}

#[inline(always)]
pub(crate) const fn space_of(mode: Mode) -> Space {
    if matches!(mode, PC_DISPLACED | PC_INDEXED) { Space::Program } else { Space::Data }
}

/// How far (An)+ and -(An) move. The stack pointer stays even.
#[inline(always)]
pub(crate) fn stride<S: Size>(register: usize) -> u32 {
    if S::IS_BYTE && A0 + register == SP { 2 } else { S::BYTES }
}

impl Core<'_> {
    /// The address meant by a one-word mode whose extension is at the head of the queue.
    #[inline(always)]
    pub(crate) fn queued_address<const M: Mode>(&self, register: usize) -> u32 {
        let base = match M {
            ABSOLUTE_SHORT => 0,
            PC_DISPLACED | PC_INDEXED => self.cpu.pc,
            _ => self.cpu.r[A0 + register],
        };
        if !is_indexed(M) {
            return base.wrapping_add(self.queued_displacement());
        }
        let extension = self.cpu.irc;
        let index = self.cpu.r[usize::from(extension >> 12)];
        let index = if extension & 0x800 == 0 { Word::sign_extend(index) } else { index };
        base.wrapping_add(index).wrapping_add(Byte::sign_extend(extension.into()))
    }

    /// Works out a memory mode's address, using up its extension words. Of (An)+ and -(An) it
    /// gives An as it stands.
    #[inline(always)]
    pub(crate) fn address<const M: Mode>(&mut self, register: usize) -> Step<u32> {
        match M {
            INDIRECT | POSTINCREMENT | PREDECREMENT => Ok(self.cpu.r[A0 + register]),
            ABSOLUTE_LONG => self.immediate::<Long>(),
            _ => {
                if is_indexed(M) {
                    self.spend(2);
                }
                let address = self.queued_address::<M>(register);
                self.extension()?;
                Ok(address)
            }
        }
    }

    /// Reads an operand from memory, giving its address and value.
    #[inline(always)]
    pub(crate) fn memory_operand<S: Size, const M: Mode>(
        &mut self,
        register: usize,
    ) -> Step<(u32, u32)> {
        let mut address = self.address::<M>(register)?;
        let after = address.wrapping_add(stride::<S>(register));
        if M == PREDECREMENT {
            self.spend(2);
            address = address.wrapping_sub(stride::<S>(register));
            self.cpu.r[A0 + register] = address;
        }
        // A failed read finds An already stepped past a word, but not past a long word.
        if M == POSTINCREMENT && !S::IS_LONG {
            self.cpu.r[A0 + register] = after;
        }
        let pc_offset = match M {
            PREDECREMENT if !S::IS_LONG => 2,
            DISPLACED | INDEXED | PC_DISPLACED | PC_INDEXED => -2,
            _ => 0,
        };
        let value =
            self.read::<S>(address, space_of(M)).map_err(Abort::with_pc_offset(pc_offset))?;
        if M == POSTINCREMENT && S::IS_LONG {
            self.cpu.r[A0 + register] = after;
        }
        Ok((address, value))
    }

    /// Reads an operand of any mode.
    #[inline(always)]
    pub(crate) fn operand<S: Size, const M: Mode>(&mut self, register: usize) -> Step<u32> {
        match M {
            DATA_REGISTER => Ok(self.cpu.r[register] & S::MASK),
            ADDRESS_REGISTER => Ok(self.cpu.r[A0 + register] & S::MASK),
            IMMEDIATE => self.immediate::<S>(),
            _ => Ok(self.memory_operand::<S, M>(register)?.1),
        }
    }

    /// Finishes an instruction by changing an operand in place. In memory that is a read, the
    /// prefetch and a write; in a data register, the prefetch and `register_clocks` of work.
    #[inline(always)]
    pub(crate) fn modify<S: Size, const M: Mode>(
        &mut self,
        register: usize,
        register_clocks: u64,
        change: impl FnOnce(&mut Status, u32) -> u32,
    ) -> Step {
        if M == DATA_REGISTER {
            let result = change(&mut self.cpu.status, self.cpu.r[register] & S::MASK);
            self.set_data::<S>(register, result);
            return self.prefetch_and_spend(register_clocks);
        }
        let (address, value) = self.memory_operand::<S, M>(register)?;
        let result = change(&mut self.cpu.status, value);
        self.prefetch()?;
        self.write_descending::<S>(address, result)
    }
}
