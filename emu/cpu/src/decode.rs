//! The table that gives each of the 65,536 opcodes its handler, built on first use.
//!
//! The macros turn a field of the opcode into a generic argument. The mode classes are those of the
//! programmer's reference manual; a mode outside its instruction's class is illegal.

use std::sync::LazyLock;

use crate::addressing::*;
use crate::alu::{
    And, Binary, Clear, Compare, DecimalSum, Eor, ExtendedSum, MINUS, Negate, Not, Or, PLUS, Sign,
    Sum,
};
use crate::cpu::A0;
use crate::execution::{Core, Step};
use crate::instructions::bits::BitAction;
use crate::instructions::shifts::ShiftKind;
use crate::instructions::{arithmetic, bits, flow, moves, multiple, products, shifts, system};
use crate::opcode::Opcode;
use crate::size::{Byte, Long, Size, Word};

type Handler = fn(&mut Core, Opcode) -> Step;
pub(crate) type Table = [Handler; 1 << 16];

pub(crate) fn table() -> &'static Table {
    static TABLE: LazyLock<Box<Table>> = LazyLock::new(|| {
        let handlers: Box<[Handler]> =
            (0..=u16::MAX).map(|word| decode(word).unwrap_or(system::illegal)).collect();
        handlers.try_into().expect("one handler for each opcode")
    });
    &TABLE
}

/// Evaluates `$body` with the constant `$name` equal to `$value`, if that is one of those listed.
macro_rules! with_constant {
    ($name:ident = $value:expr, [$($choice:tt)*], $body:expr) => {
        match $value {
            $($choice => {
                const $name: u8 = $choice;
                $body
            })*
            _ => None,
        }
    };
}

/// The handler for the opcode's effective address, if its mode `$m` is in the class.
macro_rules! by_mode {
    ($word:expr, [$($modes:tt)*], $m:ident => $handler:expr) => {
        with_constant!($m = mode_of($word >> 3, $word), [$($modes)*], Some($handler as Handler))
    };
    ($word:expr, control_alterable $(+ $more:ident)*, $($rest:tt)*) => {
        by_mode!($word, [INDIRECT DISPLACED INDEXED ABSOLUTE_SHORT ABSOLUTE_LONG $($more)*], $($rest)*)
    };
    ($word:expr, control $(+ $more:ident)*, $($rest:tt)*) => {
        by_mode!($word, control_alterable + PC_DISPLACED + PC_INDEXED $(+ $more)*, $($rest)*)
    };
    ($word:expr, memory_alterable $(+ $more:ident)*, $($rest:tt)*) => {
        by_mode!($word, control_alterable + POSTINCREMENT + PREDECREMENT $(+ $more)*, $($rest)*)
    };
    ($word:expr, data_alterable $(+ $more:ident)*, $($rest:tt)*) => {
        by_mode!($word, memory_alterable + DATA_REGISTER $(+ $more)*, $($rest)*)
    };
    ($word:expr, data $(+ $more:ident)*, $($rest:tt)*) => {
        by_mode!($word, data_alterable + PC_DISPLACED + PC_INDEXED + IMMEDIATE $(+ $more)*, $($rest)*)
    };
    ($word:expr, any, $($rest:tt)*) => {
        by_mode!($word, data + ADDRESS_REGISTER, $($rest)*)
    };
}

/// Evaluates `$body` with the type `$s` named by bits 7-6.
macro_rules! by_size {
    ($word:expr, $s:ident => $body:expr) => {
        by_size!($word, $s => $body, 0 Byte, 1 Word, 2 Long)
    };
    ($word:expr, $s:ident => $body:expr, $($field:literal $size:ty),*) => {
        match size_field($word) {
            $($field => {
                type $s = $size;
                $body
            })*
            _ => None,
        }
    };
}

macro_rules! by_condition {
    ($word:expr, $c:ident => $handler:expr) => {
        with_constant!(
            $c = Opcode($word).condition(),
            [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15],
            Some($handler as Handler)
        )
    };
}

fn size_field(word: u16) -> u16 {
    word >> 6 & 3
}

fn operation_field(word: u16) -> u16 {
    word >> 6 & 7
}

fn mode_field(word: u16) -> Mode {
    (word >> 3 & 7) as Mode
}

fn is_byte_of_address_register(word: u16) -> bool {
    size_field(word) == 0 && mode_field(word) == ADDRESS_REGISTER
}

fn decode(word: u16) -> Option<Handler> {
    match word >> 12 {
        0x0 => immediates_and_bits(word),
        0x1 => move_value::<Byte>(word),
        0x2 => move_value::<Long>(word),
        0x3 => move_value::<Word>(word),
        0x4 => miscellaneous(word),
        0x5 => quick_and_conditional(word),
        0x6 if word & 0xFF == 0 => branch::<Word>(word),
        0x6 => branch::<Byte>(word),
        0x7 if word & 0x100 == 0 => Some(moves::move_quick),
        0x8 => or_and_divide(word),
        0x9 => sum::<MINUS>(word),
        0xB => compare_and_eor(word),
        0xC => and_and_multiply(word),
        0xD => sum::<PLUS>(word),
        0xE => shift(word),
        _ => None,
    }
}

fn immediates_and_bits(word: u16) -> Option<Handler> {
    match word >> 8 {
        0x0 => logic_immediate::<Or>(word),
        0x2 => logic_immediate::<And>(word),
        0x4 => immediate::<Sum<MINUS>>(word),
        0x6 => immediate::<Sum<PLUS>>(word),
        0xA => logic_immediate::<Eor>(word),
        0xC => immediate::<Compare>(word),
        0xE => None,
        0x8 if mode_of(word >> 3, word) == IMMEDIATE => None,
        0x8 => bit(word),
        _ if mode_field(word) == ADDRESS_REGISTER => Some(match size_field(word) {
            0 => multiple::load_peripheral::<Word>,
            1 => multiple::load_peripheral::<Long>,
            2 => multiple::store_peripheral::<Word>,
            _ => multiple::store_peripheral::<Long>,
        }),
        _ => bit(word),
    }
}

fn logic_immediate<Op: Binary>(word: u16) -> Option<Handler> {
    match word & 0xFF {
        0x3C => Some(system::logic_on_status::<Op, Byte>),
        0x7C => Some(system::logic_on_status::<Op, Word>),
        _ => immediate::<Op>(word),
    }
}

fn immediate<Op: Binary>(word: u16) -> Option<Handler> {
    by_size!(word, S => by_mode!(word, data_alterable, M => arithmetic::immediate::<Op, S, M>))
}

fn bit(word: u16) -> Option<Handler> {
    use bits::{CHANGE, CLEAR, SET, TEST};
    match size_field(word) as BitAction {
        TEST => by_mode!(word, data, M => bits::bit::<TEST, M>),
        action => with_constant!(
            ACTION = action,
            [CHANGE CLEAR SET],
            by_mode!(word, data_alterable, M => bits::bit::<ACTION, M>)
        ),
    }
}

fn move_value<S: Size>(word: u16) -> Option<Handler> {
    let to = mode_of(word >> 6, word >> 9);
    if S::IS_BYTE && [to, mode_field(word)].contains(&ADDRESS_REGISTER) {
        return None;
    }
    with_constant!(
        TO = to,
        [DATA_REGISTER ADDRESS_REGISTER INDIRECT POSTINCREMENT PREDECREMENT DISPLACED INDEXED
            ABSOLUTE_SHORT ABSOLUTE_LONG],
        by_mode!(word, any, FROM => moves::move_value::<S, TO, FROM>)
    )
}

fn miscellaneous(word: u16) -> Option<Handler> {
    macro_rules! unary {
        ($op:ty) => {
            by_size!(word, S => by_mode!(word, data_alterable, M => arithmetic::unary::<$op, S, M>))
        };
    }
    let on_data_register = mode_field(word) == DATA_REGISTER;
    match (word >> 9 & 7, operation_field(word)) {
        (_, 7) => by_mode!(word, control, M => moves::load_address::<M>),
        (_, 6) => by_mode!(word, data, M => system::check_bounds::<M>),
        (0, 0..=2) => unary!(Negate<ExtendedSum<MINUS>>),
        (1, 0..=2) => unary!(Clear),
        (2, 0..=2) => unary!(Negate<Sum<MINUS>>),
        (3, 0..=2) => unary!(Not),
        (0, 3) => by_mode!(word, data_alterable, M => system::move_from_status::<M>),
        (2, 3) => by_mode!(word, data, M => system::move_to_status::<Byte, M>),
        (3, 3) => by_mode!(word, data, M => system::move_to_status::<Word, M>),
        (4, 0) => by_mode!(word, data_alterable,
            M => arithmetic::unary::<Negate<DecimalSum<MINUS>>, Byte, M>),
        (4, 1) if on_data_register => Some(moves::swap),
        (4, 1) => by_mode!(word, control, M => moves::push_address::<M>),
        (4, 2) if on_data_register => Some(arithmetic::extend::<Byte, Word>),
        (4, 3) if on_data_register => Some(arithmetic::extend::<Word, Long>),
        (4, 2 | 3) => by_size!(word, S => by_mode!(word, control_alterable + PREDECREMENT,
            M => multiple::store_registers::<S, M>), 2 Word, 3 Long),
        (5, 0..=2) => {
            by_size!(word, S => by_mode!(word, data_alterable, M => arithmetic::test::<S, M>))
        }
        (5, 3) => by_mode!(word, data_alterable, M => bits::test_and_set::<M>),
        (6, 2 | 3) => by_size!(word, S => by_mode!(word, control + POSTINCREMENT,
            M => multiple::load_registers::<S, M>), 2 Word, 3 Long),
        (7, 1) => without_effective_address(word),
        (7, 2) => by_mode!(word, control, M => flow::jump_to_subroutine::<M>),
        (7, 3) => by_mode!(word, control, M => flow::jump::<M>),
        _ => None,
    }
}

fn without_effective_address(word: u16) -> Option<Handler> {
    Some(match word {
        0x4E40..=0x4E4F => system::trap,
        0x4E50..=0x4E57 => flow::link,
        0x4E58..=0x4E5F => flow::unlink,
        0x4E60..=0x4E67 => system::move_to_usp,
        0x4E68..=0x4E6F => system::move_from_usp,
        0x4E70 => system::reset,
        0x4E71 => system::no_operation,
        0x4E72 => system::stop,
        0x4E73 => system::return_from_exception,
        0x4E75 => flow::return_from_subroutine,
        0x4E76 => system::trap_on_overflow,
        0x4E77 => flow::return_and_restore,
        _ => return None,
    })
}

fn quick_and_conditional(word: u16) -> Option<Handler> {
    match operation_field(word) {
        3 | 7 if mode_field(word) == ADDRESS_REGISTER => {
            by_condition!(word, C => flow::decrement_and_branch::<C>)
        }
        3 | 7 => by_mode!(word, data_alterable, M => bits::set_on_condition::<M>),
        _ if is_byte_of_address_register(word) => None,
        0..=2 => quick::<PLUS>(word),
        _ => quick::<MINUS>(word),
    }
}

fn quick<const SIGN: Sign>(word: u16) -> Option<Handler> {
    by_size!(word, S => by_mode!(word, data_alterable + ADDRESS_REGISTER,
        M => arithmetic::quick::<SIGN, S, M>))
}

fn branch<S: Size>(word: u16) -> Option<Handler> {
    // BSR has the code of the condition "never".
    if Opcode(word).condition() == 1 {
        return Some(flow::branch_to_subroutine::<S>);
    }
    by_condition!(word, C => flow::branch::<S, C>)
}

fn or_and_divide(word: u16) -> Option<Handler> {
    match (operation_field(word), mode_field(word)) {
        (3, _) => by_mode!(word, data, M => products::divide::<false, M>),
        (7, _) => by_mode!(word, data, M => products::divide::<true, M>),
        (4, 0 | 1) => Some(extended::<DecimalSum<MINUS>, Byte>(word)),
        (_, ADDRESS_REGISTER) => None,
        _ => either_direction::<Or>(word),
    }
}

fn and_and_multiply(word: u16) -> Option<Handler> {
    match (operation_field(word), mode_field(word)) {
        (3, _) => by_mode!(word, data, M => products::multiply::<false, M>),
        (7, _) => by_mode!(word, data, M => products::multiply::<true, M>),
        (4, 0 | 1) => Some(extended::<DecimalSum<PLUS>, Byte>(word)),
        (5, 0) => Some(moves::exchange::<0, 0>),
        (5, 1) => Some(moves::exchange::<A0, A0>),
        (6, 1) => Some(moves::exchange::<0, A0>),
        (_, ADDRESS_REGISTER) => None,
        _ => either_direction::<And>(word),
    }
}

fn sum<const SIGN: Sign>(word: u16) -> Option<Handler> {
    match (operation_field(word), mode_field(word)) {
        (3, _) => by_mode!(word, any, M => arithmetic::to_address::<SIGN, Word, M>),
        (7, _) => by_mode!(word, any, M => arithmetic::to_address::<SIGN, Long, M>),
        (4..=6, 0 | 1) => by_size!(word, S => Some(extended::<ExtendedSum<SIGN>, S>(word))),
        _ => either_direction::<Sum<SIGN>>(word),
    }
}

fn compare_and_eor(word: u16) -> Option<Handler> {
    match (operation_field(word), mode_field(word)) {
        (3, _) => by_mode!(word, any, M => arithmetic::compare_address::<Word, M>),
        (7, _) => by_mode!(word, any, M => arithmetic::compare_address::<Long, M>),
        (0..=2, _) => to_register::<Compare>(word),
        (_, ADDRESS_REGISTER) => by_size!(word, S => Some(arithmetic::compare_memory::<S>)),
        _ => by_size!(word, S => by_mode!(word, data_alterable,
            M => arithmetic::from_register::<Eor, S, M>)),
    }
}

fn extended<Op: Binary, S: Size>(word: u16) -> Handler {
    if mode_field(word) == DATA_REGISTER {
        arithmetic::to_register::<Op, S, DATA_REGISTER>
    } else {
        arithmetic::extended_in_memory::<Op, S>
    }
}

fn either_direction<Op: Binary>(word: u16) -> Option<Handler> {
    if word & 0x100 == 0 {
        return to_register::<Op>(word);
    }
    by_size!(word, S => by_mode!(word, memory_alterable, M => arithmetic::from_register::<Op, S, M>))
}

fn to_register<Op: Binary>(word: u16) -> Option<Handler> {
    if is_byte_of_address_register(word) {
        return None;
    }
    by_size!(word, S => by_mode!(word, any, M => arithmetic::to_register::<Op, S, M>))
}

fn shift(word: u16) -> Option<Handler> {
    use shifts::{ARITHMETIC, LOGICAL, ROTATE, ROTATE_EXTENDED};
    let kind = if size_field(word) == 3 { word >> 9 & 7 } else { word >> 3 & 3 };
    with_constant!(
        KIND = kind as ShiftKind,
        [ARITHMETIC LOGICAL ROTATE_EXTENDED ROTATE],
        if word & 0x100 == 0 { shift_of::<KIND, false>(word) } else { shift_of::<KIND, true>(word) }
    )
}

fn shift_of<const KIND: ShiftKind, const LEFT: bool>(word: u16) -> Option<Handler> {
    if size_field(word) == 3 {
        by_mode!(word, memory_alterable, M => shifts::in_memory::<KIND, LEFT, M>)
    } else if word & 0x20 == 0 {
        by_size!(word, S => Some(shifts::in_register::<KIND, LEFT, true, S>))
    } else {
        by_size!(word, S => Some(shifts::in_register::<KIND, LEFT, false, S>))
    }
}
