//! Holds the core to the SingleStepTests/m68000 cases, each of which records one instruction.
//!
//! A case runs twice. With all memory behind the bus, it is checked on registers, prefetch, memory,
//! clocks, and each cycle's kind, time, function code, address, strobes and data. In private
//! memory, where there are no cycles to watch, it is checked on the rest. A read abandoned for
//! an address error moves no data, so it has none to check.

mod file;
mod transaction;

use std::fmt;

pub use file::FormatError;
use file::{Case, Snapshot};
use transaction::{Recorder, Transaction};

use crate::bare::EmptyBus;
use crate::memory::ADDRESS_SPACE_BYTES;
use crate::{Bus, Cpu, Registers, State};

/// The words in the queue put the next fetch this far beyond the next instruction.
const PREFETCHED_BYTES: u32 = 4;

/// The result of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// How many cases it holds.
    pub total: usize,
    /// Those that failed, in order.
    pub failures: Vec<Failure>,
}

impl Report {
    /// How many cases passed.
    pub fn passed(&self) -> usize {
        self.total - self.failures.len()
    }
}

/// A case on which the core differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The case's name.
    pub case: String,
    /// The first difference found.
    pub difference: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.case.escape_debug(), self.difference)
    }
}

/// Runs every case in the contents of one `.json.bin` file.
pub fn check(bytes: &[u8]) -> Result<Report, FormatError> {
    let cases = file::parse(bytes)?;
    let mut ram = vec![0; ADDRESS_SPACE_BYTES];
    let failures = cases.iter().filter_map(|case| {
        let outcome = check_on_bus(case).and_then(|()| check_in_private_memory(case, &mut ram));
        outcome.err().map(|difference| Failure { case: case.name.clone(), difference })
    });
    Ok(Report { total: cases.len(), failures: failures.collect() })
}

fn check_on_bus(case: &Case) -> Result<(), String> {
    let memory = case.before.memory.iter().copied().collect();
    let mut bus = Recorder { memory, transactions: Vec::new() };
    let cpu = execute(&case.before, &mut [], &mut bus);
    compare_transactions(&bus.transactions, &case.transactions)?;
    compare_state(&cpu, |address| bus.word(address), case)
}

/// Leaves `ram` clear for the next case.
fn check_in_private_memory(case: &Case, ram: &mut [u8]) -> Result<(), String> {
    for &(address, word) in &case.before.memory {
        ram.as_chunks_mut().0[address as usize / 2] = word.to_be_bytes();
    }
    let cpu = execute(&case.before, ram, &mut EmptyBus);
    let words = ram.as_chunks_mut().0;
    let outcome = compare_state(&cpu, |at| u16::from_be_bytes(words[at as usize / 2]), case);

    // The run on the bus has shown these to be the core's own addresses, so they are in range.
    let touched = case.transactions.iter().map(|transaction| transaction.address);
    for address in case.before.memory.iter().map(|&(address, _)| address).chain(touched) {
        words[address as usize / 2] = [0; 2];
    }
    outcome.map_err(|difference| format!("in private memory, {difference}"))
}

fn execute(before: &Snapshot, ram: &mut [u8], bus: &mut dyn Bus) -> Cpu {
    let mut cpu = Cpu::new();
    let pc = before.registers.pc.wrapping_sub(PREFETCHED_BYTES);
    cpu.set_registers(&Registers { pc, ..before.registers });
    cpu.set_prefetch(before.prefetch);
    cpu.step(ram, bus);
    cpu
}

fn compare_transactions(made: &[Transaction], expected: &[Transaction]) -> Result<(), String> {
    let count = made.len().max(expected.len());
    let Some(index) = (0..count).find(|&index| made.get(index) != expected.get(index)) else {
        return Ok(());
    };
    let [made, expected] = [made, expected]
        .map(|list| list.get(index).map_or("nothing".to_owned(), Transaction::to_string));
    Err(format!("bus cycle {} is {made}, expected {expected}", index + 1))
}

fn compare_state(cpu: &Cpu, word_at: impl Fn(u32) -> u16, case: &Case) -> Result<(), String> {
    let (found, expected) = (cpu.registers(), &case.after.registers);
    for (n, (&found, &expected)) in found.d.iter().zip(&expected.d).enumerate() {
        compare(format_args!("D{n}"), found, expected)?;
    }
    for (n, (&found, &expected)) in found.a.iter().zip(&expected.a).enumerate() {
        compare(format_args!("A{n}"), found, expected)?;
    }
    compare("USP", found.usp, expected.usp)?;
    compare("SSP", found.ssp, expected.ssp)?;
    compare("SR", found.sr, expected.sr)?;
    // STOP uses up the queue without refilling it.
    let prefetched = if cpu.state() == State::Stopped { 0 } else { PREFETCHED_BYTES };
    compare("PC", found.pc.wrapping_add(prefetched), expected.pc)?;
    compare("the next opcode", cpu.prefetch()[0], case.after.prefetch[0])?;
    compare("the prefetched word", cpu.prefetch()[1], case.after.prefetch[1])?;
    for &(address, word) in &case.after.memory {
        compare(format_args!("the word at ${address:06X}"), word_at(address), word)?;
    }
    if cpu.clock() != case.clocks {
        return Err(format!("it took {} clocks, expected {}", cpu.clock().0, case.clocks.0));
    }
    Ok(())
}

fn compare<T: PartialEq + fmt::UpperHex>(
    what: impl fmt::Display,
    found: T,
    expected: T,
) -> Result<(), String> {
    if found == expected {
        return Ok(());
    }
    Err(format!("{what} is ${found:X}, expected ${expected:X}"))
}
