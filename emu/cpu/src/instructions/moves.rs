//! Moving one value or address.

use crate::addressing::{
    ABSOLUTE_LONG, ABSOLUTE_SHORT, ADDRESS_REGISTER, DATA_REGISTER, DISPLACED, INDEXED, INDIRECT,
    Mode, POSTINCREMENT, PREDECREMENT, is_indexed, is_memory, stride,
};
use crate::cpu::A0;
use crate::execution::{Abort, Core, Step};
use crate::opcode::Opcode;
use crate::size::{Long, Size, Word};
use crate::status::Status;

/// MOVE, MOVEA.
pub(crate) fn move_value<S: Size, const TO: Mode, const FROM: Mode>(
    core: &mut Core,
    op: Opcode,
) -> Step {
    let value = core.operand::<S, FROM>(op.lower_register())?;
    let register = op.upper_register();
    match TO {
        DATA_REGISTER => {
            core.set_data::<S>(register, value);
            core.cpu.status.test::<S>(value);
        }
        ADDRESS_REGISTER => core.cpu.r[A0 + register] = S::sign_extend(value),
        PREDECREMENT => return store_predecrement::<S>(core, register, value),
        // After a read from memory, the write does not wait for the address's last word to be
        // replaced in the queue.
        ABSOLUTE_LONG if is_memory(FROM) => {
            let address = core.extension()? << 16 | u32::from(core.cpu.irc);
            store::<S, TO, FROM>(core, address, value)?;
            core.extension()?;
        }
        _ => {
            let address = core.address::<TO>(register)?;
            store::<S, TO, FROM>(core, address, value)?;
            if TO == POSTINCREMENT {
                core.cpu.r[A0 + register] = address.wrapping_add(stride::<S>(register));
            }
        }
    }
    core.prefetch()
}

#[inline(always)]
fn store<S: Size, const TO: Mode, const FROM: Mode>(
    core: &mut Core,
    address: u32,
    value: u32,
) -> Step {
    let written = core.write::<S>(address, value);
    if written.is_err() && S::IS_LONG {
        test_part_of_long(&mut core.cpu.status, value, TO, is_memory(FROM));
    } else {
        core.cpu.status.test::<S>(value);
    }
    written.map_err(Abort::with_pc_offset(if matches!(TO, INDIRECT | POSTINCREMENT) {
        2
    } else {
        0
    }))
}

/// A long word is tested a half at a time, between the other steps of the move. These are the
/// flags when its first write begins.
#[cold]
fn test_part_of_long(status: &mut Status, value: u32, to: Mode, from_memory: bool) {
    match (from_memory, to) {
        (false, INDIRECT | POSTINCREMENT) => {}
        (false, DISPLACED | INDEXED) => status.set_sign_and_zero::<Word>(value >> 16),
        (true, INDIRECT | POSTINCREMENT | ABSOLUTE_LONG) => status.test::<Word>(value),
        _ => status.test::<Long>(value),
    }
}

/// The prefetch comes first, and hides the decrement.
#[inline(always)]
fn store_predecrement<S: Size>(core: &mut Core, register: usize, value: u32) -> Step {
    let address = core.cpu.r[A0 + register].wrapping_sub(stride::<S>(register));
    core.cpu.status.test::<S>(value);
    core.prefetch()?;
    let written = core.write_descending::<S>(address, value);
    if written.is_ok() || !S::IS_LONG {
        core.cpu.r[A0 + register] = address;
    }
    if written.is_err() && !S::IS_LONG {
        // This was the last cycle, so the next opcode had already been taken up.
        core.opcode = Opcode(core.cpu.ir);
    }
    written
}

/// MOVEQ.
pub(crate) fn move_quick(core: &mut Core, op: Opcode) -> Step {
    core.cpu.r[op.upper_register()] = op.signed_byte();
    core.cpu.status.test::<Long>(op.signed_byte());
    core.prefetch()
}

#[inline(always)]
fn effective_address<const M: Mode>(core: &mut Core, op: Opcode) -> Step<u32> {
    let address = core.address::<M>(op.lower_register())?;
    if is_indexed(M) {
        core.spend(2);
    }
    Ok(address)
}

/// LEA.
pub(crate) fn load_address<const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    core.cpu.r[A0 + op.upper_register()] = effective_address::<M>(core, op)?;
    core.prefetch()
}

/// PEA.
pub(crate) fn push_address<const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let address = effective_address::<M>(core, op)?;
    if matches!(M, ABSOLUTE_SHORT | ABSOLUTE_LONG) {
        core.push(address)?;
        core.prefetch()
    } else {
        core.prefetch()?;
        core.push(address)
    }
}

/// EXG. `UPPER` and `LOWER` say where in the register file each field counts from.
pub(crate) fn exchange<const UPPER: usize, const LOWER: usize>(
    core: &mut Core,
    op: Opcode,
) -> Step {
    core.cpu.r.swap(UPPER + op.upper_register(), LOWER + op.lower_register());
    core.prefetch_and_spend(2)
}

/// SWAP.
pub(crate) fn swap(core: &mut Core, op: Opcode) -> Step {
    let value = core.cpu.r[op.lower_register()].rotate_left(16);
    core.cpu.r[op.lower_register()] = value;
    core.cpu.status.test::<Long>(value);
    core.prefetch()
}
