//! The two-word prefetch queue.
//!
//! An instruction begins with its opcode and the following word already fetched. It reads one more
//! word for each that it uses, so a write to the word after it comes too late to be executed.

use crate::execution::{Abort, Core, Step};
use crate::memory::Space;
use crate::size::{Long, Size, Word};

impl Core<'_> {
    /// Takes the word at the head of the queue and fetches another.
    #[inline(always)]
    pub(crate) fn extension(&mut self) -> Step<u32> {
        let word = self.cpu.irc;
        self.fetch_from(self.cpu.pc.wrapping_add(2))?;
        Ok(word.into())
    }

    #[inline(always)]
    pub(crate) fn immediate<S: Size>(&mut self) -> Step<u32> {
        let first = self.extension()?;
        Ok(if S::IS_LONG { first << 16 | self.extension()? } else { first & S::MASK })
    }

    /// The head of the queue as a displacement, for instructions that leave without replacing it.
    #[inline(always)]
    pub(crate) fn queued_displacement(&self) -> u32 {
        Word::sign_extend(self.cpu.irc.into())
    }

    /// The fetch that every instruction makes to ready the next.
    #[inline(always)]
    pub(crate) fn prefetch(&mut self) -> Step {
        self.prefetch_and_spend(0)
    }

    /// The prefetch, then internal work.
    #[inline(always)]
    pub(crate) fn prefetch_and_spend(&mut self, clocks: u64) -> Step {
        let address = self.cpu.pc.wrapping_add(2);
        let Some(word) = self.read_ram::<Word>(address) else {
            return self.prefetch_from_board(clocks);
        };
        (self.cpu.ir, self.cpu.irc, self.cpu.pc) = (self.cpu.irc, word as u16, address);
        self.spend(clocks);
        Ok(())
    }

    /// Finishing here, with nothing to come back to, spares most handlers a stack frame.
    #[cold]
    #[inline(never)]
    fn prefetch_from_board(&mut self, clocks: u64) -> Step {
        self.cpu.ir = self.extension()? as u16;
        self.spend(clocks);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn fetch_from(&mut self, address: u32) -> Step {
        self.cpu.irc = self.read::<Word>(address, Space::Program)? as u16;
        self.cpu.pc = address;
        Ok(())
    }

    /// The first of a jump's two fetches. If it fails, `stacked_pc` goes into the frame.
    #[inline(always)]
    pub(crate) fn begin_jump(&mut self, target: u32, stacked_pc: u32) -> Step {
        let offset = stacked_pc.wrapping_sub(self.cpu.pc) as i32;
        self.fetch_from(target).map_err(Abort::with_pc_offset(offset))
    }

    /// Refills the queue from `target`.
    #[inline(always)]
    pub(crate) fn jump(&mut self, target: u32) -> Step {
        let Some(words) = self.read_ram::<Long>(target) else {
            return self.jump_by_words(target);
        };
        (self.cpu.ir, self.cpu.irc) = ((words >> 16) as u16, words as u16);
        self.cpu.pc = target.wrapping_add(2);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn jump_by_words(&mut self, target: u32) -> Step {
        self.fetch_from(target)?;
        self.prefetch()
    }
}
