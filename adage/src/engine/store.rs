//! The writable control store and the register file, in the form that runs fastest.

use super::handlers::Handlers;
use crate::bus::{Engine, WORDS_PER_MICROWORD};
use crate::event::Fault;
use crate::microword::{
    AluOp, Condition, Microword, MultiplierOp, Operand, Register, SequencerOp, TransferOp,
};
use crate::timing::Timing;
use serde::{Deserialize, Serialize};

/// Slots past the real registers, so that constants and discarded results need no branch.
const ALWAYS_ZERO: u8 = Register::COUNT as u8;
const DISCARDED: u8 = ALWAYS_ZERO + 1;

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Vec<u16>", into = "Vec<u16>")]
pub(super) struct Registers([u16; 256]);

impl Registers {
    pub(super) fn new() -> Registers {
        Registers([0; 256])
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: u8) -> u16 {
        self.0[usize::from(slot)]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: u8, value: u16) {
        self.0[usize::from(slot)] = value;
    }

    #[inline(always)]
    pub(super) fn value(&self, operand: Port) -> u16 {
        self.get(operand.source) | operand.constant
    }

    pub(super) fn real(&self) -> &[u16] {
        &self.0[..Register::COUNT as usize]
    }
}

impl From<Vec<u16>> for Registers {
    fn from(values: Vec<u16>) -> Registers {
        let mut registers = Registers::new();
        (0..ALWAYS_ZERO).zip(values).for_each(|(slot, value)| registers.set(slot, value));
        registers
    }
}

impl From<Registers> for Vec<u16> {
    fn from(registers: Registers) -> Vec<u16> {
        registers.real().to_vec()
    }
}

/// An operand, ready to be read or written.
#[derive(Clone, Copy)]
pub(super) struct Port {
    pub(super) source: u8,
    pub(super) destination: u8,
    pub(super) constant: u16,
}

impl From<Operand> for Port {
    fn from(operand: Operand) -> Port {
        match operand {
            Operand::Constant(constant) => {
                Port { source: ALWAYS_ZERO, destination: DISCARDED, constant }
            }
            Operand::Register(Register(n)) => {
                Port { source: n as u8, destination: n as u8, constant: 0 }
            }
        }
    }
}

impl From<Option<Register>> for Port {
    fn from(register: Option<Register>) -> Port {
        register.map_or(Operand::Constant(0), Operand::Register).into()
    }
}

/// A microword, decoded when it was written.
#[derive(Clone, Copy)]
pub(super) struct Decoded {
    pub(super) handlers: Handlers,
    pub(super) trap: Option<Trap>,
    pub(super) alu: AluOp,
    pub(super) result: u8,
    pub(super) a: u8,
    pub(super) b: Port,
    pub(super) transfer: TransferOp,
    pub(super) r: Port,
    pub(super) x: Port,
    pub(super) y: Port,
    pub(super) multiplier: MultiplierOp,
    pub(super) multiplicand: u8,
    pub(super) factor: Port,
    pub(super) sequencer: SequencerOp,
    pub(super) condition: Condition,
    pub(super) target: u16,
}

/// Why a word cannot run.
#[derive(Clone, Copy)]
pub(super) enum Trap {
    Meaningless,
    MissingUnit,
}

impl From<Trap> for Fault {
    fn from(trap: Trap) -> Fault {
        match trap {
            Trap::Meaningless => Fault::BadMicroword,
            Trap::MissingUnit => Fault::MissingUnit,
        }
    }
}

impl Decoded {
    /// Decodes the bus words of one microword.
    pub(super) fn new(bus_words: &[u32], engine: Engine, timing: &Timing) -> Decoded {
        debug_assert_eq!(bus_words.len(), WORDS_PER_MICROWORD as usize);
        let bits = bus_words.iter().rev().fold(0, |bits, &word| bits << 32 | u128::from(word));
        let word = Microword::decode(bits);
        let Microword { alu, transfer, multiplier, sequencer } = word.unwrap_or_default();
        let bus_is_slow = timing.bus_cycle_ns > timing.engine(engine).cycle_ns;
        Decoded {
            handlers: (word.filter(|word| word.suits(engine)))
                .map_or(Handlers::PLAIN, |word| Handlers::of(&word, bus_is_slow)),
            trap: match word {
                None => Some(Trap::Meaningless),
                Some(word) => (!word.suits(engine)).then_some(Trap::MissingUnit),
            },
            alu: alu.op,
            result: Port::from(alu.result).destination,
            a: alu.a.0 as u8,
            b: alu.b.into(),
            transfer: transfer.op,
            r: transfer.r.into(),
            x: transfer.x.into(),
            y: transfer.y.into(),
            multiplier: multiplier.op,
            multiplicand: multiplier.a.0 as u8,
            factor: multiplier.b.into(),
            sequencer: sequencer.op,
            condition: sequencer.condition,
            target: sequencer.target.0,
        }
    }
}
