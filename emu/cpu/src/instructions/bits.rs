//! Instructions on single bits and flag bytes.

use crate::addressing::{DATA_REGISTER, IMMEDIATE, Mode};
use crate::execution::{Core, Step};
use crate::opcode::Opcode;
use crate::size::{Byte, Long};
use crate::status::Status;

/// What becomes of the bit once it has been tested.
pub(crate) type BitAction = u8;
pub(crate) const TEST: BitAction = 0;
pub(crate) const CHANGE: BitAction = 1;
pub(crate) const CLEAR: BitAction = 2;
pub(crate) const SET: BitAction = 3;

/// BTST, BCHG, BCLR, BSET, on a whole data register or a byte of memory.
pub(crate) fn bit<const ACTION: BitAction, const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let number_in_register = op.0 & 0x100 != 0;
    let number =
        if number_in_register { core.cpu.r[op.upper_register()] } else { core.extension()? };
    let bit = 1 << (number & if M == DATA_REGISTER { 31 } else { 7 });
    let act = |status: &mut Status, value: u32| {
        status.zero = value & bit == 0;
        match ACTION {
            TEST => value,
            CHANGE => value ^ bit,
            CLEAR => value & !bit,
            _ => value | bit,
        }
    };

    if M == DATA_REGISTER {
        let high_word_clocks = if ACTION != TEST && bit > 0xFFFF { 2 } else { 0 };
        let clocks = if ACTION == CLEAR { 4 } else { 2 };
        core.modify::<Long, M>(op.lower_register(), clocks + high_word_clocks, act)
    } else if ACTION == TEST {
        let value = core.operand::<Byte, M>(op.lower_register())?;
        act(&mut core.cpu.status, value);
        core.prefetch_and_spend(if M == IMMEDIATE { 2 } else { 0 })
    } else {
        core.modify::<Byte, M>(op.lower_register(), 0, act)
    }
}

/// Scc.
pub(crate) fn set_on_condition<const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let (value, clocks) =
        if core.cpu.status.satisfies(op.condition()) { (0xFF, 2) } else { (0, 0) };
    core.modify::<Byte, M>(op.lower_register(), clocks, |_, _| value)
}

/// TAS. In memory, its read and write are one ten-clock cycle.
pub(crate) fn test_and_set<const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let act = |status: &mut Status, value: u32| {
        status.test::<Byte>(value);
        value | 0x80
    };
    if M == DATA_REGISTER {
        return core.modify::<Byte, M>(op.lower_register(), 0, act);
    }
    let (address, value) = core.memory_operand::<Byte, M>(op.lower_register())?;
    let result = act(&mut core.cpu.status, value);
    core.spend(2);
    core.write::<Byte>(address, result)?;
    core.prefetch()
}
