//! What the processor's pins say, and what a board may answer.
//!
//! Each call on [`Bus`] is one bus cycle: four clocks, plus the wait states in its answer.
//! A wait state here is one whole clock.

use serde::{Deserialize, Serialize};

use crate::Clocks;

/// The address space named on pins FC2-FC0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FunctionCode {
    /// An operand, in user mode.
    UserData = 1,
    /// An instruction word or PC-relative operand, in user mode.
    UserProgram = 2,
    /// An operand, vector or stack frame, in supervisor mode.
    SupervisorData = 5,
    /// An instruction word, PC-relative operand or reset vector, in supervisor mode.
    SupervisorProgram = 6,
}

/// The halves of the data bus that take part in a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strobes {
    /// UDS alone: the byte at the even address, on bits 15-8.
    Upper,
    /// LDS alone: the byte at the odd address, on bits 7-0.
    Lower,
    /// The whole word.
    Both,
}

impl Strobes {
    /// The data bits that these strobes select.
    pub fn mask(self) -> u16 {
        match self {
            Self::Upper => 0xFF00,
            Self::Lower => 0x00FF,
            Self::Both => 0xFFFF,
        }
    }
}

/// One bus cycle, as the processor begins it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// When the cycle begins.
    pub start: Clocks,
    /// Its address space.
    pub function_code: FunctionCode,
    /// Pins A23-A1: always even, and below 16 MB.
    pub address: u32,
    /// Which bytes of that word are meant.
    pub strobes: Strobes,
}

/// How a board ends a read or a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// DTACK.
    Done {
        /// The word read, of which only the strobed bytes matter. A write ignores it.
        data: u16,
        /// Clocks added to the cycle's four.
        wait_states: u32,
        /// Whether [`Cpu::run`](crate::Cpu::run) should return after this instruction.
        end_run: bool,
    },
    /// BERR. [`Cpu::run`](crate::Cpu::run) returns once the exception has been taken.
    BusError {
        /// Clocks added to the cycle's four.
        wait_states: u32,
    },
}

impl Answer {
    /// The answer of plain memory: at once, and with nothing for the board to attend to.
    pub const fn ready(data: u16) -> Self {
        Self::Done { data, wait_states: 0, end_run: false }
    }
}

/// How a board ends an interrupt acknowledge cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Acknowledge {
    /// DTACK, with a vector number on the data bus.
    Vectored {
        /// The number supplied.
        vector: u8,
        /// Clocks added to the cycle's four.
        wait_states: u32,
    },
    /// VPA: use the level's own vector. The cycle keeps step with the E clock, so it takes
    /// 10 to 19 clocks.
    Autovector,
    /// BERR: take the spurious interrupt vector.
    Spurious {
        /// Clocks added to the cycle's four.
        wait_states: u32,
    },
}

/// Everything outside the processor and its private memory.
pub trait Bus {
    /// Answers a read cycle.
    fn read(&mut self, cycle: Cycle) -> Answer;

    /// Answers a write cycle. A byte is driven on both halves of `data`, as the chip does.
    fn write(&mut self, cycle: Cycle, data: u16) -> Answer;

    /// Answers the acknowledge cycle (function code 7) for an interrupt of `level`.
    /// [`Cpu::run`](crate::Cpu::run) returns before the handler's first instruction, so that the
    /// board can present its new level.
    fn acknowledge(&mut self, _start: Clocks, _level: u8) -> Acknowledge {
        Acknowledge::Autovector
    }

    /// The RESET instruction drives the reset line for 124 clocks from `start`.
    /// [`Cpu::run`](crate::Cpu::run) returns after that instruction.
    fn reset_devices(&mut self, _start: Clocks) {}

    /// A word cycle was abandoned because its address is odd. No device sees a strobe, so this
    /// is only of use to instruments. `data` is what a write would have stored.
    fn address_error(&mut self, _cycle: Cycle, _data: Option<u16>) {}
}
