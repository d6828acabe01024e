//! Branches, jumps, calls, returns and stack frames.

use crate::addressing::{ABSOLUTE_LONG, INDIRECT, Mode, is_indexed};
use crate::cpu::{A0, SP};
use crate::execution::{Abort, Core, Step};
use crate::memory::Space;
use crate::opcode::Opcode;
use crate::size::{Long, Size, Word};

/// `S` is the size of the displacement.
#[inline(always)]
fn branch_target<S: Size>(core: &Core, op: Opcode) -> u32 {
    core.cpu.pc.wrapping_add(if S::IS_BYTE { op.signed_byte() } else { core.queued_displacement() })
}

/// Bcc, BRA.
pub(crate) fn branch<S: Size, const CONDITION: u8>(core: &mut Core, op: Opcode) -> Step {
    if core.cpu.status.satisfies(CONDITION) {
        core.spend(2);
        return core.jump(branch_target::<S>(core, op));
    }
    core.spend(4);
    if S::IS_BYTE { core.prefetch() } else { core.jump(core.cpu.pc.wrapping_add(2)) }
}

/// BSR.
pub(crate) fn branch_to_subroutine<S: Size>(core: &mut Core, op: Opcode) -> Step {
    let target = branch_target::<S>(core, op);
    core.spend(2);
    core.push(core.cpu.pc.wrapping_add(if S::IS_BYTE { 0 } else { 2 }))?;
    core.begin_jump(target, target)?;
    core.prefetch()
}

/// DBcc. It fetches from the target before it knows whether the count has run out.
pub(crate) fn decrement_and_branch<const CONDITION: u8>(core: &mut Core, op: Opcode) -> Step {
    let next_instruction = core.cpu.pc.wrapping_add(2);
    if core.cpu.status.satisfies(CONDITION) {
        core.spend(4);
        return core.jump(next_instruction);
    }
    core.spend(2);
    core.begin_jump(branch_target::<Word>(core, op), next_instruction)?;
    let count = core.cpu.r[op.lower_register()] & Word::MASK;
    core.set_data::<Word>(op.lower_register(), count.wrapping_sub(1));
    if count == 0 { core.jump(next_instruction) } else { core.prefetch() }
}

/// The target of JMP or JSR, and the address of the next instruction. The last extension word is
/// not replaced, since the queue is about to be refilled.
#[inline(always)]
fn jump_target<const M: Mode>(core: &mut Core, op: Opcode) -> Step<(u32, u32)> {
    let target = match M {
        INDIRECT => return Ok((core.cpu.r[A0 + op.lower_register()], core.cpu.pc)),
        ABSOLUTE_LONG => core.extension()? << 16 | u32::from(core.cpu.irc),
        _ => {
            core.spend(if is_indexed(M) { 6 } else { 2 });
            core.queued_address::<M>(op.lower_register())
        }
    };
    Ok((target, core.cpu.pc.wrapping_add(2)))
}

/// JMP.
pub(crate) fn jump<const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let after_opcode = core.cpu.pc;
    let (target, _) = jump_target::<M>(core, op)?;
    core.begin_jump(target, after_opcode)?;
    core.prefetch()
}

/// JSR.
pub(crate) fn jump_to_subroutine<const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let (target, next_instruction) = jump_target::<M>(core, op)?;
    core.begin_jump(target, next_instruction)?;
    let pc_offset = next_instruction.wrapping_sub(target) as i32;
    core.push(next_instruction).map_err(Abort::with_pc_offset(pc_offset))?;
    core.prefetch()
}

/// RTS.
pub(crate) fn return_from_subroutine(core: &mut Core, _: Opcode) -> Step {
    let target = core.pop::<Long>()?;
    core.jump(target)
}

/// RTR.
pub(crate) fn return_and_restore(core: &mut Core, _: Opcode) -> Step {
    let status = core.pop::<Word>()?;
    let target = core.pop::<Long>()?;
    core.cpu.status.set_condition_codes(status as u16);
    core.jump(target)
}

/// LINK.
pub(crate) fn link(core: &mut Core, op: Opcode) -> Step {
    let frame_pointer = A0 + op.lower_register();
    let displacement = Word::sign_extend(core.extension()?);
    core.push(core.cpu.r[frame_pointer])?;
    core.cpu.r[frame_pointer] = core.cpu.r[SP];
    core.cpu.r[SP] = core.cpu.r[SP].wrapping_add(displacement);
    core.prefetch()
}

/// UNLK.
pub(crate) fn unlink(core: &mut Core, op: Opcode) -> Step {
    let frame_pointer = A0 + op.lower_register();
    let frame = core.cpu.r[frame_pointer];
    let outer_frame = core.read::<Long>(frame, Space::Data).map_err(Abort::with_pc_offset(2))?;
    core.cpu.r[SP] = frame.wrapping_add(4);
    core.cpu.r[frame_pointer] = outer_frame;
    core.prefetch()
}
