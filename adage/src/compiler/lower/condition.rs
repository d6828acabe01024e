//! Lowers conditions to branches.

use super::expression::Value;
use super::{Lowering, fold};
use crate::compiler::error::Result;
use crate::compiler::graph::{BlockId, Exit};
use crate::compiler::syntax::{Binary, Expr, ExprKind, Unary};
use crate::microword::{AluOp, Condition, Operand};

impl<'s> Lowering<'_, '_, 's> {
    /// Ends the block, going to `yes` if `expr` is not zero and to `no` if it is.
    pub(super) fn branch(&mut self, expr: &'s Expr<'s>, yes: BlockId, no: BlockId) -> Result<()> {
        if self.current.is_none() {
            return Ok(());
        }
        self.within(expr.at, |this| {
            let (op, condition, sides) = match &expr.kind {
                ExprKind::Unary(Unary::Not, inner) => return this.branch(inner, no, yes),
                ExprKind::Binary(op @ (Binary::Both | Binary::Either), sides) => {
                    let [second] = this.blocks();
                    let (on_yes, on_no) =
                        if *op == Binary::Both { (second, no) } else { (yes, second) };
                    this.branch(&sides[0], on_yes, on_no)?;
                    this.begin(second);
                    return this.branch(&sides[1], yes, no);
                }
                ExprKind::Binary(Binary::Compare(condition), sides) => {
                    (AluOp::Compare, *condition, this.values(&sides[..])?)
                }
                ExprKind::Call("below", sides) if this.is_built_in("below") => {
                    expr.at.check_arguments("below", 2, sides.len())?;
                    (AluOp::CompareUnsigned, Condition::LESS, this.values(sides)?)
                }
                _ => {
                    let sides = vec![this.value(expr)?, Value::Exact(0)];
                    (AluOp::Compare, Condition::EQUAL.negated(), sides)
                }
            };
            if let (AluOp::Compare, &[Value::Exact(a), Value::Exact(b)]) = (op, &sides[..]) {
                this.end(Exit::Jump(if condition.holds(a.cmp(&b) as i32) { yes } else { no }));
            } else {
                let sides = [this.narrow(sides[0])?, this.narrow(sides[1])?];
                this.compare(op, sides, condition, yes, no);
            }
            Ok(())
        })
    }

    pub(super) fn compare(
        &mut self,
        op: AluOp,
        sides: [Operand; 2],
        condition: Condition,
        yes: BlockId,
        no: BlockId,
    ) {
        match sides {
            [Operand::Constant(a), Operand::Constant(b)] => {
                self.end(Exit::Jump(if condition.holds(fold(op, a, b)) { yes } else { no }));
            }
            [a @ Operand::Constant(_), b] => {
                self.compare(op, [b, a], condition.mirrored(), yes, no)
            }
            [a, b] => {
                self.alu(op, None, a, b);
                self.end(Exit::Branch { condition, yes, no });
            }
        }
    }

    /// `min`, `max` or `abs` at run time.
    pub(super) fn extreme(&mut self, name: &str, arguments: &[Operand]) -> Operand {
        let (first, second) = (arguments[0], arguments.get(1).copied());
        let keep_first = if name == "min" { Condition::GREATER } else { Condition::LESS }.negated();
        let result = self.new_register(first);
        let [other, after] = self.blocks();
        self.compare(AluOp::Compare, [first, second.unwrap_or_default()], keep_first, after, other);
        self.begin(other);
        match second {
            Some(second) => self.copy(result, second),
            None => {
                let negated = Operand::Register(result);
                self.alu(AluOp::SubtractFrom, Some(result), negated, Operand::Constant(0));
            }
        }
        self.begin(after);
        Operand::Register(result)
    }
}
