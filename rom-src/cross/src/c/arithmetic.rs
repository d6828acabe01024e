//! Operations without side effects, as C expressions.

use anyhow::{Result, bail};

use super::scope::{Scope, signed, truncated};
use super::types::container;
use crate::ir::Sign::{self, Signed, Unsigned};
use crate::ir::{Operation, Operator, Predicate, Type, Value};

/// How many `and`s and `or`s deep a branch's condition is spelled out.
const CONDITION_DEPTH: u32 = 4;

impl Scope<'_> {
    pub(super) fn expression(&self, ty: &Type, operation: &Operation) -> Result<String> {
        Ok(match operation {
            Operation::Binary(operator, left, right) if ty.bits() > 64 => {
                self.wide_binary(*operator, left, right)?
            }
            Operation::Binary(operator, left, right) => self.binary(*operator, left, right)?,
            Operation::Compare(predicate, left, right) => self.compare(*predicate, left, right)?,
            Operation::Convert(value) if value.ty == *ty => self.value(value)?,
            Operation::Convert(value) => self.convert(value, Unsigned, ty)?,
            Operation::SignExtend(value) => self.convert(value, Signed, ty)?,
            Operation::Offset { base, scaled, bytes, in_bounds } => {
                let mut terms = String::new();
                for (index, stride) in scaled {
                    terms += &format!(" + {}", self.scale(index, *stride)?);
                }
                // C lets only arithmetic that stays inside an object be done on pointers.
                let cast = if *in_bounds { "" } else { "(u32)" };
                format!("(ptr)({cast}{}{terms} + (i32){bytes})", self.value(base)?)
            }
            Operation::Select { condition, then, otherwise } => {
                let condition = self.condition(condition)?;
                format!("{condition} ? {} : {}", self.value(then)?, self.value(otherwise)?)
            }
            Operation::Extract { aggregate, path } => self.value(aggregate)? + &member_path(path),
            _ => bail!("{operation:?} is not an expression"),
        })
    }

    /// A truth value to branch on. LLVM merges tests into `and`s and `or`s, but the 68000 is
    /// quicker branching on each than making bytes of them.
    pub(super) fn condition(&self, value: &Value) -> Result<String> {
        self.condition_within(value, CONDITION_DEPTH)
    }

    fn condition_within(&self, value: &Value, depth: u32) -> Result<String> {
        let joined = |left, symbol, right| {
            let side = |value| self.condition_within(value, depth - 1);
            Ok(format!("({} {symbol} {})", side(left)?, side(right)?))
        };
        match self.definition(value).filter(|_| depth > 0) {
            Some(Operation::Binary(Operator::And, left, right)) => joined(left, "&&", right),
            Some(Operation::Binary(Operator::Or, left, right)) => joined(left, "||", right),
            Some(Operation::Select { condition, then, otherwise }) => {
                match (then.constant(), otherwise.constant()) {
                    (_, Some(0)) => joined(condition, "&&", then),
                    (Some(1), _) => joined(condition, "||", otherwise),
                    _ => self.value(value),
                }
            }
            _ => self.value(value),
        }
    }

    fn convert(&self, value: &Value, sign: Sign, to: &Type) -> Result<String> {
        let number = match (value.ty.bits(), to.bits()) {
            (_, 65..) => return self.widen(value, sign, to.bits()),
            (65.., _) => format!("{}.low", self.value(value)?),
            _ => self.number(value, sign)?,
        };
        let cast = if *to == Type::Pointer { "(ptr)" } else { "" };
        Ok(format!("{cast}{}", truncated(to.bits(), &number)))
    }

    pub(super) fn compare(
        &self,
        predicate: Predicate,
        left: &Value,
        right: &Value,
    ) -> Result<String> {
        let Predicate { sign, symbol } = predicate;
        Ok(match left.ty {
            Type::Integer(65..) => format!("{} {symbol} 0", self.wide_order(sign, left, right)?),
            // Left as pointers, a loop's cursor and its end stay in address registers.
            Type::Pointer if matches!(symbol, "==" | "!=") => {
                format!("{} {symbol} {}", self.value(left)?, self.value(right)?)
            }
            _ => format!("{} {symbol} {}", self.number(left, sign)?, self.number(right, sign)?),
        })
    }

    fn binary(&self, operator: Operator, left: &Value, right: &Value) -> Result<String> {
        let bits = left.ty.bits();
        let (a, b) = (self.value(left)?, self.value(right)?);
        let a =
            if self.invites_odd_access(operator, left, right) { format!("OPAQUE({a})") } else { a };
        let text = match operator {
            Operator::Add => format!("{a} + {b}"),
            Operator::Subtract => format!("{a} - {b}"),
            Operator::Multiply => self.multiply(left, right)?,
            Operator::Divide(sign) => self.divide(sign, "/", left, right)?,
            Operator::Remainder(sign) => self.divide(sign, "%", left, right)?,
            Operator::And => format!("{a} & {b}"),
            Operator::Or => format!("{a} | {b}"),
            Operator::Xor => format!("{a} ^ {b}"),
            Operator::ShiftLeft => format!("(u{}){a} << {b}", container(bits).max(32)),
            Operator::ShiftRight(Unsigned) => format!("{a} >> {b}"),
            Operator::ShiftRight(Signed) => format!("{} >> {b}", signed(bits, &a)),
        };
        Ok(truncated(bits, &text))
    }

    /// The sign with which both values fit in `bits`, if there is one.
    fn common_fit(&self, bits: u32, left: &Value, right: &Value) -> Option<Sign> {
        let (left, right) = (self.range(left), self.range(right));
        [Unsigned, Signed].into_iter().find(|&sign| left.fits(bits, sign) && right.fits(bits, sign))
    }

    fn multiply(&self, left: &Value, right: &Value) -> Result<String> {
        let width = container(left.ty.bits());
        // GCC weighs shifts and adds against a multiply, which it can do only for a constant.
        if width <= 16 && right.constant().is_some() {
            return Ok(format!("(u32){} * {}", self.value(left)?, self.value(right)?));
        }
        let (function, sign) = if width <= 16 {
            ("rt_mulu", Unsigned)
        } else if let Some(sign) = self.common_fit(16, left, right) {
            (if sign == Signed { "(i32)rt_muls" } else { "rt_mulu" }, sign)
        } else if width == 32 {
            ("rt_mul32", Unsigned)
        } else {
            match self.common_fit(32, left, right) {
                Some(Signed) => ("rt_muls32", Signed),
                Some(Unsigned) => ("rt_mulu32", Unsigned),
                None => ("rt_mul64", Unsigned),
            }
        };
        Ok(format!("{function}({}, {})", self.number(left, sign)?, self.number(right, sign)?))
    }

    fn scale(&self, index: &Value, stride: u32) -> Result<String> {
        let number = self.number(index, Signed)?;
        let (range, is_short) = (self.range(index), stride <= 0x7fff);
        let function = match [Unsigned, Signed].map(|sign| is_short && range.fits(16, sign)) {
            [true, _] => "rt_mulu",
            [_, true] => "rt_muls",
            _ => "rt_mul32",
        };
        Ok(format!("(i32){function}({number}, {stride})"))
    }

    fn divide(&self, sign: Sign, symbol: &str, left: &Value, right: &Value) -> Result<String> {
        let (a, b) = (self.number(left, sign)?, self.number(right, sign)?);
        let fits = |bits| {
            let both = [left, right].iter().all(|value| self.range(value).fits(bits, sign));
            // The least number divided by -1 has a quotient one bit wider.
            let may_overflow =
                self.range(left).low == -1 << (bits - 1) && self.range(right).low < 0;
            left.ty.bits() <= bits || both && !may_overflow
        };
        let letter = if sign == Signed { 'i' } else { 'u' };
        let width = [16, 32].into_iter().find(|&bits| fits(bits)).unwrap_or(64);
        Ok(match (width, sign, right.constant()) {
            // C would widen these to 32 bits and call a helper.
            (16, Signed, None) => {
                format!("(i16)(rt_divs({a}, {b}) >> {})", if symbol == "%" { 16 } else { 0 })
            }
            _ => format!("({letter}{width})(({letter}{width}){a} {symbol} ({letter}{width}){b})"),
        })
    }
}

pub(super) fn member_path(path: &[u32]) -> String {
    path.iter().map(|index| format!(".f{index}")).collect()
}
