//! The microword that all three engines share.
//!
//! A word holds at most one ALU operation, one transfer, one multiplier operation and one step of
//! the sequencer. All read at the start of the cycle and write at its end. A word of zeros does
//! nothing.

mod layout;
mod text;

use layout::{Field, Row, codes, fields};
pub use text::{FieldValue, disassemble, field_table, field_values};

/// One of an engine's registers. Inside the compiler, higher numbers are yet to be allocated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Register(pub(crate) u32);

impl Register {
    pub(crate) const COUNT: u32 = 64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Constant(u16),
    Register(Register),
}

impl Default for Operand {
    fn default() -> Operand {
        Operand::Constant(0)
    }
}

impl Operand {
    pub(crate) fn register(self) -> Option<Register> {
        match self {
            Operand::Register(register) => Some(register),
            Operand::Constant(_) => None,
        }
    }
}

/// A place in the control store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Address(pub(crate) u16);

/// The signs of the ALU's result for which a branch is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Condition(pub(crate) u8);

impl Condition {
    pub(crate) const LESS: Condition = Condition(1);
    pub(crate) const EQUAL: Condition = Condition(2);
    pub(crate) const GREATER: Condition = Condition(4);
    pub(crate) const ALWAYS: Condition = Condition(7);

    #[inline]
    pub(crate) fn holds(self, result: i32) -> bool {
        self.0 & (1 + u8::from(result >= 0) + 2 * u8::from(result > 0)) != 0
    }

    pub(crate) fn negated(self) -> Condition {
        Condition(self.0 ^ 7)
    }

    /// The same comparison with its two sides exchanged.
    pub(crate) fn mirrored(self) -> Condition {
        Condition(self.0 & 2 | self.0 >> 2 | (self.0 & 1) << 2)
    }
}

/// How deep the Am2910 nests calls.
pub(crate) const STACK_DEPTH: usize = 5;
/// The most passes that the Am2910's 12-bit counter gives.
pub(crate) const MOST_REPEATS: u16 = 4096;

codes! {
    /// From `Scaled` on, the MA1024 only.
    AluOp: 5 {
        #[default] None "",
        Pass "{b}",
        Add "{a} + {b}",
        Subtract "{a} - {b}",
        SubtractFrom "{b} - {a}",
        AddLow "{a} + {b}, keep carry",
        AddHigh "{a} + {b} + carry",
        SubtractLow "{a} - {b}, keep borrow",
        SubtractHigh "{a} - {b} - borrow",
        Compare "compare({a}, {b})",
        CompareUnsigned "compare_unsigned({a}, {b})",
        And "{a} & {b}",
        Or "{a} | {b}",
        Xor "{a} ^ {b}",
        AndNot "{a} & ~{b}",
        ShiftLeft "{a} << {b}",
        ShiftRight "{a} >> {b}",
        ShiftRightLogical "{a} >>> {b}",
        Bits "bits({b})",
        Scaled "scaled({b})",
        High "high()",
        Low "low()",
        AccumulatorBits "acc_bits()",
        Reciprocal "recip({b})",
        ReciprocalRoot "rsqrt({b})",
    }
}

codes! {
    /// From `Shade` on, the AGG4 only.
    TransferOp: 5 {
        #[default] None "",
        Load "{y} = ram[{r} + {x}]",
        Store "ram[{r} + {x}] = {y}",
        ReadFrom "read_from({x}, {y})",
        WriteTo "write_to({x}, {y})",
        Read "({x}, {y}) = read()",
        Write "write({x}, {y})",
        Give "give({x}, {y})",
        AwaitBank "await_bank({x})",
        AwaitHandover "await_handover()",
        Owns "{r} = owns({x})",
        Mark "mark({x}, {y})",
        Shade "shade({x})",
        Planes "planes({x})",
        Aim "aim({x}, {y})",
        Fill "fill({x}, {y})",
        Pixel "{r} = pixel({x}, {y})",
        FrameReady "frame_ready()",
        AwaitSwap "await_swap()",
    }
}

codes! {
    /// The MA1024 only.
    MultiplierOp: 3 {
        #[default] None "",
        Multiply "acc = {a} * {b}",
        Add "acc += {a} * {b}",
        Subtract "acc -= {a} * {b}",
        Load "acc = ({a}, {b})",
        LoadLow "acc = (0, {b})",
    }
}

codes! {
    /// The Am2910's instructions that the boards use, and two that stop its clock.
    SequencerOp: 4 {
        #[default] Next "",
        Jump "jump {target} {condition}",
        Call "call {target} {condition}",
        Return "return {condition}",
        JumpIndexed "jump {target} + result",
        Count "count {target} + 1",
        CountResult "count result",
        Repeat "repeat {target}",
        Fault "halt(result)",
        Stop "stop",
    }
}

fields! {
    /// The arithmetic unit, shifter and priority encoder.
    Alu {
        op: AluOp,
        /// Where the result goes: a register, or nowhere
        result: Option<Register>,
        /// A register
        a: Register,
        /// A register or a constant
        b: Operand,
    }
}

fields! {
    /// Local RAM, or the bus port.
    Transfer {
        op: TransferOp,
        /// A register, or none
        r: Option<Register>,
        /// A register or a constant; as a RAM offset, a constant only
        x: Operand,
        /// A register or a constant; a constant as a destination discards
        y: Operand,
    }
}

fields! {
    /// The multiplier and its 32-bit accumulator.
    Multiplier {
        op: MultiplierOp,
        /// A register
        a: Register,
        /// A register or a constant
        b: Operand,
    }
}

fields! {
    /// The choice of the next word.
    Sequencer {
        op: SequencerOp,
        /// Taken if this word's ALU result is negative (1), zero (2), positive (4)
        condition: Condition,
        /// A microword address, or a count
        target: Address,
    }
}

fields! {
    /// What an engine does in one microcycle.
    Microword {
        alu: Alu,
        transfer: Transfer,
        multiplier: Multiplier,
        sequencer: Sequencer,
    }
}

const _: () = assert!(Microword::WIDTH <= u128::BITS);

impl Microword {
    pub(crate) fn encode(self) -> u128 {
        self.pack()
    }

    pub(crate) fn decode(bits: u128) -> Option<Microword> {
        Microword::unpack(bits)
    }

    /// Whether the board has every unit that this word uses.
    pub(crate) fn suits(&self, engine: crate::Engine) -> bool {
        if engine == crate::Engine::Transformer {
            (self.transfer.op as u8) < TransferOp::Shade as u8
        } else {
            self.multiplier.op == MultiplierOp::None && (self.alu.op as u8) < AluOp::Scaled as u8
        }
    }
}

impl AluOp {
    pub(crate) fn reads_a(self) -> bool {
        (AluOp::Add as u8..=AluOp::ShiftRightLogical as u8).contains(&(self as u8))
    }

    pub(crate) fn reads_accumulator(self) -> bool {
        matches!(self, AluOp::Scaled | AluOp::High | AluOp::Low | AluOp::AccumulatorBits)
    }
}

impl MultiplierOp {
    pub(crate) fn reads_a(self) -> bool {
        !matches!(self, MultiplierOp::None | MultiplierOp::LoadLow)
    }
}
