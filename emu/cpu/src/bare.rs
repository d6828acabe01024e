//! Runs a program with nothing around it but 16 MB of memory without wait states.

use crate::memory::ADDRESS_SPACE_BYTES;
use crate::{Answer, Bus, Clocks, Cpu, Cycle, Exception, Profile, Registers, State};

/// Bytes to load before the program starts. All other memory is zero.
#[derive(Clone, Copy, Debug)]
pub struct Segment<'a> {
    /// Where the first byte goes.
    pub address: u32,
    /// What is loaded.
    pub bytes: &'a [u8],
}

/// How a program stood when it executed STOP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The program's result.
    pub d0: u32,
    /// The time from the start of the first instruction to the end of STOP.
    pub clocks: Clocks,
}

/// Why a program did not reach STOP.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A segment lies beyond the memory.
    #[error("the segment of {length} bytes at ${address:X} does not fit in 16 MB")]
    SegmentOutOfRange {
        /// Where it starts.
        address: u32,
        /// Its length in bytes.
        length: usize,
    },
    /// No instruction can be at the entry point.
    #[error("the entry point ${0:X} is not an even address below 16 MB")]
    BadEntry(u32),
    /// The program took an exception whose vector is zero.
    #[error("{0}, and the program has no handler for it")]
    Unhandled(Exception),
    /// The processor halted.
    #[error("double fault: the processor halted while handling the {0}")]
    DoubleFault(Exception),
    /// The program was still running at the limit.
    #[error("no STOP within {} clocks; the program was at ${pc:06X}", limit.0)]
    ClockLimit {
        /// The limit given.
        limit: Clocks,
        /// The address of the next instruction.
        pc: u32,
    },
}

/// A bus on which nothing answers, for a processor that has only its private memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct EmptyBus;

impl Bus for EmptyBus {
    fn read(&mut self, _: Cycle) -> Answer {
        Answer::BusError { wait_states: 0 }
    }

    fn write(&mut self, cycle: Cycle, _: u16) -> Answer {
        self.read(cycle)
    }
}

/// Loads `segments` and runs from `entry` until STOP, in supervisor mode with interrupts masked
/// and the stack at the top of memory.
pub fn run(segments: &[Segment], entry: u32, limit: Clocks) -> Result<Outcome, Error> {
    run_profiled(segments, entry, limit, None)
}

/// As [`run`], but counts into `profile` if there is one.
pub fn run_profiled(
    segments: &[Segment],
    entry: u32,
    limit: Clocks,
    mut profile: Option<&mut Profile>,
) -> Result<Outcome, Error> {
    let mut ram = load(segments)?;
    let mut cpu = start(&ram, entry)?;
    loop {
        cpu.run_profiled(&mut ram, &mut EmptyBus, limit, profile.as_deref_mut());
        if let Some(exception) = cpu.last_exception.take() {
            if cpu.state() == State::Halted {
                return Err(Error::DoubleFault(exception));
            }
            if ram[exception.vector.address() as usize..][..4] == [0; 4] {
                return Err(Error::Unhandled(exception));
            }
        }
        if cpu.is_idle() {
            return Ok(Outcome { d0: cpu.registers().d[0], clocks: cpu.clock() });
        }
        if cpu.clock() >= limit {
            return Err(Error::ClockLimit { limit, pc: cpu.pc() });
        }
    }
}

fn load(segments: &[Segment]) -> Result<Vec<u8>, Error> {
    let mut ram = vec![0; ADDRESS_SPACE_BYTES];
    for &Segment { address, bytes } in segments {
        ram.get_mut(address as usize..)
            .and_then(|rest| rest.get_mut(..bytes.len()))
            .ok_or(Error::SegmentOutOfRange { address, length: bytes.len() })?
            .copy_from_slice(bytes);
    }
    Ok(ram)
}

fn start(ram: &[u8], entry: u32) -> Result<Cpu, Error> {
    let first = entry as usize;
    if !first.is_multiple_of(2) || first >= ram.len() {
        return Err(Error::BadEntry(entry));
    }
    let mut cpu = Cpu::new();
    cpu.set_registers(&Registers { ssp: ram.len() as u32, pc: entry, ..cpu.registers() });
    let word_at = |address: usize| u16::from_be_bytes([ram[address], ram[address + 1]]);
    cpu.set_prefetch([word_at(first), word_at((first + 2) % ram.len())]);
    Ok(cpu)
}
