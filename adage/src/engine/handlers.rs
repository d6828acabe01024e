//! Chooses a microword's handlers, from its fields alone.

use super::threaded::{Handler, decline, fill, transfer_first, whole};
use crate::microword::{AluOp, Microword, MultiplierOp, SequencerOp, TransferOp};

#[derive(Clone, Copy)]
pub(super) struct Handlers {
    pub(super) first: Handler,
    /// All but the transfer, for when `first` does only that.
    pub(super) rest: Handler,
}

impl Handlers {
    /// Leaves the word to the plain interpreter.
    pub(super) const PLAIN: Handlers = Handlers { first: decline, rest: decline };

    /// `bus_is_slow` if a bus cycle outlasts a microcycle, and so stretches any word that takes one.
    pub(super) fn of(word: &Microword, bus_is_slow: bool) -> Handlers {
        use TransferOp::{Aim, Fill, Load, Read, ReadFrom, Shade, Store, Write, WriteTo};
        let rest = with_transfer::<{ TransferOp::None as usize }>(word);
        let first = match word.transfer.op {
            Read | Write | Shade | Fill if bus_is_slow => decline,
            TransferOp::None => rest,
            Load => with_transfer::<{ Load as usize }>(word),
            Store => with_transfer::<{ Store as usize }>(word),
            Read => with_transfer::<{ Read as usize }>(word),
            Write => with_transfer::<{ Write as usize }>(word),
            Aim => with_transfer::<{ Aim as usize }>(word),
            ReadFrom => transfer_first::<{ ReadFrom as usize }>,
            WriteTo => transfer_first::<{ WriteTo as usize }>,
            Shade => transfer_first::<{ Shade as usize }>,
            Fill => fill,
            _ => decline,
        };
        Handlers { first, rest }
    }
}

fn with_transfer<const TRANSFER: usize>(word: &Microword) -> Handler {
    macro_rules! by_alu {
        ($($op:ident)*) => {
            match word.alu.op {
                $(AluOp::$op => with_alu::<TRANSFER, { AluOp::$op as usize }>(word),)*
            }
        };
    }
    by_alu! {
        None Pass Add Subtract SubtractFrom AddLow AddHigh SubtractLow SubtractHigh Compare
        CompareUnsigned And Or Xor AndNot ShiftLeft ShiftRight ShiftRightLogical Bits Scaled High
        Low AccumulatorBits Reciprocal ReciprocalRoot
    }
}

fn with_alu<const TRANSFER: usize, const ALU: usize>(word: &Microword) -> Handler {
    match (word.multiplier.op != MultiplierOp::None, word.sequencer.op != SequencerOp::Next) {
        (false, false) => whole::<TRANSFER, ALU, false, false>,
        (false, true) => whole::<TRANSFER, ALU, false, true>,
        (true, false) => whole::<TRANSFER, ALU, true, false>,
        (true, true) => whole::<TRANSFER, ALU, true, true>,
    }
}
