//! Arithmetic and logic with their flags, as types, so that each handler is compiled for one.
//!
//! Operands arrive masked to their size. Results may carry rubbish above it.

use crate::size::{Byte, Size};
use crate::status::Status;

pub(crate) trait Binary {
    /// False for a comparison, which only sets flags.
    const STORES: bool = true;
    /// True if the operation needs a second pass through the ALU to correct its digits.
    const DECIMAL: bool = false;

    fn apply<S: Size>(status: &mut Status, destination: u32, source: u32) -> u32;
}

macro_rules! logic {
    ($name:ident, $operator:tt) => {
        pub(crate) struct $name;

        impl Binary for $name {
            #[inline(always)]
            fn apply<S: Size>(status: &mut Status, destination: u32, source: u32) -> u32 {
                let result = destination $operator source;
                status.test::<S>(result);
                result
            }
        }
    };
}

logic!(And, &);
logic!(Or, |);
logic!(Eor, ^);

/// The sign of an addition or subtraction.
pub(crate) type Sign = bool;
pub(crate) const PLUS: Sign = true;
pub(crate) const MINUS: Sign = false;

#[inline(always)]
pub(crate) fn offset<const SIGN: Sign>(base: u32, amount: u32) -> u32 {
    if SIGN == PLUS { base.wrapping_add(amount) } else { base.wrapping_sub(amount) }
}

/// Adds or subtracts, setting N, Z, V and C.
#[inline(always)]
fn sum<S: Size, const SIGN: Sign>(status: &mut Status, left: u32, right: u32, carry: bool) -> u32 {
    let (wide_left, wide_right) = (u64::from(left), u64::from(right) + u64::from(carry));
    let wide =
        if SIGN == PLUS { wide_left + wide_right } else { wide_left.wrapping_sub(wide_right) };
    let result = wide as u32;
    let can_overflow = if SIGN == PLUS { !(left ^ right) } else { left ^ right };
    status.set_sign_and_zero::<S>(result);
    status.overflow = S::is_negative(can_overflow & (left ^ result));
    status.carry = wide >> S::BITS & 1 != 0;
    result
}

/// ADD or SUB.
pub(crate) struct Sum<const SIGN: Sign>;

impl<const SIGN: Sign> Binary for Sum<SIGN> {
    #[inline(always)]
    fn apply<S: Size>(status: &mut Status, destination: u32, source: u32) -> u32 {
        let result = sum::<S, SIGN>(status, destination, source, false);
        status.extend = status.carry;
        result
    }
}

pub(crate) struct Compare;

impl Binary for Compare {
    const STORES: bool = false;

    #[inline(always)]
    fn apply<S: Size>(status: &mut Status, destination: u32, source: u32) -> u32 {
        sum::<S, MINUS>(status, destination, source, false)
    }
}

/// ADDX or SUBX. They can only clear Z, so that it speaks for a whole multi-word number.
pub(crate) struct ExtendedSum<const SIGN: Sign>;

impl<const SIGN: Sign> Binary for ExtendedSum<SIGN> {
    #[inline(always)]
    fn apply<S: Size>(status: &mut Status, destination: u32, source: u32) -> u32 {
        let zero_so_far = status.zero;
        let result = sum::<S, SIGN>(status, destination, source, status.extend);
        status.zero &= zero_so_far;
        status.extend = status.carry;
        result
    }
}

/// ABCD or SBCD: a binary sum, then a correction by six of each digit that carried. N and V, which
/// the manual leaves undefined, are those of the correction.
pub(crate) struct DecimalSum<const SIGN: Sign>;

impl<const SIGN: Sign> Binary for DecimalSum<SIGN> {
    const DECIMAL: bool = true;

    fn apply<S: Size>(status: &mut Status, destination: u32, source: u32) -> u32 {
        let extend = u32::from(status.extend);
        let binary = offset::<SIGN>(destination, source + extend);
        let units = offset::<SIGN>(destination & 15, (source & 15) + extend);
        // A borrow wraps to a large number.
        let (units_carry, tens_carry) =
            if SIGN == PLUS { (units > 9, binary > 0x99) } else { (units > 15, binary > 0xFF) };
        let correction = u32::from(units_carry) * 0x06 + u32::from(tens_carry) * 0x60;

        let zero_so_far = status.zero;
        let result = sum::<Byte, SIGN>(status, binary & 0xFF, correction, false);
        status.zero &= zero_so_far;
        status.carry |= tens_carry;
        status.extend = status.carry;
        result
    }
}

pub(crate) trait Unary {
    const DECIMAL: bool = false;

    fn apply<S: Size>(status: &mut Status, value: u32) -> u32;
}

/// NEG, NEGX or NBCD: a subtraction from zero.
pub(crate) struct Negate<Subtraction>(Subtraction);

impl<Subtraction: Binary> Unary for Negate<Subtraction> {
    const DECIMAL: bool = Subtraction::DECIMAL;

    #[inline(always)]
    fn apply<S: Size>(status: &mut Status, value: u32) -> u32 {
        Subtraction::apply::<S>(status, 0, value)
    }
}

pub(crate) struct Not;

impl Unary for Not {
    #[inline(always)]
    fn apply<S: Size>(status: &mut Status, value: u32) -> u32 {
        Eor::apply::<S>(status, value, S::MASK)
    }
}

pub(crate) struct Clear;

impl Unary for Clear {
    #[inline(always)]
    fn apply<S: Size>(status: &mut Status, value: u32) -> u32 {
        And::apply::<S>(status, value, 0)
    }
}
