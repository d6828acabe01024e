//! `r68k`, on flat memory with no checks of its own: the fastest way to run it.

use r68k::cpu::ConfiguredCore;
use r68k::interrupts::AutoInterruptController;
use r68k::ram::{AddressBus, AddressSpace};

pub(crate) struct Peer(ConfiguredCore<AutoInterruptController, FlatMemory>);

impl Peer {
    pub(crate) fn new(memory: Vec<u8>) -> Self {
        Self(ConfiguredCore::new_with(0, AutoInterruptController::new(), FlatMemory(memory)))
    }

    pub(crate) fn memory(&mut self) -> &mut [u8] {
        &mut self.0.mem.0
    }

    /// Runs from reset to STOP, giving D0.
    pub(crate) fn run(&mut self) -> u32 {
        self.0.reset();
        self.0.execute(i32::MAX);
        self.0.dar[0]
    }
}

struct FlatMemory(Vec<u8>);

impl FlatMemory {
    fn get<const N: usize>(&self, address: u32) -> [u8; N] {
        let start = address as usize & 0xFF_FFFF;
        self.0[start..start + N].try_into().unwrap()
    }

    fn set<const N: usize>(&mut self, address: u32, bytes: [u8; N]) {
        let start = address as usize & 0xFF_FFFF;
        self.0[start..start + N].copy_from_slice(&bytes);
    }
}

impl AddressBus for FlatMemory {
    fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    fn read_byte(&self, _: AddressSpace, address: u32) -> u32 {
        u8::from_be_bytes(self.get(address)).into()
    }

    fn read_word(&self, _: AddressSpace, address: u32) -> u32 {
        u16::from_be_bytes(self.get(address)).into()
    }

    fn read_long(&self, _: AddressSpace, address: u32) -> u32 {
        u32::from_be_bytes(self.get(address))
    }

    fn write_byte(&mut self, _: AddressSpace, address: u32, value: u32) {
        self.set(address, [value as u8]);
    }

    fn write_word(&mut self, _: AddressSpace, address: u32, value: u32) {
        self.set(address, (value as u16).to_be_bytes());
    }

    fn write_long(&mut self, _: AddressSpace, address: u32, value: u32) {
        self.set(address, value.to_be_bytes());
    }
}
