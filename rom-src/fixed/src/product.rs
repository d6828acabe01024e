//! Products and quotients that each take one `muls.w`, `mulu.w` or `divs.w`.

use simnet83_divide::divs;

use crate::instructions;

/// The fraction nearest to 1.
pub const ONE: i16 = i16::MAX;

/// The whole product.
#[inline]
pub fn mul(a: i16, b: i16) -> i32 {
    instructions::simnet83_muls(a, b)
}

/// The whole unsigned product.
#[inline]
pub fn mulu(a: u16, b: u16) -> u32 {
    instructions::simnet83_mulu(a, b)
}

/// A product with a fraction, or a sum of such products, rounded back to the other factor's unit.
#[inline]
pub fn round(product: i32) -> i16 {
    instructions::simnet83_round(product)
}

/// The low word of `value` shifted right, rounded to the nearest.
#[inline]
pub fn shift_rounded(value: i32, places: u16) -> i16 {
    instructions::simnet83_shift_rounded(value, places)
}

/// Two numbers as the halves of a long word.
#[inline]
pub fn pack(high: i16, low: i16) -> u32 {
    instructions::simnet83_pack(high, low)
}

/// `value` times `fraction`, rounded.
#[inline]
pub fn scale(value: i16, fraction: i16) -> i16 {
    round(mul(value, fraction))
}

/// `value`, which must be within ±2³⁰, times `fraction`, rounded. Takes two multiplications.
#[inline]
pub fn scale_long(value: i32, fraction: i16) -> i32 {
    let (high, low) = (((value << 1) >> 16) as i16, value as i16 & 0x7FFF);
    mul(high, fraction) + scale(low, fraction) as i32
}

/// The quotient, rounded toward zero, or the nearest that fits. Panics if `divisor` is zero.
#[inline]
#[track_caller]
pub fn div(dividend: i32, divisor: i16) -> i16 {
    divs(dividend, divisor).quotient
}

/// `value` times `numerator` over `denominator`, as [`div`] gives it.
#[inline]
#[track_caller]
pub fn mul_div(value: i16, numerator: i16, denominator: i16) -> i16 {
    div(mul(value, numerator), denominator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaling_rounds_to_the_nearest() {
        for fraction in (-ONE..=ONE).step_by(257) {
            let exact = |value: i32| f64::from(value) * f64::from(fraction) / 32_768.0;
            for value in (-ONE..=ONE).step_by(1001) {
                assert!((f64::from(scale(value, fraction)) - exact(value.into())).abs() <= 0.5);
                let long = i32::from(value) * 32_749;
                assert!((f64::from(scale_long(long, fraction)) - exact(long)).abs() <= 0.5);
            }
        }
    }

    #[test]
    fn a_shift_rounds_halves_upwards() {
        let shifted = [(-7, 0), (5, 1), (-5, 1), (-11, 2), (1_000_000, 8)];
        assert_eq!(shifted.map(|(value, by)| shift_rounded(value, by)), [-7, 3, -2, -3, 3906]);
    }

    #[test]
    fn a_quotient_that_does_not_fit_keeps_its_sign() {
        assert_eq!(mul_div(30_000, 20_000, -25_000), -24_000);
        assert_eq!(mul_div(30_000, 20_000, -2), i16::MIN);
    }
}
