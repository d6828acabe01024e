//! Bounds on a value, from how it was made. They show when a 16-bit multiply or divide will do.

use super::scope::Scope;
use crate::ir::{Operation, Operator, Sign, Value, ValueKind};

/// How many definitions to look back through.
const DEPTH: u32 = 5;
const MOST_PHI_INPUTS: usize = 4;

/// Inclusive bounds on a value of up to 64 bits, read as signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub(super) low: i128,
    pub(super) high: i128,
}

impl Range {
    fn of_width(bits: u32, sign: Sign) -> Self {
        match sign {
            Sign::Signed => Self { low: -1 << (bits - 1), high: (1 << (bits - 1)) - 1 },
            Sign::Unsigned => Self { low: 0, high: (1 << bits) - 1 },
        }
    }

    pub(super) fn fits(self, bits: u32, sign: Sign) -> bool {
        let limits = Self::of_width(bits, sign);
        limits.low <= self.low && self.high <= limits.high
    }

    fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Bounds on the same `bits`, read as unsigned.
    fn unsigned(self, bits: u32) -> Self {
        if self.low >= 0 { self } else { Self::of_width(bits, Sign::Unsigned) }
    }

    /// Bounds on an operation that is monotonic in each operand.
    fn corners(self, other: Self, operation: fn(i128, i128) -> i128) -> Self {
        let mut results = [self.low, self.high]
            .map(|left| [operation(left, other.low), operation(left, other.high)])
            .concat();
        results.sort_unstable();
        Self { low: results[0], high: results[3] }
    }
}

impl Scope<'_> {
    pub(super) fn range(&self, value: &Value) -> Range {
        self.range_within(value, DEPTH)
    }

    fn range_within(&self, value: &Value, depth: u32) -> Range {
        let bits = value.ty.bits();
        if let Some(number) = value.signed_constant() {
            return Range { low: number, high: number };
        }
        let definition = self.definition(value).filter(|_| depth > 0);
        let derived = definition.and_then(|operation| self.derive(operation, bits, depth - 1));
        // A result that does not fit has wrapped, and may be anything.
        let fitting = derived.filter(|range| range.fits(bits, Sign::Signed));
        fitting.unwrap_or(Range::of_width(bits, Sign::Signed))
    }

    fn derive(&self, operation: &Operation, bits: u32, depth: u32) -> Option<Range> {
        let range =
            |value: &Value| (value.ty.bits() <= 64).then(|| self.range_within(value, depth));
        match operation {
            Operation::SignExtend(value) => range(value),
            Operation::Convert(value) if value.ty.bits() < bits => {
                Some(range(value)?.unsigned(value.ty.bits()))
            }
            // A frozen value may be poison that was made into anything, so only truncation counts.
            Operation::Convert(value) if value.ty.bits() > bits => range(value),
            Operation::Select { then, otherwise, .. } => {
                Some(range(then)?.union(range(otherwise)?))
            }
            Operation::Phi(incoming) if incoming.len() <= MOST_PHI_INPUTS => {
                incoming.iter().map(|(value, _)| range(value)).reduce(|a, b| Some(a?.union(b?)))?
            }
            Operation::Binary(operator, left, right) => {
                binary(*operator, range(left)?, range(right)?, bits)
            }
            Operation::Call { callee, arguments } => {
                let ValueKind::Global(name) = &callee.kind else { return None };
                let argument = |index: usize| range(&arguments.get(index)?.value);
                intrinsic(name.strip_prefix("llvm.")?, argument(0)?, argument(1)?, bits)
            }
            _ => None,
        }
    }
}

fn binary(operator: Operator, left: Range, right: Range, bits: u32) -> Option<Range> {
    let is_shift_count = right.low >= 0 && right.high < bits.into();
    Some(match operator {
        Operator::Add => left.corners(right, |a, b| a + b),
        Operator::Subtract => left.corners(right, |a, b| a - b),
        Operator::Multiply => left.corners(right, |a, b| a * b),
        Operator::ShiftLeft if is_shift_count => left.corners(right, |a, b| a << b),
        Operator::ShiftRight(sign) if is_shift_count => {
            let left = if sign == Sign::Signed { left } else { left.unsigned(bits) };
            left.corners(right, |a, b| a >> b)
        }
        Operator::And => {
            Range { low: 0, high: left.unsigned(bits).high.min(right.unsigned(bits).high) }
        }
        Operator::Or | Operator::Xor if left.low >= 0 && right.low >= 0 => Range {
            low: 0,
            high: (left.high.max(right.high) as u128 + 1).next_power_of_two() as i128 - 1,
        },
        Operator::Divide(Sign::Unsigned) if right.low > 0 => {
            left.unsigned(bits).corners(right, |a, b| a / b)
        }
        Operator::Remainder(Sign::Unsigned) if right.low > 0 => {
            Range { low: 0, high: right.high - 1 }
        }
        _ => return None,
    })
}

fn intrinsic(name: &str, left: Range, right: Range, bits: u32) -> Option<Range> {
    Some(match name.split('.').next()? {
        "smin" => left.corners(right, i128::min),
        "smax" => left.corners(right, i128::max),
        "umin" => left.unsigned(bits).corners(right.unsigned(bits), i128::min),
        "umax" => left.unsigned(bits).corners(right.unsigned(bits), i128::max),
        "abs" => Range { low: 0, high: left.low.abs().max(left.high.abs()) },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn apply(operator: Operator, a: i8, b: i8) -> Option<i8> {
        Some(match operator {
            Operator::Add => a.wrapping_add(b),
            Operator::Subtract => a.wrapping_sub(b),
            Operator::Multiply => a.wrapping_mul(b),
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
            Operator::ShiftLeft => a.checked_shl(b as u32)?,
            Operator::ShiftRight(Sign::Signed) => a.checked_shr(b as u32)?,
            Operator::ShiftRight(Sign::Unsigned) => (a as u8).checked_shr(b as u32)? as i8,
            Operator::Divide(_) => (a as u8).checked_div(b as u8)? as i8,
            Operator::Remainder(_) => (a as u8).checked_rem(b as u8)? as i8,
        })
    }

    #[test]
    fn bounds_hold_every_result_of_byte_arithmetic() {
        use {Operator::*, Sign::*};
        let ends = [-128, -9, -1, 0, 1, 3, 7, 64, 127];
        let spans: Vec<_> = ends
            .iter()
            .flat_map(|&low| ends.map(|high| low..=high))
            .filter(|span| !span.is_empty())
            .collect();
        let range = |span: &std::ops::RangeInclusive<i8>| Range {
            low: (*span.start()).into(),
            high: (*span.end()).into(),
        };
        let shifts = [ShiftLeft, ShiftRight(Signed), ShiftRight(Unsigned)];
        let others = [Add, Subtract, Multiply, And, Or, Xor, Divide(Unsigned), Remainder(Unsigned)];
        for operator in shifts.into_iter().chain(others) {
            let mut checked = 0;
            for (left, right) in spans.iter().flat_map(|l| spans.iter().map(move |r| (l, r))) {
                let bounds = binary(operator, range(left), range(right), 8);
                let Some(bounds) = bounds.filter(|bounds| bounds.fits(8, Signed)) else { continue };
                for (a, b) in left.clone().flat_map(|a| right.clone().map(move |b| (a, b))) {
                    let result = apply(operator, a, b).unwrap().into();
                    assert!((bounds.low..=bounds.high).contains(&result), "{a} {operator:?} {b}");
                    checked += 1;
                }
            }
            assert!(checked > 1000, "{operator:?} is hardly ever bounded");
        }
    }
}
