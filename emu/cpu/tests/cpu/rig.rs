//! A processor on a board whose every cycle can be watched, delayed or failed.

use std::ops::Range;

use simnet83_cpu::{Acknowledge, Answer, Bus, Clocks, Cpu, Cycle, Registers, Vector};

pub(crate) const PROGRAM: u32 = 0x1000;
pub(crate) const USER_STACK: u32 = 0x6000;
pub(crate) const STACK: u32 = 0x8000;
/// Cycles from here up end in a bus error.
pub(crate) const UNMAPPED: u32 = 0x1_0000;

pub(crate) const NOP: u16 = 0x4E71;
pub(crate) const STOP: u16 = 0x4E72;
pub(crate) const RTE: u16 = 0x4E73;

/// Every vector has a handler of its own, which begins with NOPs.
pub(crate) fn handler(vector: Vector) -> u32 {
    0x2000 + 0x10 * u32::from(vector.0)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Read(u32),
    Write(u32),
    Acknowledge(u8),
    Reset,
}

pub(crate) struct Board {
    words: Vec<u16>,
    pub(crate) log: Vec<(u64, Event)>,
    pub(crate) cycles: Vec<Cycle>,
    pub(crate) wait_states: u32,
    pub(crate) ends_run: Range<u32>,
    pub(crate) acknowledge: Acknowledge,
}

impl Board {
    pub(crate) fn store(&mut self, address: u32, words: &[u16]) {
        self.words[address as usize / 2..][..words.len()].copy_from_slice(words);
    }

    pub(crate) fn store_long(&mut self, address: u32, long: u32) {
        self.store(address, &[(long >> 16) as u16, long as u16]);
    }

    fn answer(&mut self, cycle: Cycle, event: Event) -> Answer {
        self.log.push((cycle.start.0, event));
        self.cycles.push(cycle);
        let (wait_states, end_run) = (self.wait_states, self.ends_run.contains(&cycle.address));
        match self.words.get(cycle.address as usize / 2) {
            Some(&data) => Answer::Done { data, wait_states, end_run },
            None => Answer::BusError { wait_states },
        }
    }
}

impl Bus for Board {
    fn read(&mut self, cycle: Cycle) -> Answer {
        self.answer(cycle, Event::Read(cycle.address))
    }

    fn write(&mut self, cycle: Cycle, data: u16) -> Answer {
        if let Some(word) = self.words.get_mut(cycle.address as usize / 2) {
            *word = *word & !cycle.strobes.mask() | data & cycle.strobes.mask();
        }
        self.answer(cycle, Event::Write(cycle.address))
    }

    fn acknowledge(&mut self, start: Clocks, level: u8) -> Acknowledge {
        self.log.push((start.0, Event::Acknowledge(level)));
        self.acknowledge
    }

    fn reset_devices(&mut self, start: Clocks) {
        self.log.push((start.0, Event::Reset));
    }
}

pub(crate) struct Rig {
    pub(crate) cpu: Cpu,
    pub(crate) board: Board,
}

impl Rig {
    /// Ready to run `program` at clock 0, with the status register `sr`.
    pub(crate) fn new(sr: u16, program: &[u16]) -> Self {
        let mut board = Board {
            words: vec![NOP; UNMAPPED as usize / 2],
            log: Vec::new(),
            cycles: Vec::new(),
            wait_states: 0,
            ends_run: 0..0,
            acknowledge: Acknowledge::Vectored { vector: 64, wait_states: 0 },
        };
        for vector in (2..=255).map(Vector) {
            board.store_long(vector.address(), handler(vector));
        }
        board.store_long(0, STACK);
        board.store_long(4, PROGRAM);
        board.store(PROGRAM, program);

        let mut cpu = Cpu::new();
        let (usp, ssp, pc) = (USER_STACK, STACK, PROGRAM);
        cpu.set_registers(&Registers { usp, ssp, sr, pc, ..Registers::default() });
        cpu.set_prefetch([program[0], program.get(1).copied().unwrap_or(NOP)]);
        Self { cpu, board }
    }

    pub(crate) fn with(mut self, change: impl FnOnce(&mut Registers)) -> Self {
        let mut registers = self.cpu.registers();
        change(&mut registers);
        self.cpu.set_registers(&registers);
        self
    }

    /// Steps, and gives the clocks, reads and writes used. An acknowledge counts as a read.
    pub(crate) fn step(&mut self) -> (u64, usize, usize) {
        self.measure(|cpu, board| cpu.step(&mut [], board))
    }

    pub(crate) fn reset(&mut self) -> (u64, usize, usize) {
        self.measure(|cpu, board| cpu.reset(&mut [], board))
    }

    pub(crate) fn run(&mut self, until: u64) {
        self.cpu.run(&mut [], &mut self.board, Clocks(until));
    }

    /// The words on the supervisor stack, from the top.
    pub(crate) fn stack(&self) -> &[u16] {
        &self.board.words[self.cpu.registers().ssp as usize / 2..STACK as usize / 2]
    }

    fn measure(&mut self, act: impl FnOnce(&mut Cpu, &mut Board)) -> (u64, usize, usize) {
        let start = self.cpu.clock();
        self.board.log.clear();
        act(&mut self.cpu, &mut self.board);
        let events = || self.board.log.iter().map(|&(_, event)| event);
        let reads = events().filter(|e| matches!(e, Event::Read(_) | Event::Acknowledge(_)));
        let writes = events().filter(|e| matches!(e, Event::Write(_)));
        ((self.cpu.clock() - start).0, reads.count(), writes.count())
    }
}

/// The three words that most exceptions stack.
pub(crate) fn frame(sr: u16, pc: u32) -> [u16; 3] {
    [sr, (pc >> 16) as u16, pc as u16]
}
