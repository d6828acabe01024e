//! The support station's disk. One task at a time uses it.

use simnet83_abi::disk::{SECTOR_BYTES, Sector};
use simnet83_abi::registers::disk::{
    BUFFER, BUFFER_BYTES, COMMAND, COUNT, INTERRUPT_ENABLE, INTERRUPT_LEVEL, READ, SECTOR, STATUS,
    status,
};

use crate::kernel::{self, Events};
use crate::register::{read_word, write_long, write_word};
use crate::time::Ticks;
use crate::{cpu, interrupts};

/// Far longer than any seek and read.
const PATIENCE: Ticks = Ticks::from_millis(10_000);

/// The controller could not read from this sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReadError(pub Sector);

/// Something that reads sectors: the disk, or a test's stand-in for it.
pub trait Sectors {
    /// Fills `into` from `first` on.
    fn read(&mut self, first: Sector, into: &mut [u8]) -> Result<(), ReadError>;
}

/// The disk itself. Its reads block the task.
pub struct Disk;

impl Disk {
    /// Starts the driver.
    pub fn start() {
        interrupts::attach(INTERRUPT_LEVEL, || {
            // The status is left for the task to read.
            write_word(INTERRUPT_ENABLE, 0);
            Events::DISK
        });
    }
}

impl Sectors for Disk {
    fn read(&mut self, first: Sector, into: &mut [u8]) -> Result<(), ReadError> {
        assert!(into.len() <= BUFFER_BYTES as usize);
        write_long(SECTOR, first.0);
        write_word(COUNT, into.len().div_ceil(SECTOR_BYTES) as u16);
        write_word(COMMAND, READ);
        write_word(INTERRUPT_ENABLE, status::DONE);
        let deadline = kernel::now() + PATIENCE;
        // The event may be left over from another task's read.
        while read_word(STATUS) & status::DONE == 0 && kernel::now() < deadline {
            kernel::wait_until(Events::DISK, deadline);
        }
        if read_word(STATUS) != status::DONE {
            return Err(ReadError(first));
        }
        cpu::barrier();
        // SAFETY: the buffer is this long, and the controller is idle.
        into.copy_from_slice(unsafe {
            core::slice::from_raw_parts(BUFFER as *const u8, into.len())
        });
        Ok(())
    }
}
