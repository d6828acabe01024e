//! The 68000's 32-by-16-bit divisions, with the same results on the host.
//!
//! Rust's `/` on 32-bit numbers must allow for a 32-bit quotient, so it calls a helper. These
//! functions become one `divs.w` or `divu.w` in line.

#![no_std]
#![cfg_attr(target_arch = "m68k", feature(ffi_const))]

/// The two halves of a division's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Division<T> {
    /// Rounded toward zero; the type's nearest limit when it does not fit.
    pub quotient: T,
    /// Has the dividend's sign; zero when the quotient does not fit.
    pub remainder: T,
}

/// Divides with `divs.w`. Panics if `divisor` is zero.
#[inline]
#[track_caller]
pub fn divs(dividend: i32, divisor: i16) -> Division<i16> {
    assert!(divisor != 0, "attempt to divide by zero");
    let halves = instruction::simnet83_divs(dividend, divisor);
    Division { quotient: halves as i16, remainder: (halves >> 16) as i16 }
}

/// Divides with `divu.w`. Panics if `divisor` is zero.
#[inline]
#[track_caller]
pub fn divu(dividend: u32, divisor: u16) -> Division<u16> {
    assert!(divisor != 0, "attempt to divide by zero");
    let halves = instruction::simnet83_divu(dividend, divisor);
    Division { quotient: halves as u16, remainder: (halves >> 16) as u16 }
}

#[cfg(target_arch = "m68k")]
mod instruction {
    // SAFETY: the build's `prelude.h` defines both, and they touch no memory.
    unsafe extern "C" {
        #[unsafe(ffi_const)]
        pub(crate) safe fn simnet83_divs(dividend: i32, divisor: i16) -> u32;
        #[unsafe(ffi_const)]
        pub(crate) safe fn simnet83_divu(dividend: u32, divisor: u16) -> u32;
    }
}

#[cfg(not(target_arch = "m68k"))]
mod instruction {
    pub(crate) fn simnet83_divs(dividend: i32, divisor: i16) -> u32 {
        let (dividend, divisor) = (i64::from(dividend), i64::from(divisor));
        match i16::try_from(dividend / divisor) {
            Ok(quotient) => ((dividend % divisor) as u32) << 16 | u32::from(quotient as u16),
            Err(_) if (dividend < 0) == (divisor < 0) => 0x7fff,
            Err(_) => 0x8000,
        }
    }

    pub(crate) fn simnet83_divu(dividend: u32, divisor: u16) -> u32 {
        let divisor = u32::from(divisor);
        match dividend / divisor {
            quotient @ ..=0xffff => (dividend % divisor) << 16 | quotient,
            _ => 0xffff,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotients_round_toward_zero() {
        assert_eq!(divs(-100_003, 10), Division { quotient: -10_000, remainder: -3 });
        assert_eq!(divu(600_003, 10), Division { quotient: 60_000, remainder: 3 });
    }

    #[test]
    fn quotients_that_do_not_fit_saturate() {
        assert_eq!(divs(i32::MIN, -1), Division { quotient: i16::MAX, remainder: 0 });
        assert_eq!(divs(100_001, -2), Division { quotient: i16::MIN, remainder: 0 });
        assert_eq!(divu(131_073, 2), Division { quotient: u16::MAX, remainder: 0 });
    }
}
