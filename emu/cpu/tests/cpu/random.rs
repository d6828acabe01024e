//! Seeded inputs for the property tests.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use simnet83_cpu::{Answer, Bus, Cpu, Cycle, Registers};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(68_000),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

/// Half are the values at which flags change, which chance alone would miss.
fn operand() -> impl Strategy<Value = u32> {
    let edges = vec![0, 1, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFF, !0 >> 1, 1 << 31, !0];
    prop_oneof![any::<u32>(), prop::sample::select(edges)]
}

/// Address registers are even, so that most instructions run to their end.
pub(crate) fn registers() -> impl Strategy<Value = Registers> {
    (prop::array::uniform8(operand()), any::<[u32; 10]>(), any::<u16>()).prop_map(|(d, a, sr)| {
        let [a @ .., usp, ssp, pc] = a.map(|address| address & !1);
        Registers { d, a, usp, ssp, sr: sr & 0xA71F, pc }
    })
}

/// 16 MB of noise, and the bytes written over it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Noise {
    seed: u32,
    pub(crate) written: BTreeMap<u32, u8>,
}

impl Noise {
    pub(crate) fn new(seed: u32) -> Self {
        Self { seed, written: BTreeMap::new() }
    }

    pub(crate) fn byte(&self, address: u32) -> u8 {
        let address = address & 0xFF_FFFF;
        let noise = || BuildHasherDefault::<DefaultHasher>::new().hash_one([self.seed, address]);
        self.written.get(&address).copied().unwrap_or_else(|| noise() as u8)
    }

    pub(crate) fn word(&self, address: u32) -> u16 {
        u16::from_be_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    pub(crate) fn store(&mut self, address: u32, bytes: &[u8]) {
        for (offset, &byte) in (0..).zip(bytes) {
            self.written.insert(address.wrapping_add(offset) & 0xFF_FFFF, byte);
        }
    }

    /// A processor about to execute what is at `registers.pc`.
    pub(crate) fn processor(&self, registers: &Registers) -> Cpu {
        let mut cpu = Cpu::new();
        cpu.set_registers(registers);
        cpu.set_prefetch([self.word(registers.pc), self.word(registers.pc.wrapping_add(2))]);
        cpu
    }
}

impl Bus for Noise {
    fn read(&mut self, cycle: Cycle) -> Answer {
        Answer::ready(self.word(cycle.address))
    }

    fn write(&mut self, cycle: Cycle, data: u16) -> Answer {
        let mask = cycle.strobes.mask();
        let word = self.word(cycle.address) & !mask | data & mask;
        self.store(cycle.address, &word.to_be_bytes());
        Answer::ready(0)
    }
}
