//! The banks of memory that a station's two 68000s hand to each other.

use simnet83_abi::registers::shared::{
    ARRIVED, ARRIVED_ENABLE, BANK_BYTES, GIVE, INTERRUPT_LEVEL, OWNED, bank_address,
};

use crate::register::{read_word, write_word};
use crate::{cpu, interrupts};

/// A bank's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bank(pub(crate) u8);

impl Bank {
    pub(crate) const fn bit(self) -> u16 {
        1 << self.0
    }

    /// The bank's memory, if this processor owns it.
    pub(crate) fn contents<T>(self) -> Option<*mut T> {
        const { assert!(size_of::<T>() <= BANK_BYTES as usize) };
        (owned() & self.bit() != 0).then(|| {
            cpu::barrier();
            bank_address(self.0) as *mut T
        })
    }

    pub(crate) fn give(self) {
        cpu::barrier();
        write_word(GIVE, self.bit());
    }
}

/// A bit for each bank that this processor owns.
pub(crate) fn owned() -> u16 {
    read_word(OWNED)
}

/// Calls `handler` when one of `banks` arrives.
pub(crate) fn on_arrival(banks: u16, handler: interrupts::Handler) {
    interrupts::attach(INTERRUPT_LEVEL, handler);
    write_word(ARRIVED_ENABLE, banks);
}

/// The banks that have arrived since the last call.
pub(crate) fn take_arrivals() -> u16 {
    let arrived = read_word(ARRIVED);
    write_word(ARRIVED, arrived);
    arrived
}
