//! Integers of 65 to 128 bits. LLVM makes them when it sums a 64-bit series in closed form.

use anyhow::Result;

use super::scope::Scope;
use crate::ir::{Operator, Sign, Value};

pub(super) fn literal(number: u128) -> String {
    format!("((wide){{{:#x}, {:#x}}})", number >> 64, number as u64)
}

impl Scope<'_> {
    /// Any integer, extended to 128 bits.
    fn extended(&self, value: &Value, sign: Sign) -> Result<String> {
        Ok(match (value.ty.bits(), sign) {
            (65.., Sign::Unsigned) => self.value(value)?,
            (bits @ 65.., Sign::Signed) => format!("wide_signed({}, {bits})", self.value(value)?),
            (_, Sign::Unsigned) => format!("((wide){{0, {}}})", self.number(value, sign)?),
            (_, Sign::Signed) => format!("wide_from_signed({})", self.number(value, sign)?),
        })
    }

    pub(super) fn widen(&self, value: &Value, sign: Sign, bits: u32) -> Result<String> {
        Ok(format!("wide_truncate({}, {bits})", self.extended(value, sign)?))
    }

    /// An expression that is negative, zero or positive as `left` is less, equal or greater.
    pub(super) fn wide_order(&self, sign: Sign, left: &Value, right: &Value) -> Result<String> {
        let (a, b) = (self.extended(left, sign)?, self.extended(right, sign)?);
        Ok(format!("wide_order({a}, {b}, {})", u8::from(sign == Sign::Signed)))
    }

    pub(super) fn wide_binary(
        &self,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> Result<String> {
        let (function, sign) = match operator {
            Operator::Add => ("add", None),
            Operator::Subtract => ("subtract", None),
            Operator::Multiply => ("multiply", None),
            Operator::And => ("and", None),
            Operator::Or => ("or", None),
            Operator::Xor => ("xor", None),
            Operator::ShiftLeft => ("shift_left", None),
            Operator::ShiftRight(sign) => ("shift_right", Some(sign)),
            Operator::Divide(sign) => ("divide", Some(sign)),
            Operator::Remainder(sign) => ("remainder", Some(sign)),
        };
        let extended = |value| self.extended(value, sign.unwrap_or(Sign::Unsigned));
        let is_signed = sign.map(|sign| format!(", {}", u8::from(sign == Sign::Signed)));
        let arguments =
            format!("{}, {}{}", extended(left)?, extended(right)?, is_signed.unwrap_or_default());
        Ok(format!("wide_truncate(wide_{function}({arguments}), {})", left.ty.bits()))
    }
}
