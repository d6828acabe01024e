//! Multiplication and division. The chip works a bit at a time, so their length depends on the data.

use crate::Vector;
use crate::addressing::Mode;
use crate::execution::{Core, Step};
use crate::opcode::Opcode;
use crate::size::{Long, Size, Word};

/// MULU adds for each one in the source; MULS, for each change between neighbouring bits.
pub(crate) fn multiply<const SIGNED: bool, const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let source = core.operand::<Word, M>(op.lower_register())?;
    let destination = core.cpu.r[op.upper_register()] & Word::MASK;
    let (product, additions) = if SIGNED {
        let product = Word::sign_extend(source).wrapping_mul(Word::sign_extend(destination));
        (product, ((source ^ source << 1) & Word::MASK).count_ones())
    } else {
        (source.wrapping_mul(destination), source.count_ones())
    };
    core.cpu.r[op.upper_register()] = product;
    core.cpu.status.test::<Long>(product);
    core.prefetch_and_spend(34 + 2 * u64::from(additions))
}

/// DIVU, DIVS.
pub(crate) fn divide<const SIGNED: bool, const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let divisor = core.operand::<Word, M>(op.lower_register())?;
    divide_register::<SIGNED>(core, op.upper_register(), divisor)
}

#[inline(never)]
fn divide_register<const SIGNED: bool>(core: &mut Core, register: usize, divisor: u32) -> Step {
    let dividend = core.cpu.r[register];
    if divisor == 0 {
        // The flags are left by the tests that each division begins with.
        core.cpu.status.test::<Word>(if SIGNED { divisor } else { dividend >> 16 });
        return core.trap(Vector::ZERO_DIVIDE, core.cpu.pc, 8);
    }
    let division = if SIGNED {
        divide_signed(dividend as i32, divisor as i16)
    } else {
        divide_unsigned(dividend, divisor)
    };
    if let Some((quotient, remainder)) = division.result {
        core.cpu.r[register] = u32::from(remainder) << 16 | u32::from(quotient);
        core.cpu.status.test::<Word>(quotient.into());
    } else {
        let status = &mut core.cpu.status;
        (status.negative, status.zero, status.overflow, status.carry) = (true, false, true, false);
    }
    core.spend(division.clocks.into());
    core.prefetch()
}

struct Division {
    /// Quotient and remainder, unless the quotient overflows.
    result: Option<(u16, u16)>,
    /// The time before the prefetch.
    clocks: u32,
}

fn divide_unsigned(dividend: u32, divisor: u32) -> Division {
    if dividend >> 16 >= divisor {
        return Division { result: None, clocks: 6 };
    }
    // Each quotient bit but the last is quickest when the shift carries out, since no trial is
    // needed, and slowest when the trial subtraction must be undone.
    let aligned_divisor = divisor << 16;
    let mut partial = dividend;
    let mut clocks = 72;
    for _ in 0..15 {
        let carried = Long::is_negative(partial);
        partial <<= 1;
        let fits = partial >= aligned_divisor;
        if carried | fits {
            partial = partial.wrapping_sub(aligned_divisor);
        }
        clocks += u32::from(!carried) * (4 - 2 * u32::from(fits));
    }
    Division { result: Some(((dividend / divisor) as u16, (dividend % divisor) as u16)), clocks }
}

fn divide_signed(dividend: i32, divisor: i16) -> Division {
    let magnitude = dividend.unsigned_abs() / u32::from(divisor.unsigned_abs());
    let Ok(magnitude) = u16::try_from(magnitude) else {
        return Division { result: None, clocks: if dividend < 0 { 14 } else { 12 } };
    };
    let fixed_clocks = match (dividend < 0, divisor < 0) {
        (false, false) => 116,
        (false, true) => 118,
        (true, true) => 120,
        (true, false) => 122,
    };
    let restoring_steps = (magnitude | 1).count_zeros();
    // A magnitude that fits 16 bits may still not fit with its sign; that is found only at the end.
    let quotient = i16::try_from(dividend / i32::from(divisor)).ok();
    Division {
        result: quotient.map(|quotient| (quotient as u16, (dividend % i32::from(divisor)) as u16)),
        clocks: fixed_clocks + 2 * restoring_steps,
    }
}
