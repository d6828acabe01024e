//! Counts the clocks of every instruction, by address and by the calls that led to it.
//!
//! A call is remembered by where its return address lies in memory. A return from that place goes
//! back to the caller's own chain of calls, so a kernel may switch stacks as it likes. An exception
//! begins a new chain: a handler's time is not that of the code which it interrupted.

use rustc_hash::FxHashMap;

use crate::cpu::SP;
use crate::execution::Core;
use crate::{Bus, Clocks, Cpu};

/// Calls deeper than this are counted as if made at this depth.
const DEEPEST: u8 = 64;
/// With so many counts, calls are no longer told apart, which bounds the memory used.
const MOST_COUNTS: usize = 500_000;
const ADDRESS_BITS: u32 = 0xFF_FFFF;

/// A chain of calls that have not returned. The default is the empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Chain {
    /// One more than the index of its last link.
    last: u32,
    depth: u8,
}

/// Where a processor's clocks went. It is no part of the processor's state.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    chain: Chain,
    /// Each is a shorter chain and the address of one more call.
    links: Vec<(Chain, u32)>,
    chains: FxHashMap<(Chain, u32), Chain>,
    /// The chain to go back to, by the stack pointer that a return would start with.
    suspended: FxHashMap<u32, Chain>,
    clocks: FxHashMap<(Chain, u32), Clocks>,
    calls: FxHashMap<u32, u64>,
}

/// The clocks spent on one instruction, when reached through one chain of calls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// The addresses of the calling instructions, outermost first.
    pub callers: Vec<u32>,
    /// The address of the instruction.
    pub address: u32,
    /// Its clocks, with their wait states.
    pub clocks: Clocks,
}

impl Profile {
    /// Every count, in no order. They sum to the clocks for which the processor was not stopped.
    pub fn counts(&self) -> impl Iterator<Item = Count> {
        self.clocks.iter().map(|(&(mut chain, address), &clocks)| {
            let mut callers = vec![0; chain.depth.into()];
            for caller in callers.iter_mut().rev() {
                (chain, *caller) = self.links[chain.last as usize - 1];
            }
            Count { callers, address, clocks }
        })
    }

    /// How often each address was entered by a call or an exception, in no order.
    pub fn calls(&self) -> impl Iterator<Item = (u32, u64)> {
        self.calls.iter().map(|(&address, &count)| (address, count))
    }

    fn step(&mut self, core: &mut Core) {
        let cpu = &core.cpu;
        let (began, address, opcode, stack) = (cpu.clock(), cpu.pc(), cpu.ir, cpu.r[SP]);
        let interrupted = cpu.trace_pending || cpu.interrupt_pending();
        let earlier_exception = cpu.last_exception;
        core.run(began + Clocks(1));

        let cpu = &core.cpu;
        let clocks = cpu.clock() - began;
        if interrupted {
            self.enter(cpu, Chain::default());
            return self.count(cpu.pc(), clocks);
        }
        self.count(address, clocks);
        if cpu.last_exception != earlier_exception {
            self.enter(cpu, Chain::default());
        } else if is_call(opcode) {
            let longer = self.chain_through(address & ADDRESS_BITS);
            self.enter(cpu, longer);
        } else if is_return(opcode) {
            self.chain = self.suspended.remove(&(stack & ADDRESS_BITS)).unwrap_or_default();
        }
    }

    fn count(&mut self, address: u32, clocks: Clocks) {
        let chain = if self.clocks.len() < MOST_COUNTS { self.chain } else { Chain::default() };
        *self.clocks.entry((chain, address & ADDRESS_BITS)).or_default() += clocks;
    }

    fn enter(&mut self, cpu: &Cpu, chain: Chain) {
        self.suspended.insert(cpu.r[SP] & ADDRESS_BITS, self.chain);
        *self.calls.entry(cpu.pc() & ADDRESS_BITS).or_default() += 1;
        self.chain = chain;
    }

    fn chain_through(&mut self, call: u32) -> Chain {
        if self.chain.depth == DEEPEST || self.clocks.len() >= MOST_COUNTS {
            return self.chain;
        }
        *self.chains.entry((self.chain, call)).or_insert_with(|| {
            self.links.push((self.chain, call));
            Chain { last: self.links.len() as u32, depth: self.chain.depth + 1 }
        })
    }
}

/// JSR or BSR.
fn is_call(opcode: u16) -> bool {
    matches!(opcode, 0x4E80..=0x4EBF | 0x6100..=0x61FF)
}

/// RTE, RTS or RTR.
fn is_return(opcode: u16) -> bool {
    matches!(opcode, 0x4E73 | 0x4E75 | 0x4E77)
}

impl Cpu {
    /// As [`run`](Self::run), and with the same result, but counts into `profile` if there is one.
    pub fn run_profiled(
        &mut self,
        ram: &mut [u8],
        bus: &mut dyn Bus,
        until: Clocks,
        profile: Option<&mut Profile>,
    ) {
        let Some(profile) = profile else { return self.run(ram, bus, until) };
        let mut core = Core::new(self.clone(), ram, bus);
        while core.cpu.clock() < until && !core.run_ended {
            if core.cpu.is_idle() { core.run(until) } else { profile.step(&mut core) }
        }
        *self = core.cpu;
    }
}
