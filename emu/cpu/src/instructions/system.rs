//! The status register, traps, and the privileged instructions.

use crate::addressing::Mode;
use crate::alu::Binary;
use crate::cpu::A0;
use crate::execution::{Core, Step};
use crate::opcode::Opcode;
use crate::size::{Long, Size, Word};
use crate::{Clocks, State, Vector};

/// How long RESET drives the reset line.
const RESET_PULSE_CLOCKS: u64 = 124;

#[inline(always)]
fn privileged(core: &mut Core, instruction: impl FnOnce(&mut Core) -> Step) -> Step {
    if core.cpu.status.supervisor {
        instruction(core)
    } else {
        core.refuse(Vector::PRIVILEGE_VIOLATION)
    }
}

/// Loads CCR (`S` is a byte) or the privileged SR (a word) with what `source` gives. The queue is
/// then fetched again, since the address space may have changed.
#[inline(always)]
fn load_status<S: Size>(
    core: &mut Core,
    clocks: u64,
    source: impl FnOnce(&mut Core) -> Step<u32>,
) -> Step {
    let load = |core: &mut Core| {
        let word = source(core)? as u16;
        core.spend(clocks);
        if S::IS_BYTE {
            core.cpu.status.set_condition_codes(word);
        } else {
            core.set_status(word);
        }
        core.jump(core.cpu.pc)
    };
    if S::IS_BYTE { load(core) } else { privileged(core, load) }
}

/// MOVE to CCR or SR. Both read a word.
pub(crate) fn move_to_status<S: Size, const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    load_status::<S>(core, 4, |core| core.operand::<Word, M>(op.lower_register()))
}

/// ANDI, ORI or EORI to CCR or SR.
pub(crate) fn logic_on_status<Op: Binary, S: Size>(core: &mut Core, _: Opcode) -> Step {
    load_status::<S>(core, 8, |core| {
        let mut scratch = core.cpu.status;
        Ok(Op::apply::<Word>(&mut scratch, core.cpu.status.word().into(), core.extension()?))
    })
}

/// MOVE from SR, which the 68000 allows in user mode.
pub(crate) fn move_from_status<const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    core.modify::<Word, M>(op.lower_register(), 2, |status, _| status.word().into())
}

/// MOVE An,USP.
pub(crate) fn move_to_usp(core: &mut Core, op: Opcode) -> Step {
    privileged(core, |core| {
        core.cpu.inactive_sp = core.cpu.r[A0 + op.lower_register()];
        core.prefetch()
    })
}

/// MOVE USP,An.
pub(crate) fn move_from_usp(core: &mut Core, op: Opcode) -> Step {
    privileged(core, |core| {
        core.cpu.r[A0 + op.lower_register()] = core.cpu.inactive_sp;
        core.prefetch()
    })
}

/// RTE.
pub(crate) fn return_from_exception(core: &mut Core, _: Opcode) -> Step {
    privileged(core, |core| {
        let status = core.pop::<Word>()?;
        let target = core.pop::<Long>()?;
        core.set_status(status as u16);
        core.jump(target)
    })
}

/// STOP. It fetches nothing: only an exception ends it, and that refills the queue.
pub(crate) fn stop(core: &mut Core, _: Opcode) -> Step {
    privileged(core, |core| {
        core.set_status(core.cpu.irc);
        core.cpu.pc = core.cpu.pc.wrapping_add(4);
        core.spend(4);
        core.enter_state(State::Stopped);
        Ok(())
    })
}

/// RESET.
pub(crate) fn reset(core: &mut Core, _: Opcode) -> Step {
    privileged(core, |core| {
        core.spend(4);
        core.bus.reset_devices(Clocks(core.cpu.clock));
        core.spend(RESET_PULSE_CLOCKS);
        core.end_run();
        core.prefetch()
    })
}

/// NOP.
pub(crate) fn no_operation(core: &mut Core, _: Opcode) -> Step {
    core.prefetch()
}

/// TRAP.
pub(crate) fn trap(core: &mut Core, op: Opcode) -> Step {
    core.trap(Vector::trap(op.0 as u8), core.cpu.pc, 4)
}

/// TRAPV. When it traps, its prefetch is already made in supervisor mode.
pub(crate) fn trap_on_overflow(core: &mut Core, _: Opcode) -> Step {
    if !core.cpu.status.overflow {
        return core.prefetch();
    }
    let status = core.enter_supervisor_mode();
    core.prefetch()?;
    core.stack_and_vector(Vector::TRAPV, status, core.cpu.pc())
}

/// CHK. It tests the upper bound first, and the sign two clocks later.
pub(crate) fn check_bounds<const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let bound = core.operand::<Word, M>(op.lower_register())? as i16;
    let value = core.cpu.r[op.upper_register()] as i16;
    core.cpu.status.test::<Word>(value as u32);
    // The first test looks at N and V apart, so a subtraction that overflows also traps early.
    if bound.checked_sub(value).is_none_or(|margin| margin < 0) {
        core.trap(Vector::CHK, core.cpu.pc, 8)
    } else if value < 0 {
        core.trap(Vector::CHK, core.cpu.pc, 10)
    } else {
        core.spend(6);
        core.prefetch()
    }
}

/// ILLEGAL, and every opcode that means nothing.
pub(crate) fn illegal(core: &mut Core, op: Opcode) -> Step {
    core.refuse(match op.0 >> 12 {
        0xA => Vector::LINE_A,
        0xF => Vector::LINE_F,
        _ => Vector::ILLEGAL_INSTRUCTION,
    })
}
