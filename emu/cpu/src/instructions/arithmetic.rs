//! Addition, subtraction, comparison and logic. The ALU is 16 bits wide, so a long word in a
//! register costs extra clocks; in memory, the second pass hides behind a bus cycle.

use crate::addressing::{ADDRESS_REGISTER, DATA_REGISTER, Mode, is_memory, stride};
use crate::alu::{Binary, Compare, Sign, Sum, Unary, offset};
use crate::cpu::A0;
use crate::execution::{Abort, Core, Step};
use crate::memory::Space;
use crate::opcode::Opcode;
use crate::size::{Long, Size, Word};

/// The clocks after the prefetch of an operation whose destination is a data register.
#[inline(always)]
fn register_clocks<Op: Binary, S: Size>(source_in_memory: bool) -> u64 {
    match S::IS_LONG {
        true if Op::STORES && !source_in_memory => 4,
        true => 2,
        false if Op::DECIMAL => 2,
        false => 0,
    }
}

#[inline(always)]
fn combine<Op: Binary, S: Size, const M: Mode>(
    core: &mut Core,
    register: usize,
    source: u32,
    source_in_memory: bool,
) -> Step {
    let clocks = register_clocks::<Op, S>(source_in_memory);
    if Op::STORES {
        return core.modify::<S, M>(register, clocks, |status, value| {
            Op::apply::<S>(status, value, source)
        });
    }
    let destination = core.operand::<S, M>(register)?;
    Op::apply::<S>(&mut core.cpu.status, destination, source);
    core.prefetch_and_spend(if M == DATA_REGISTER { clocks } else { 0 })
}

/// ADD, SUB, CMP, AND, OR `<ea>,Dn`; also ADDX, SUBX, ABCD and SBCD between registers.
pub(crate) fn to_register<Op: Binary, S: Size, const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let source = core.operand::<S, M>(op.lower_register())?;
    combine::<Op, S, DATA_REGISTER>(core, op.upper_register(), source, is_memory(M))
}

/// ADD, SUB, AND, OR, EOR `Dn,<ea>`.
pub(crate) fn from_register<Op: Binary, S: Size, const M: Mode>(
    core: &mut Core,
    op: Opcode,
) -> Step {
    let source = core.cpu.r[op.upper_register()] & S::MASK;
    combine::<Op, S, M>(core, op.lower_register(), source, false)
}

/// ADDI, SUBI, CMPI, ANDI, ORI, EORI.
pub(crate) fn immediate<Op: Binary, S: Size, const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let source = core.immediate::<S>()?;
    combine::<Op, S, M>(core, op.lower_register(), source, false)
}

/// ADDQ, SUBQ.
pub(crate) fn quick<const SIGN: Sign, S: Size, const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    if M == ADDRESS_REGISTER {
        let register = &mut core.cpu.r[A0 + op.lower_register()];
        *register = offset::<SIGN>(*register, op.quick());
        return core.prefetch_and_spend(4);
    }
    combine::<Sum<SIGN>, S, M>(core, op.lower_register(), op.quick(), false)
}

/// ADDA, SUBA.
pub(crate) fn to_address<const SIGN: Sign, S: Size, const M: Mode>(
    core: &mut Core,
    op: Opcode,
) -> Step {
    let source = S::sign_extend(core.operand::<S, M>(op.lower_register())?);
    let register = &mut core.cpu.r[A0 + op.upper_register()];
    *register = offset::<SIGN>(*register, source);
    core.prefetch_and_spend(if S::IS_LONG && is_memory(M) { 2 } else { 4 })
}

/// CMPA.
pub(crate) fn compare_address<S: Size, const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let source = S::sign_extend(core.operand::<S, M>(op.lower_register())?);
    Compare::apply::<Long>(&mut core.cpu.status, core.cpu.r[A0 + op.upper_register()], source);
    core.prefetch_and_spend(2)
}

/// CMPM. The source register steps before each word is read, the destination's after the last.
pub(crate) fn compare_memory<S: Size>(core: &mut Core, op: Opcode) -> Step {
    let (from, to) = (op.lower_register(), op.upper_register());
    let address = core.cpu.r[A0 + from];
    let stride_from = stride::<S>(from);
    core.cpu.r[A0 + from] = address.wrapping_add(stride_from.min(2));
    let source = core.read::<S>(address, Space::Data).map_err(Abort::with_pc_offset(2))?;
    core.cpu.r[A0 + from] = address.wrapping_add(stride_from);

    let address = core.cpu.r[A0 + to];
    let destination = core.read::<S>(address, Space::Data).map_err(Abort::with_pc_offset(2))?;
    core.cpu.r[A0 + to] = address.wrapping_add(stride::<S>(to));
    Compare::apply::<S>(&mut core.cpu.status, destination, source);
    core.prefetch()
}

/// ADDX, SUBX, ABCD, SBCD `-(Ay),-(Ax)`.
pub(crate) fn extended_in_memory<Op: Binary, S: Size>(core: &mut Core, op: Opcode) -> Step {
    core.spend(2);
    let source =
        read_downwards::<S>(core, op.lower_register()).map_err(Abort::with_pc_offset(2))?;
    let destination =
        read_downwards::<S>(core, op.upper_register()).map_err(Abort::with_pc_offset(2))?;
    let result = Op::apply::<S>(&mut core.cpu.status, destination, source);
    let address = core.cpu.r[A0 + op.upper_register()];
    if S::IS_LONG {
        core.write::<Word>(address.wrapping_add(2), result)?;
        core.prefetch()?;
        core.write::<Word>(address, result >> 16)
    } else {
        core.prefetch()?;
        core.write::<S>(address, result)
    }
}

/// Reads -(An), low word first.
fn read_downwards<S: Size>(core: &mut Core, register: usize) -> Step<u32> {
    let address = core.cpu.r[A0 + register].wrapping_sub(stride::<S>(register));
    if !S::IS_LONG {
        core.cpu.r[A0 + register] = address;
        return core.read::<S>(address, Space::Data);
    }
    let low = core.read::<Word>(address.wrapping_add(2), Space::Data)?;
    core.cpu.r[A0 + register] = address;
    Ok(core.read::<Word>(address, Space::Data)? << 16 | low)
}

/// NEG, NEGX, NBCD, NOT, CLR. Even CLR reads its operand first.
pub(crate) fn unary<Op: Unary, S: Size, const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let clocks = if S::IS_LONG || Op::DECIMAL { 2 } else { 0 };
    core.modify::<S, M>(op.lower_register(), clocks, Op::apply::<S>)
}

/// TST.
pub(crate) fn test<S: Size, const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let value = core.operand::<S, M>(op.lower_register())?;
    core.cpu.status.test::<S>(value);
    core.prefetch()
}

/// EXT.
pub(crate) fn extend<From: Size, To: Size>(core: &mut Core, op: Opcode) -> Step {
    let value = From::sign_extend(core.cpu.r[op.lower_register()]);
    core.set_data::<To>(op.lower_register(), value);
    core.cpu.status.test::<To>(value);
    core.prefetch()
}
