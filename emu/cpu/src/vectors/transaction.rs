//! Bus cycles as the cases list them, and a bus that records them.

use std::collections::BTreeMap;
use std::fmt;

use crate::memory::CYCLE_CLOCKS;
use crate::{Answer, Bus, Clocks, Cycle, Strobes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Read,
    Write,
    MisalignedRead,
    MisalignedWrite,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Transaction {
    pub(super) kind: Kind,
    pub(super) start: Clocks,
    pub(super) length: Clocks,
    pub(super) function_code: u32,
    pub(super) address: u32,
    pub(super) strobes: Strobes,
    /// The half without a strobe is zero.
    pub(super) data: u16,
}

impl fmt::Display for Transaction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, start, length, function_code, address, strobes, data } = self;
        write!(out, "{kind:?} of ${data:04X} at ${address:06X} ({strobes:?}, ")?;
        write!(out, "FC {function_code}, clocks {}-{})", start.0, start.0 + length.0)
    }
}

/// Memory that notes every cycle. Words not listed are zero.
pub(super) struct Recorder {
    pub(super) memory: BTreeMap<u32, u16>,
    pub(super) transactions: Vec<Transaction>,
}

impl Recorder {
    pub(super) fn word(&self, address: u32) -> u16 {
        self.memory.get(&address).copied().unwrap_or(0)
    }

    fn note(&mut self, kind: Kind, cycle: Cycle, data: u16) {
        self.transactions.push(Transaction {
            kind,
            start: cycle.start,
            length: Clocks(CYCLE_CLOCKS),
            function_code: cycle.function_code as u32,
            address: cycle.address,
            strobes: cycle.strobes,
            data: data & cycle.strobes.mask(),
        });
    }
}

impl Bus for Recorder {
    fn read(&mut self, cycle: Cycle) -> Answer {
        let data = self.word(cycle.address);
        self.note(Kind::Read, cycle, data);
        Answer::ready(data)
    }

    fn write(&mut self, cycle: Cycle, data: u16) -> Answer {
        let mask = cycle.strobes.mask();
        self.memory.insert(cycle.address, self.word(cycle.address) & !mask | data & mask);
        self.note(Kind::Write, cycle, data);
        Answer::ready(0)
    }

    fn address_error(&mut self, cycle: Cycle, data: Option<u16>) {
        match data {
            Some(data) => self.note(Kind::MisalignedWrite, cycle, data),
            None => self.note(Kind::MisalignedRead, cycle, 0),
        }
    }
}
