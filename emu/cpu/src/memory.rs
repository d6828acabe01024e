//! Bus cycles. Private memory is reached directly; everything else takes the cold path to the
//! board, which is also where address errors are found.

use crate::cpu::SP;
use crate::execution::{Abort, Core, Step};
use crate::size::{Long, Size, Word};
use crate::{Answer, Clocks, Cycle, FunctionCode, Strobes, Vector};

/// What 24 address lines reach.
pub(crate) const ADDRESS_SPACE_BYTES: usize = 1 << 24;
/// The length of a bus cycle without wait states.
pub(crate) const CYCLE_CLOCKS: u64 = 4;
/// An address error starts its exception this much later than a bus error does.
const ADDRESS_ERROR_CLOCKS: u64 = 4;

#[derive(Clone, Copy)]
pub(crate) enum Space {
    Data,
    Program,
}

/// What the frame of a bus or address error says about its cause.
#[derive(Clone, Copy)]
pub(crate) struct FailedCycle {
    pub(crate) vector: Vector,
    pub(crate) address: u32,
    pub(crate) function_code: FunctionCode,
    pub(crate) is_read: bool,
    /// The processor was taking a trace, an interrupt or a refused instruction's exception.
    pub(crate) outside_instruction: bool,
}

impl FailedCycle {
    pub(crate) const NONE: Self = Self {
        vector: Vector::BUS_ERROR,
        address: 0,
        function_code: FunctionCode::SupervisorData,
        is_read: true,
        outside_instruction: false,
    };
}

#[inline(always)]
fn on_pins(address: u32) -> usize {
    address as usize & (ADDRESS_SPACE_BYTES - 1)
}

fn byte_strobe(address: u32) -> Strobes {
    if address & 1 == 0 { Strobes::Upper } else { Strobes::Lower }
}

impl Core<'_> {
    /// Reads an operand; of a long word, the high half first.
    #[inline(always)]
    pub(crate) fn read<S: Size>(&mut self, address: u32, space: Space) -> Step<u32> {
        let value = match self.read_ram::<S>(address) {
            Some(value) => value,
            None => self.read_from_board::<S>(address, space)?,
        };
        Ok(value)
    }

    /// Writes an operand; of a long word, the high half first.
    #[inline(always)]
    pub(crate) fn write<S: Size>(&mut self, address: u32, value: u32) -> Step {
        if self.write_ram::<S>(address, value) {
            return Ok(());
        }
        self.write_to_board::<S>(address, value)
    }

    /// Writes an operand; of a long word, the low half first.
    #[inline(always)]
    pub(crate) fn write_descending<S: Size>(&mut self, address: u32, value: u32) -> Step {
        if self.write_ram::<S>(address, value) {
            Ok(())
        } else if S::IS_LONG {
            self.write_halves([(address.wrapping_add(2), value), (address, value >> 16)])
        } else {
            self.write_to_board::<S>(address, value)
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, value: u32) -> Step {
        self.cpu.r[SP] = self.cpu.r[SP].wrapping_sub(4);
        self.write::<Long>(self.cpu.r[SP], value)
    }

    #[inline(always)]
    pub(crate) fn pop<S: Size>(&mut self) -> Step<u32> {
        let value = self.read::<S>(self.cpu.r[SP], Space::Data)?;
        self.cpu.r[SP] = self.cpu.r[SP].wrapping_add(S::BYTES);
        Ok(value)
    }

    /// If the operand is aligned and wholly in private memory, spends its cycles and gives its bytes.
    #[inline(always)]
    fn access_ram<S: Size>(&mut self, address: u32) -> Option<&mut [u8]> {
        if !S::IS_BYTE && address & 1 != 0 {
            return None;
        }
        let start = on_pins(address);
        let bytes = self.ram.get_mut(start..start + S::BYTES as usize)?;
        let clocks = self.ram_cycle_clocks << u32::from(S::IS_LONG);
        self.cpu.clock = self.cpu.clock.wrapping_add(clocks);
        Some(bytes)
    }

    #[inline(always)]
    pub(crate) fn read_ram<S: Size>(&mut self, address: u32) -> Option<u32> {
        let bytes = self.access_ram::<S>(address)?;
        Some(match *bytes {
            [a, b, c, d] => u32::from_be_bytes([a, b, c, d]),
            [a, b] => u16::from_be_bytes([a, b]).into(),
            _ => bytes[0].into(),
        })
    }

    #[inline(always)]
    fn write_ram<S: Size>(&mut self, address: u32, value: u32) -> bool {
        let Some(bytes) = self.access_ram::<S>(address) else { return false };
        match bytes {
            [a, b, c, d] => [*a, *b, *c, *d] = value.to_be_bytes(),
            [a, b] => [*a, *b] = (value as u16).to_be_bytes(),
            _ => bytes[0] = value as u8,
        }
        true
    }

    #[cold]
    #[inline(never)]
    fn read_from_board<S: Size>(&mut self, address: u32, space: Space) -> Step<u32> {
        if S::IS_LONG {
            // One half may still be in private memory.
            let high = self.read::<Word>(address, space)?;
            let low = self.read::<Word>(address.wrapping_add(2), space)?;
            return Ok(high << 16 | low);
        }
        let strobes = if S::IS_BYTE { byte_strobe(address) } else { Strobes::Both };
        let word = self.board_cycle(address, space, strobes, None)?;
        Ok(u32::from(if strobes == Strobes::Upper { word >> 8 } else { word & strobes.mask() }))
    }

    #[cold]
    #[inline(never)]
    fn write_to_board<S: Size>(&mut self, address: u32, value: u32) -> Step {
        if S::IS_LONG {
            return self.write_halves([(address, value >> 16), (address.wrapping_add(2), value)]);
        }
        let (strobes, data) = if S::IS_BYTE {
            (byte_strobe(address), u16::from_be_bytes([value as u8; 2]))
        } else {
            (Strobes::Both, value as u16)
        };
        self.board_cycle(address, Space::Data, strobes, Some(data)).map(drop)
    }

    #[cold]
    #[inline(never)]
    fn write_halves(&mut self, halves: [(u32, u32); 2]) -> Step {
        halves.into_iter().try_for_each(|(at, half)| self.write::<Word>(at, half))
    }

    fn board_cycle(
        &mut self,
        address: u32,
        space: Space,
        strobes: Strobes,
        written: Option<u16>,
    ) -> Step<u16> {
        let cycle = Cycle {
            start: Clocks(self.cpu.clock),
            function_code: self.function_code(space),
            address: on_pins(address & !1) as u32,
            strobes,
        };
        self.spend(CYCLE_CLOCKS);
        let vector = if strobes == Strobes::Both && address & 1 != 0 {
            self.bus.address_error(cycle, written);
            self.spend(ADDRESS_ERROR_CLOCKS);
            Vector::ADDRESS_ERROR
        } else {
            let answer = match written {
                Some(data) => self.bus.write(cycle, data),
                None => self.bus.read(cycle),
            };
            match self.accept(answer) {
                Some(data) => return Ok(data),
                None => Vector::BUS_ERROR,
            }
        };
        self.failed_cycle = FailedCycle {
            vector,
            address,
            function_code: cycle.function_code,
            is_read: written.is_none(),
            outside_instruction: false,
        };
        Err(Abort { pc_offset: 0 })
    }

    /// Waits for the board's answer, and gives its data unless it is a bus error.
    fn accept(&mut self, answer: Answer) -> Option<u16> {
        let (data, wait_states, end_run) = match answer {
            Answer::Done { data, wait_states, end_run } => (Some(data), wait_states, end_run),
            Answer::BusError { wait_states } => (None, wait_states, true),
        };
        self.spend(wait_states.into());
        if end_run {
            self.end_run();
        }
        data
    }

    fn function_code(&self, space: Space) -> FunctionCode {
        match (self.cpu.status.supervisor, space) {
            (false, Space::Data) => FunctionCode::UserData,
            (false, Space::Program) => FunctionCode::UserProgram,
            (true, Space::Data) => FunctionCode::SupervisorData,
            (true, Space::Program) => FunctionCode::SupervisorProgram,
        }
    }
}
