//! Products and quotients that each take one `muls.w`, `mulu.w` or `divs.w`.

use simnet83_divide::divs;

/// The fraction nearest to 1.
pub const ONE: i16 = i16::MAX;

/// The whole product.
#[inline]
pub const fn mul(a: i16, b: i16) -> i32 {
    a as i32 * b as i32
}

/// The whole unsigned product.
#[inline]
pub const fn mulu(a: u16, b: u16) -> u32 {
    a as u32 * b as u32
}

/// A product with a fraction, or a sum of such products, rounded back to the other factor's unit.
#[inline]
pub fn round(product: i32) -> i16 {
    instructions::simnet83_round(product)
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

#[cfg(target_arch = "m68k")]
mod instructions {
    // SAFETY: the build's `prelude.h` defines both, and they touch no memory.
    unsafe extern "C" {
        #[unsafe(ffi_const)]
        pub(super) safe fn simnet83_round(product: i32) -> i16;
        #[unsafe(ffi_const)]
        pub(super) safe fn simnet83_pack(high: i16, low: i16) -> u32;
    }
}

#[cfg(not(target_arch = "m68k"))]
mod instructions {
    pub(super) fn simnet83_round(product: i32) -> i16 {
        (product.wrapping_add(0x4000) >> 15) as i16
    }

    pub(super) fn simnet83_pack(high: i16, low: i16) -> u32 {
        u32::from(high as u16) << 16 | u32::from(low as u16)
    }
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
    fn a_quotient_that_does_not_fit_keeps_its_sign() {
        assert_eq!(mul_div(30_000, 20_000, -25_000), -24_000);
        assert_eq!(mul_div(30_000, 20_000, -2), i16::MIN);
    }
}
