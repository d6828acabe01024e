//! The memory that a station's two 68000s share (§7.2.3.1), and their doorbells.
//!
//! The memory is [`BANKS`] banks, each with at most one owner; touching any other bank is a bus
//! error. The simulation 68000 owns them all at power-on. A giver loses a bank at once. A gift or
//! a doorbell made in scan line L reaches the other processor at the start of line L + 2, which is
//! 64 to 127 µs later.
//!
//! Each processor has its own set of the registers. In the masks, bit n is bank or doorbell n.

/// The first byte of bank 0. The banks follow one another.
pub const MEMORY: u32 = 0x80_0000;
/// The number of banks.
pub const BANKS: u32 = 16;
/// The size of a bank.
pub const BANK_BYTES: u32 = 4096;

/// The first register.
pub const BASE: u32 = 0xF6_0000;
/// Read: the banks that this processor owns.
pub const OWNED: u32 = BASE;
/// Write: gives these banks to the other processor. A bus error unless all of them are owned.
pub const GIVE: u32 = BASE + 0x2;
/// The banks that have arrived. Writing ones clears them.
pub const ARRIVED: u32 = BASE + 0x4;
/// Write: rings these of the other processor's sixteen doorbells.
pub const RING: u32 = BASE + 0x6;
/// The doorbells that have rung. Writing ones clears them.
pub const RUNG: u32 = BASE + 0x8;
/// The bits of [`ARRIVED`] that interrupt; none at power-on.
pub const ARRIVED_ENABLE: u32 = BASE + 0xA;
/// The bits of [`RUNG`] that interrupt; none at power-on.
pub const RUNG_ENABLE: u32 = BASE + 0xC;

/// The interrupt level, on both processors.
pub const INTERRUPT_LEVEL: u8 = 2;

/// The address of a bank's first byte.
pub const fn bank_address(bank: u8) -> u32 {
    MEMORY + bank as u32 * BANK_BYTES
}
