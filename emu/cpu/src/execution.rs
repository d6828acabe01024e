//! The loop that runs instructions, and what it decides between them.

use crate::cpu::SP;
use crate::decode::{self, Table};
use crate::memory::{ADDRESS_SPACE_BYTES, CYCLE_CLOCKS, FailedCycle};
use crate::opcode::Opcode;
use crate::size::Size;
use crate::{Bus, Clocks, Cpu, State};

/// An instruction cut short by a bus or address error, which [`Core::failed_cycle`] describes.
#[derive(Clone, Copy)]
pub(crate) struct Abort {
    /// The chip updates its program counter at its own points in each instruction, and stacks it
    /// as it stands. This is how far that value is from the address of the word fetched last.
    pub(crate) pc_offset: i32,
}

impl Abort {
    #[inline(always)]
    pub(crate) fn with_pc_offset(pc_offset: i32) -> impl Fn(Self) -> Self {
        move |_| Self { pc_offset }
    }
}

/// The result of anything that uses the bus.
pub(crate) type Step<T = ()> = Result<T, Abort>;

/// A processor joined to its memory and bus for the length of one call. It holds the state by
/// value, so that a handler reaches everything through one pointer.
pub(crate) struct Core<'a> {
    pub(crate) cpu: Cpu,
    pub(crate) ram: &'a mut [u8],
    pub(crate) bus: &'a mut dyn Bus,
    pub(crate) ram_cycle_clocks: u64,
    /// The instruction being executed.
    pub(crate) opcode: Opcode,
    pub(crate) failed_cycle: FailedCycle,
    /// The only thing checked between plain instructions. Whatever needs attention zeroes it.
    deadline: u64,
    pub(crate) run_ended: bool,
}

impl<'a> Core<'a> {
    pub(crate) fn new(cpu: Cpu, ram: &'a mut [u8], bus: &'a mut dyn Bus) -> Self {
        let whole_words = ram.len().min(ADDRESS_SPACE_BYTES) & !1;
        Self {
            ram: &mut ram[..whole_words],
            bus,
            ram_cycle_clocks: CYCLE_CLOCKS + u64::from(cpu.ram_wait_states),
            opcode: Opcode(cpu.ir),
            failed_cycle: FailedCycle::NONE,
            deadline: 0,
            run_ended: false,
            cpu,
        }
    }

    pub(crate) fn run(&mut self, Clocks(until): Clocks) {
        while self.cpu.clock < until && !self.run_ended {
            // Set here too so that a frame never depends on where a run began.
            self.opcode = Opcode(self.cpu.ir);
            let step = if self.cpu.is_idle() {
                self.cpu.stopped_clocks =
                    self.cpu.stopped_clocks.wrapping_add(until - self.cpu.clock);
                self.cpu.clock = until;
                Ok(())
            } else if self.cpu.trace_pending {
                self.take_trace()
            } else if self.cpu.interrupt_pending() {
                self.take_interrupt()
            } else {
                self.cpu.trace_pending = self.cpu.status.trace;
                self.deadline = if self.cpu.status.trace { 0 } else { until };
                self.execute_until_deadline(decode::table())
            };
            if let Err(abort) = step {
                self.take_bus_or_address_error(abort);
            }
        }
    }

    fn execute_until_deadline(&mut self, table: &Table) -> Step {
        loop {
            let opcode = Opcode(self.cpu.ir);
            self.opcode = opcode;
            self.cpu.instruction_address = self.cpu.pc();
            table[usize::from(opcode.0)](self, opcode)?;
            if self.cpu.clock >= self.deadline {
                return Ok(());
            }
        }
    }

    /// Makes `run` return after this instruction.
    pub(crate) fn end_run(&mut self) {
        self.run_ended = true;
        self.deadline = 0;
    }

    pub(crate) fn enter_state(&mut self, state: State) {
        self.cpu.state = state;
        self.end_run();
    }

    #[inline(always)]
    pub(crate) fn spend(&mut self, clocks: u64) {
        self.cpu.clock = self.cpu.clock.wrapping_add(clocks);
    }

    /// Loads the status register, changing stacks if the mode changes.
    pub(crate) fn set_status(&mut self, word: u16) {
        let was_supervisor = self.cpu.status.supervisor;
        self.cpu.status.set_word(word);
        if self.cpu.status.supervisor != was_supervisor {
            std::mem::swap(&mut self.cpu.r[SP], &mut self.cpu.inactive_sp);
        }
        // Tracing may have begun, or a waiting interrupt been unmasked.
        self.deadline = 0;
    }

    /// Replaces the low byte, low word or whole of a data register.
    #[inline(always)]
    pub(crate) fn set_data<S: Size>(&mut self, register: usize, value: u32) {
        self.cpu.r[register] = self.cpu.r[register] & !S::MASK | value & S::MASK;
    }
}
