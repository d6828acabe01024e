//! Our 68000 beside `r68k`, on Rust that the firmware's own tool chain compiled.
//!
//! Ours is run as a station runs it: private memory as a slice, a bus behind a pointer, and a stop
//! every two scan lines. Both are credited with our count of clocks, so the ratio is one of time
//! for the same work.

use simnet83_abi::registers::SIMULATION_MEMORY_BYTES;
use simnet83_cpu::bare::EmptyBus;
use simnet83_cpu::{Clocks, Cpu};
use simnet83_kernels::KERNELS;
use simnet83_roms::{Image, Symbols};

use crate::peer::Peer;
use crate::row;
use crate::stopwatch::Stopwatch;

const ELF: &[u8] = include_bytes!("../../rom-src/kernels/kernels.elf");
const WORKLOADS: [&str; 6] = [
    "integers::long_divisions",
    "fixed_point::products",
    "fixed_point::angles",
    "memory::sorting",
    "control::recursion",
    "text::formatted_numbers",
];
/// Two scan lines at 10 MHz.
const SLICE: Clocks = Clocks(1270);
/// Each workload runs for at least this long in a lap.
const LAP_CLOCKS: u64 = 4_000_000;

#[derive(Clone, Copy, Default)]
struct Score {
    clocks: u64,
    seeds: u32,
    ours: Stopwatch,
    peer: Stopwatch,
}

pub(crate) struct Race {
    memory: Vec<u8>,
    peer: Peer,
    /// Where the program finds its kernel's index and seed.
    request: usize,
    scores: [Score; WORKLOADS.len()],
}

impl Race {
    pub(crate) fn new() -> Self {
        let mut memory = Image::from_elf("kernels", ELF, SIMULATION_MEMORY_BYTES).unwrap().bytes;
        memory.resize(SIMULATION_MEMORY_BYTES as usize, 0);
        memory[..4].copy_from_slice(&SIMULATION_MEMORY_BYTES.to_be_bytes());
        let request = Symbols::from_elf("kernels", ELF).unwrap().address_of("REQUEST").unwrap();
        let peer = Peer::new(memory.clone());
        Self { memory, peer, request: request as usize, scores: Default::default() }
    }

    /// Runs each workload a little more on both cores, with new seeds.
    pub(crate) fn lap(&mut self) {
        for (name, score) in WORKLOADS.into_iter().zip(&mut self.scores) {
            let kernel = KERNELS.iter().position(|kernel| kernel.name == name).unwrap();
            let ask = |memory: &mut [u8], seed| {
                let request = [kernel as u32, seed].map(u32::to_be_bytes);
                memory[self.request..][..8].copy_from_slice(request.as_flattened());
            };
            let (first_seed, goal) = (score.seeds, score.clocks + LAP_CLOCKS);
            let mut ours = Vec::new();
            score.ours.time(|| {
                while score.clocks < goal {
                    ask(&mut self.memory, score.seeds);
                    let cpu = run_to_stop(&mut self.memory);
                    ours.push(cpu.registers().d[0]);
                    score.clocks += cpu.clock().0;
                    score.seeds += 1;
                }
            });
            let seeds = first_seed..score.seeds;
            let run_peer = |seed| {
                ask(self.peer.memory(), seed);
                self.peer.run()
            };
            let peers: Vec<_> = score.peer.time(|| seeds.clone().map(run_peer).collect());
            let hosts: Vec<_> = seeds.map(|seed| KERNELS[kernel].run(seed)).collect();
            assert!(ours == hosts && peers == hosts, "a core has {name} wrong");
        }
    }

    /// The mean over the workloads.
    pub(crate) fn peer_seconds_a_clock(&self) -> f64 {
        let each = self.scores.iter().map(|score| score.peer.seconds() / score.clocks as f64);
        each.sum::<f64>() / WORKLOADS.len() as f64
    }

    pub(crate) fn report(&self) {
        for (name, score) in WORKLOADS.into_iter().zip(&self.scores) {
            let [ours, peer] =
                [score.ours, score.peer].map(|watch| score.clocks as f64 / watch.seconds() / 1e6);
            let figure = format!("{:.2}x r68k ({ours:.0} and {peer:.0} MHz)", ours / peer);
            row(&format!("68000 core, {name}"), figure);
        }
    }
}

fn run_to_stop(memory: &mut [u8]) -> Cpu {
    let mut cpu = Cpu::new();
    cpu.reset(memory, &mut EmptyBus);
    while !cpu.is_idle() {
        cpu.run(memory, &mut EmptyBus, cpu.clock() + SLICE);
        assert_eq!(cpu.last_exception(), None);
    }
    cpu
}
