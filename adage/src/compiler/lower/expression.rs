//! Lowers expressions to operands.

use super::{Lowering, fold};
use crate::compiler::arithmetic;
use crate::compiler::error::Result;
use crate::compiler::graph::Exit;
use crate::compiler::symbols::{Local, Symbol};
use crate::compiler::syntax::{Binary, Expr, ExprKind, Unary};
use crate::microword::{AluOp, Operand};

#[derive(Clone, Copy)]
pub(super) enum Value {
    /// Made of constants alone, so exact in 32 bits.
    Exact(i32),
    /// Sixteen bits, which wrap even where the compiler happens to know them.
    Word(Operand),
}

impl<'s> Lowering<'_, '_, 's> {
    pub(super) fn operand(&mut self, expr: &'s Expr<'s>) -> Result<Operand> {
        let value = self.value(expr)?;
        self.within(expr.at, |this| this.narrow(value))
    }

    /// Several operands, each as it was when its turn came.
    pub(super) fn operands(&mut self, exprs: &'s [Expr<'s>]) -> Result<Vec<Operand>> {
        self.values(exprs)?.into_iter().map(|value| self.narrow(value)).collect()
    }

    pub(super) fn values(&mut self, exprs: &'s [Expr<'s>]) -> Result<Vec<Value>> {
        let last_call = exprs.iter().rposition(|expr| expr.calls).unwrap_or(0);
        let mut values = Vec::new();
        for (index, expr) in exprs.iter().enumerate() {
            values.push(match self.value(expr)? {
                Value::Word(word) if index < last_call => Value::Word(self.snapshot(word)),
                value => value,
            });
        }
        Ok(values)
    }

    pub(super) fn narrow(&self, value: Value) -> Result<Operand> {
        match value {
            Value::Exact(exact) => Ok(Operand::Constant(arithmetic::word(exact, self.at)?)),
            Value::Word(operand) => Ok(operand),
        }
    }

    pub(super) fn value(&mut self, expr: &'s Expr<'s>) -> Result<Value> {
        self.within(expr.at, |this| match &expr.kind {
            ExprKind::Number(value) => Ok(Value::Exact(*value)),
            ExprKind::Name(name) => this.named(name, expr),
            ExprKind::Index(..) => {
                let place = this.place(expr)?;
                this.fetch(place).map(Value::Word)
            }
            ExprKind::Call(name, arguments) => this
                .call(name, arguments, expr)?
                .ok_or_else(|| expr.at.error(format!("`{name}` gives no single value"))),
            ExprKind::Pair(_) => expr.at.fail("a pair is not a single value"),
            ExprKind::Choice(parts) => this.choice(parts),
            ExprKind::Unary(Unary::Not, _)
            | ExprKind::Binary(Binary::Compare(_) | Binary::Both | Binary::Either, _) => {
                this.truth(expr)
            }
            ExprKind::Unary(op, inner) => this.unary(*op, inner),
            ExprKind::Binary(Binary::Divide | Binary::Remainder, _) => {
                this.constant(expr).map(Value::Exact).map_err(|mut error| {
                    error.message += " (`/` and `%` work only at compile time)";
                    error
                })
            }
            ExprKind::Binary(op, sides) => {
                if *op == Binary::Multiply
                    && !sides.iter().any(|side| this.is_power_of_two(side))
                    && let Ok(product) = this.constant(expr)
                {
                    return Ok(Value::Exact(product));
                }
                let sides = this.values(&sides[..])?;
                this.binary(*op, sides[0], sides[1])
            }
        })
    }

    /// A product with such a factor is a shift, so its other side keeps its run-time meaning.
    fn is_power_of_two(&mut self, factor: &Expr<'s>) -> bool {
        matches!(factor.kind, ExprKind::Number(_) | ExprKind::Name(_))
            && self.constant(factor).is_ok_and(|value| value > 0 && value.count_ones() == 1)
    }

    fn named(&mut self, name: &str, expr: &'s Expr<'s>) -> Result<Value> {
        match (self.local(name), self.routines.symbols.get(name)) {
            (Some(Local::Known(value)), _) => Ok(Value::Word(Operand::Constant(value as u16))),
            (Some(Local::Register(register)), _) | (None, Some(Symbol::Register(register))) => {
                Ok(Value::Word(Operand::Register(register)))
            }
            _ if name == "acc" => expr.at.fail("read `acc` with scaled(n), high() or low()"),
            _ => self.constant(expr).map(Value::Exact),
        }
    }

    fn unary(&mut self, op: Unary, inner: &'s Expr<'s>) -> Result<Value> {
        match (op, self.value(inner)?) {
            (Unary::Negate, value) => self.binary(Binary::Subtract, Value::Exact(0), value),
            // So that a mask such as ~0x8000 still fits a word.
            (_, Value::Exact(mask @ 0x8000..=0xffff)) => {
                Ok(Value::Word(Operand::Constant(!mask as u16)))
            }
            (_, value) => self.binary(Binary::Xor, value, Value::Exact(-1)),
        }
    }

    pub(super) fn binary(&mut self, op: Binary, left: Value, right: Value) -> Result<Value> {
        if let (Value::Exact(left), Value::Exact(right)) = (left, right) {
            return arithmetic::binary(op, left, right, self.at).map(Value::Exact);
        }
        let (a, b) = (self.narrow(left)?, self.narrow(right)?);
        let op = match op {
            Binary::Add => AluOp::Add,
            Binary::Subtract => AluOp::Subtract,
            Binary::And => AluOp::And,
            Binary::Or => AluOp::Or,
            Binary::Xor => AluOp::Xor,
            Binary::ShiftLeft => AluOp::ShiftLeft,
            Binary::ShiftRight => AluOp::ShiftRight,
            Binary::ShiftRightLogical => AluOp::ShiftRightLogical,
            _ => return self.product(a, b).map(Value::Word),
        };
        Ok(Value::Word(self.combine(op, a, b)))
    }

    fn product(&mut self, a: Operand, b: Operand) -> Result<Operand> {
        match (a, b) {
            (Operand::Constant(a), Operand::Constant(b)) => {
                Ok(Operand::Constant(a.wrapping_mul(b)))
            }
            (Operand::Constant(0), _) | (_, Operand::Constant(0)) => Ok(Operand::Constant(0)),
            (Operand::Constant(n), other) | (other, Operand::Constant(n))
                if n.is_power_of_two() =>
            {
                Ok(self.combine(AluOp::ShiftLeft, other, Operand::Constant(n.ilog2() as u16)))
            }
            _ => self
                .at
                .fail("the ALU multiplies only by a power of two; the MA1024 has `acc = a * b`"),
        }
    }

    /// One two-operand ALU operation, or none if it can be done without.
    pub(super) fn combine(&mut self, op: AluOp, a: Operand, b: Operand) -> Operand {
        use AluOp::{Add, And, Or, Subtract, Xor};
        match (op, a, b) {
            (_, Operand::Constant(a), Operand::Constant(b)) => {
                Operand::Constant(fold(op, a, b) as u16)
            }
            (Add | And | Or | Xor, Operand::Constant(_), _) => self.combine(op, b, a),
            (Subtract, Operand::Constant(_), _) => self.compute(AluOp::SubtractFrom, b, a),
            (And, _, Operand::Constant(0)) => b,
            (And, _, Operand::Constant(0xffff)) | (_, _, Operand::Constant(0)) => a,
            (And, _, Operand::Register(_)) => match self.just_complemented(b) {
                Some(mask) => self.compute(AluOp::AndNot, a, mask),
                None => self.compute(And, a, b),
            },
            _ => self.compute(op, a, b),
        }
    }

    /// The `m` of a `value` that the last operation set to `~m`.
    fn just_complemented(&mut self, value: Operand) -> Option<Operand> {
        let alu = self.last_op()?.word.alu;
        let complements = (alu.op, alu.b) == (AluOp::Xor, Operand::Constant(0xffff));
        (complements && alu.result == value.register() && alu.result != Some(alu.a))
            .then_some(Operand::Register(alu.a))
    }

    fn choice(&mut self, [condition, values @ ..]: &'s [Expr<'s>; 3]) -> Result<Value> {
        let [yes, no, after] = self.blocks();
        self.branch(condition, yes, no)?;
        if self.reached[yes] != self.reached[no] {
            let (block, value) =
                if self.reached[yes] { (yes, &values[0]) } else { (no, &values[1]) };
            self.begin(block);
            return self.value(value);
        }
        let result = self.graph.fresh();
        for (block, value) in [yes, no].into_iter().zip(values) {
            self.begin(block);
            let value = self.operand(value)?;
            self.copy(result, value);
            self.end(Exit::Jump(after));
        }
        self.begin(after);
        Ok(Value::Word(Operand::Register(result)))
    }

    /// A condition as 1 or 0.
    pub(super) fn truth(&mut self, condition: &'s Expr<'s>) -> Result<Value> {
        let [yes, no, after] = self.blocks();
        self.branch(condition, yes, no)?;
        let result = self.graph.fresh();
        for (block, value) in [(yes, 1), (no, 0)] {
            self.begin(block);
            self.copy(result, Operand::Constant(value));
            self.end(Exit::Jump(after));
        }
        self.begin(after);
        let known = (self.reached[yes] != self.reached[no]).then_some(self.reached[yes].into());
        Ok(Value::Word(known.map_or(Operand::Register(result), Operand::Constant)))
    }
}
