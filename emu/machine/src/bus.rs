//! What a 68000's board must do, and the ways in which a bus cycle reaches a chip.

use serde::{Deserialize, Serialize};
use simnet83_adage::{Fault, Time};
use simnet83_cpu::Strobes;

/// Everything wired to one 68000, besides its private memory and diagnostic port.
pub(crate) trait Board {
    /// Lets everything due by `now` happen. It is called only between instructions.
    fn take_in(&mut self, now: Time);

    /// When [`take_in`](Self::take_in) will next have something to do.
    fn next_event(&self) -> Time;

    /// The highest level being requested, or 0.
    fn interrupt_level(&self) -> u8;

    /// Answers a bus cycle.
    fn access(&mut self, access: Access) -> Result<Reply, Refusal>;
}

/// The priority encoder: the highest level among those requested.
pub(crate) fn highest_level<const N: usize>(requests: [(bool, u8); N]) -> u8 {
    requests
        .into_iter()
        .map(|(requested, level)| if requested { level } else { 0 })
        .max()
        .unwrap_or(0)
}

/// The part of the address that selects a chip's registers.
pub(crate) fn register_block(address: u32) -> u32 {
    address & 0xFF_0000
}

/// A chip with 16-bit registers, each known by its whole address.
pub(crate) trait Registers {
    fn read(&mut self, at: Time, register: u32) -> Result<u16, BusError>;
    fn write(&mut self, at: Time, register: u32, value: u16) -> Result<(), BusError>;
}

/// One bus cycle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Access {
    pub(crate) at: Time,
    /// Always even.
    pub(crate) address: u32,
    pub(crate) strobes: Strobes,
    /// The data, if this is a write.
    pub(crate) written: Option<u16>,
}

impl Access {
    /// The offset into a window of the address space, if the access falls in it.
    pub(crate) fn within(self, base: u32, bytes: u32) -> Option<usize> {
        self.address
            .checked_sub(base)
            .filter(|&offset| offset < bytes)
            .map(|offset| offset as usize)
    }

    /// The word written, if any. Registers do not take single bytes.
    pub(crate) fn whole_word(self) -> Result<Option<u16>, BusError> {
        match self.written {
            Some(_) if self.strobes != Strobes::Both => Err(BusError::ByteWrite),
            written => Ok(written),
        }
    }

    pub(crate) fn on_registers(self, chip: &mut impl Registers) -> Result<Reply, Refusal> {
        match self.whole_word()? {
            Some(value) => chip.write(self.at, self.address, value).map(|()| 0),
            None => chip.read(self.at, self.address),
        }
        .map(Reply::Register)
        .map_err(Refusal::from)
    }
}

/// A finished cycle and the word that it read. The kind decides the wait states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    /// From a memory, which cannot have changed any interrupt or deadline.
    Buffer(u16),
    /// From a chip's register.
    Register(u16),
    /// From the Adage port's latches, which keep the processor until `done`.
    Latch { data: u16, done: Time },
}

/// Why a board ended a 68000's cycle with a bus error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum BusError {
    /// No part answers at that address.
    #[error("nothing answers at that address")]
    Unmapped,
    /// Only half of a register was written.
    #[error("the register must be written as a whole word")]
    ByteWrite,
    /// The address can only be read.
    #[error("that address is read-only")]
    ReadOnly,
    /// The processor touched or gave away a bank of shared memory that is not its own.
    #[error("the processor does not own that bank of shared memory")]
    BankNotOwned,
    /// The station has no Adage.
    #[error("the station has no displays")]
    NoDisplays,
    /// The Adage refused, for this reason.
    #[error("on the Adage bus: {0}")]
    Adage(Fault),
}

/// A bus error, and how long the processor is kept waiting for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Refusal {
    pub(crate) error: BusError,
    pub(crate) not_before: Time,
}

impl From<BusError> for Refusal {
    fn from(error: BusError) -> Self {
        Self { error, not_before: Time::ZERO }
    }
}

/// Replaces one half of a `u32` register: the high half when `register` is its own address.
pub(crate) fn set_half(long: &mut u32, register: u32, value: u16) {
    *long = if register & 2 == 0 {
        *long & 0xFFFF | u32::from(value) << 16
    } else {
        *long & !0xFFFF | u32::from(value)
    };
}

/// One half of a `u32` register: the high half when `register` is its own address.
pub(crate) fn half(long: u32, register: u32) -> u16 {
    if register & 2 == 0 { (long >> 16) as u16 } else { long as u16 }
}
