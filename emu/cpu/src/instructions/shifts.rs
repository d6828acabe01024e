//! Shifts and rotates: two clocks a place, however many places leave the result the same.

use crate::addressing::{DATA_REGISTER, Mode};
use crate::execution::{Core, Step};
use crate::opcode::Opcode;
use crate::size::{Size, Word};
use crate::status::Status;

pub(crate) type ShiftKind = u8;
pub(crate) const ARITHMETIC: ShiftKind = 0;
pub(crate) const LOGICAL: ShiftKind = 1;
pub(crate) const ROTATE_EXTENDED: ShiftKind = 2;
pub(crate) const ROTATE: ShiftKind = 3;

/// A data register, by a count in the opcode or in another register.
pub(crate) fn in_register<const KIND: ShiftKind, const LEFT: bool, const QUICK: bool, S: Size>(
    core: &mut Core,
    op: Opcode,
) -> Step {
    let count = if QUICK { op.quick() } else { core.cpu.r[op.upper_register()] & 63 };
    let clocks = 2 * u64::from(count) + if S::IS_LONG { 4 } else { 2 };
    core.modify::<S, DATA_REGISTER>(op.lower_register(), clocks, |status, value| {
        shift::<KIND, LEFT, S>(status, value, count)
    })
}

/// A word of memory, by one place.
pub(crate) fn in_memory<const KIND: ShiftKind, const LEFT: bool, const M: Mode>(
    core: &mut Core,
    op: Opcode,
) -> Step {
    core.modify::<Word, M>(op.lower_register(), 0, |status, value| {
        shift::<KIND, LEFT, Word>(status, value, 1)
    })
}

#[inline(always)]
fn shift<const KIND: ShiftKind, const LEFT: bool, S: Size>(
    status: &mut Status,
    value: u32,
    count: u32,
) -> u32 {
    if count == 0 {
        status.test::<S>(value);
        status.carry = KIND == ROTATE_EXTENDED && status.extend;
        return value;
    }
    let wide = u64::from(value);
    let signed = i64::from(S::sign_extend(value) as i32);
    let (result, carry) = match (KIND, LEFT) {
        (ROTATE, _) => {
            let result = rotate::<LEFT>(wide, S::BITS, count);
            (result, if LEFT { result } else { result >> (S::BITS - 1) })
        }
        (ROTATE_EXTENDED, _) => {
            let ring = u64::from(status.extend) << S::BITS | wide;
            let result = rotate::<LEFT>(ring, S::BITS + 1, count);
            (result, result >> S::BITS)
        }
        (_, true) => (wide << count, wide << count >> S::BITS),
        (ARITHMETIC, false) => ((signed >> count) as u64, (signed >> (count - 1)) as u64),
        (_, false) => (wide >> count, wide >> (count - 1)),
    };
    let result = result as u32;
    status.test::<S>(result);
    status.carry = carry & 1 != 0;
    if KIND != ROTATE {
        status.extend = status.carry;
    }
    if KIND == ARITHMETIC && LEFT {
        // The sign changed on the way if and only if shifting back does not restore the value.
        let restored = S::sign_extend(result) as i32 >> count.min(31);
        status.overflow = i64::from(restored) != signed;
    }
    result
}

/// Rotates the low `width` bits, leaving rubbish above them.
#[inline(always)]
fn rotate<const LEFT: bool>(ring: u64, width: u32, count: u32) -> u64 {
    let places = count % width;
    let leftwards = if LEFT { places } else { width - places };
    ring << leftwards | ring >> (width - leftwards)
}
