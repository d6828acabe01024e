//! Divisions with a 16-bit quotient.

/// The two halves of a division's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Division<T> {
    /// Rounded toward zero; the type's nearest limit when it does not fit.
    pub quotient: T,
    /// Has the dividend's sign, if the quotient fits.
    pub remainder: T,
}

/// Signed division. Panics if `divisor` is zero.
pub fn divs(dividend: i32, divisor: i16) -> Division<i16> {
    let quotient = dividend.saturating_div(divisor.into()).clamp(-0x8000, 0x7FFF) as i16;
    Division { quotient, remainder: dividend.wrapping_rem(divisor.into()) as i16 }
}

/// Unsigned division. Panics if `divisor` is zero.
pub fn divu(dividend: u32, divisor: u16) -> Division<u16> {
    let quotient = (dividend / u32::from(divisor)).min(0xFFFF) as u16;
    Division { quotient, remainder: (dividend % u32::from(divisor)) as u16 }
}
