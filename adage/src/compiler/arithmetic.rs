//! Compile-time arithmetic: exact in 32 bits, and the same on every host.

use super::error::{Position, Result};
use super::syntax::{Binary, Unary};

const QUARTER_TURN: i32 = 16_384;

/// A constant as the 16 bits that a register would hold.
pub(super) fn word(value: i32, at: Position) -> Result<u16> {
    if (-32_768..=65_535).contains(&value) {
        Ok(value as u16)
    } else {
        at.fail(format!("{value} does not fit 16 bits; it must be from -32768 to 65535"))
    }
}

pub(super) fn unary(op: Unary, value: i32, at: Position) -> Result<i32> {
    match op {
        Unary::Negate => binary(Binary::Subtract, 0, value, at),
        Unary::Complement => Ok(!value),
        Unary::Not => Ok((value == 0).into()),
    }
}

pub(super) fn binary(op: Binary, left: i32, right: i32, at: Position) -> Result<i32> {
    let (a, b) = (i64::from(left), i64::from(right));
    let exact = match op {
        Binary::Divide | Binary::Remainder if b == 0 => return at.fail("this divides by zero"),
        Binary::ShiftLeft | Binary::ShiftRight | Binary::ShiftRightLogical if b < 0 => {
            return at.fail(format!("this shifts by {b}; the count cannot be negative"));
        }
        Binary::Add => a + b,
        Binary::Subtract => a - b,
        Binary::Multiply => a * b,
        Binary::Divide => a / b,
        Binary::Remainder => a % b,
        Binary::And => a & b,
        Binary::Or => a | b,
        Binary::Xor => a ^ b,
        Binary::ShiftLeft => a << b.min(32),
        Binary::ShiftRight => a >> b.min(32),
        Binary::ShiftRightLogical if a < 0 => i64::from(word(left, at)?) >> b.min(32),
        Binary::ShiftRightLogical => a >> b.min(32),
        Binary::Compare(condition) => condition.holds(a.cmp(&b) as i32).into(),
        Binary::Both => (a != 0 && b != 0).into(),
        Binary::Either => (a != 0 || b != 0).into(),
    };
    i32::try_from(exact).map_err(|_| at.error("this constant overflows 32 bits"))
}

/// How many arguments a built-in compile-time function takes.
pub(super) fn arity(name: &str) -> Option<usize> {
    match name {
        "min" | "max" => Some(2),
        "abs" | "isqrt" | "sin" | "cos" | "bits" => Some(1),
        _ => None,
    }
}

pub(super) fn function(name: &str, arguments: &[i32], at: Position) -> Result<i32> {
    match (name, arguments) {
        ("min", &[a, b]) => Ok(a.min(b)),
        ("max", &[a, b]) => Ok(a.max(b)),
        ("abs", &[a]) if a < 0 => unary(Unary::Negate, a, at),
        ("abs", &[a]) => Ok(a),
        ("isqrt", &[a]) => a.checked_isqrt().ok_or_else(|| at.error(format!("{a} has no root"))),
        ("sin", &[a]) => Ok(sine(a)),
        ("cos", &[a]) => Ok(sine(a.wrapping_add(QUARTER_TURN))),
        ("bits", &[a]) => {
            let unsigned = if a < 0 { word(a, at)?.into() } else { a };
            Ok((i32::BITS - unsigned.leading_zeros()) as i32)
        }
        _ => at.fail(format!("`{name}` cannot be worked out at compile time")),
    }
}

/// 16,384 times the sine of an angle in 65,536ths of a turn, by its series in 60-bit fixed point.
fn sine(angle: i32) -> i32 {
    const POINT: u32 = 60;
    const PI: i128 = 0x3243_f6a8_885a_308d;
    let within_half_turn = angle & (2 * QUARTER_TURN - 1);
    let folded = within_half_turn.min(2 * QUARTER_TURN - within_half_turn);
    let radians = PI * i128::from(folded) / i128::from(2 * QUARTER_TURN);
    let square = (radians * radians) >> POINT;
    let (mut term, mut sum) = (radians, 0);
    for power in (1..24).step_by(2) {
        sum += term;
        term = -((term * square) >> POINT) / ((power + 1) * (power + 2));
    }
    let magnitude = ((sum * 16_384 + (1 << (POINT - 1))) >> POINT) as i32;
    if angle & (2 * QUARTER_TURN) == 0 { magnitude } else { -magnitude }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_sine_is_rounded_to_nearest() {
        for angle in -65_536..65_536 {
            let exact = (f64::from(angle) * std::f64::consts::TAU / 65_536.0).sin() * 16_384.0;
            assert_eq!(super::sine(angle), exact.round() as i32, "angle {angle}");
        }
    }
}
