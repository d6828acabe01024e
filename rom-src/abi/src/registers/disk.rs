//! The support station's disk controller (§4.2.3): it reads whole sectors into a buffer of its own.
//!
//! Write [`SECTOR`] and [`COUNT`], then [`READ`] to [`COMMAND`]. The controller seeks, waits for
//! the first sector to come round and reads; then it fills [`BUFFER`] from its start and sets
//! [`status::DONE`]. That takes some tens of milliseconds. Until then the buffer keeps what it had.
//! The drive is write-protected.

/// The size of a sector.
pub const SECTOR_BYTES: u32 = 512;
/// The most sectors that one command reads.
pub const BUFFER_SECTORS: u32 = 128;
/// The buffer.
pub const BUFFER: u32 = 0xB0_0000;
/// Its size.
pub const BUFFER_BYTES: u32 = BUFFER_SECTORS * SECTOR_BYTES;

/// The first register.
pub const BASE: u32 = 0xF7_0000;
/// `u32`: the first sector to read, counted from 0.
pub const SECTOR: u32 = BASE;
/// The number of sectors, from 1 to [`BUFFER_SECTORS`].
pub const COUNT: u32 = BASE + 0x4;
/// Write: [`READ`]. It clears the status. Ignored while the controller is busy.
pub const COMMAND: u32 = BASE + 0x6;
/// The bits of [`status`]. Writing ones clears `DONE` and `ERROR`.
pub const STATUS: u32 = BASE + 0x8;
/// Set [`status::DONE`] here for it to interrupt.
pub const INTERRUPT_ENABLE: u32 = BASE + 0xA;

/// The only command.
pub const READ: u16 = 1;
/// The interrupt level.
pub const INTERRUPT_LEVEL: u8 = 1;

/// The bits of the status register.
pub mod status {
    /// The last command has ended.
    pub const DONE: u16 = 1;
    /// It ended badly: an unknown command, an impossible count, or a sector that the disk lacks.
    pub const ERROR: u16 = 2;
    /// A command is in progress.
    pub const BUSY: u16 = 4;
}
