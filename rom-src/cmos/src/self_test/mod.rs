//! The test that each processor runs at power-on (report §11.2).

mod memory;

use simnet83_abi::messages::Test;
use simnet83_abi::registers::configuration::{PROCESSOR, processor};
use simnet83_abi::registers::diagnostics::{SELF_TEST, SELF_TEST_PASSED};
use simnet83_abi::registers::{disk, network, shared};

use crate::cpu;
use crate::drivers::{self, duart, shared_memory};
use crate::register::{read_word, write_word};

/// Tests this processor's memory, program and devices, and then whatever `more` tests. Reports the
/// first failure on the diagnostic port, and returns it. Call it before starting any driver.
pub fn run(more: impl FnOnce() -> Result<(), Test>) -> Option<Test> {
    let failed = test_board().and_then(|()| more()).err();
    write_word(SELF_TEST, failed.map_or(SELF_TEST_PASSED, |test| test as u16));
    failed
}

fn test_board() -> Result<(), Test> {
    let require = |test, passed: bool| if passed { Ok(()) } else { Err(test) };
    require(Test::Image, cpu::image_sum() == 0)?;
    require(Test::Memory, memory::works(&mut Bus, crate::memory::above_image()))?;
    let board = read_word(PROCESSOR);
    if board == processor::GRAPHICS {
        return Ok(());
    }
    require(Test::Serial, duart::responds(0))?;
    require(Test::Network, drivers::network::has_right_address())?;
    require(Test::Network, device_memory_works(network::MEMORY, network::MEMORY_BYTES))?;
    if board == processor::SUPPORT {
        return require(Test::Disk, device_memory_works(disk::BUFFER, disk::BUFFER_BYTES));
    }
    require(Test::Serial, duart::responds(1))?;
    require(Test::SharedMemory, shared_memory::owned() == u16::MAX)?;
    require(
        Test::SharedMemory,
        device_memory_works(shared::MEMORY, shared::BANKS * shared::BANK_BYTES),
    )
}

fn device_memory_works(first: u32, bytes: u32) -> bool {
    memory::works(&mut Bus, first as usize..(first + bytes) as usize)
}

struct Bus;

impl memory::Words for Bus {
    fn read(&self, address: usize) -> u16 {
        // SAFETY: the tests are given only even addresses of memories.
        unsafe { (address as *const u16).read_volatile() }
    }

    fn write(&mut self, address: usize, value: u16) {
        // SAFETY: nothing else runs during the test, which puts back what it finds.
        unsafe { (address as *mut u16).write_volatile(value) }
    }
}
