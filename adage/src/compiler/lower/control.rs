//! Lowers statements: choices, loops and the ways out of them.

use super::{Loop, Lowering};
use crate::compiler::arithmetic;
use crate::compiler::error::Result;
use crate::compiler::graph::{BlockId, Exit};
use crate::compiler::syntax::{Body, Expr, ExprKind, Statement, StatementKind};
use crate::microword::{AluOp, Condition, MOST_REPEATS, Operand};
use std::collections::BTreeMap;

const LARGEST_TABLE: i32 = 256;
/// Spare table entries worth a microcycle saved.
const MOST_PADDING: i32 = 16;
/// Up to this many cases, comparing is no slower than a table.
const MOST_COMPARED: usize = 2;

impl<'s> Lowering<'_, '_, 's> {
    pub(super) fn statements(&mut self, statements: &'s [Statement<'s>]) -> Result<()> {
        for statement in statements {
            if self.current.is_none() {
                break;
            }
            self.within(statement.at, |this| this.statement(&statement.kind))?;
        }
        Ok(())
    }

    fn scope(&mut self, body: &'s Body<'s>) -> Result<()> {
        let outer = self.frame.locals.len();
        self.statements(body)?;
        self.frame.locals.truncate(outer);
        Ok(())
    }

    fn statement(&mut self, statement: &'s StatementKind<'s>) -> Result<()> {
        match statement {
            StatementKind::Let(name, value) => {
                let value = self.operand(value)?;
                self.declare(name, value)
            }
            StatementKind::LetPair([high, low], value) => {
                let halves = self.pair(value)?;
                self.declare(high, halves[0])?;
                self.declare(low, halves[1])
            }
            StatementKind::Assign(target, op, value) => self.assign(target, *op, value),
            StatementKind::Call(call) => match &call.kind {
                ExprKind::Call(name, arguments) => self.call(name, arguments, call).map(drop),
                _ => self.value(call).map(drop),
            },
            StatementKind::Block(body) => self.scope(body),
            StatementKind::If(arms, otherwise) => self.if_chain(arms, otherwise),
            StatementKind::While(condition, body) => self.while_loop(Some(condition), body),
            StatementKind::Loop(body) => self.while_loop(None, body),
            StatementKind::Repeat(count, body) => self.repeat(count, body),
            StatementKind::Match(subject, arms, otherwise) => self.select(subject, arms, otherwise),
            StatementKind::Break => self.leave("break", |inner| inner.after),
            StatementKind::Continue => self.leave("continue", |inner| inner.next_pass),
            StatementKind::Return(value) => self.return_from_frame(value.as_ref()),
        }
    }

    fn leave(&mut self, keyword: &str, target: fn(&Loop) -> BlockId) -> Result<()> {
        let inner = self.frame.loops.last();
        let inner =
            inner.ok_or_else(|| self.at.error(format!("`{keyword}` is outside any loop")))?;
        self.end(Exit::Jump(target(inner)));
        Ok(())
    }

    fn return_from_frame(&mut self, value: Option<&'s Expr<'s>>) -> Result<()> {
        if let Some(result) = self.frame.result {
            let value = value
                .ok_or_else(|| self.at.error("this `return` needs a value, as others have"))?;
            let value = self.operand(value)?;
            self.copy(result, value);
        }
        self.end(Exit::Jump(self.frame.after));
        Ok(())
    }

    fn arm(&mut self, block: BlockId, body: &'s Body<'s>, after: BlockId) -> Result<()> {
        self.begin(block);
        self.scope(body)?;
        self.end(Exit::Jump(after));
        Ok(())
    }

    fn if_chain(
        &mut self,
        arms: &'s [(Expr<'s>, Body<'s>)],
        otherwise: &'s Body<'s>,
    ) -> Result<()> {
        let [after] = self.blocks();
        for (condition, body) in arms {
            if self.current.is_none() {
                break;
            }
            let [yes, no] = self.blocks();
            self.branch(condition, yes, no)?;
            self.arm(yes, body, after)?;
            self.begin(no);
        }
        self.scope(otherwise)?;
        self.begin(after);
        Ok(())
    }

    /// Lowers a loop's body, and goes on from where its next pass is decided.
    fn loop_body(&mut self, top: BlockId, body: &'s Body<'s>, after: BlockId) -> Result<()> {
        let [next_pass] = self.blocks();
        self.begin(top);
        self.frame.loops.push(Loop { next_pass, after });
        self.scope(body)?;
        self.frame.loops.pop();
        self.begin(next_pass);
        Ok(())
    }

    /// The test is made once ahead of the loop and again at its foot, so a pass takes one branch.
    fn while_loop(&mut self, condition: Option<&'s Expr<'s>>, body: &'s Body<'s>) -> Result<()> {
        let [top, after] = self.blocks();
        if let Some(condition) = condition {
            self.branch(condition, top, after)?;
        }
        self.loop_body(top, body, after)?;
        match condition {
            Some(condition) => self.branch(condition, top, after)?,
            None => self.end(Exit::Jump(top)),
        }
        self.begin(after);
        Ok(())
    }

    fn repeat(&mut self, count: &'s Expr<'s>, body: &'s Body<'s>) -> Result<()> {
        if self.in_repeat {
            return self.at.fail("`repeat` cannot nest: the sequencer has one counter");
        }
        let count = self.operand(count)?;
        let [top, after] = self.blocks();
        match count {
            Operand::Constant(count @ 1..=MOST_REPEATS) => {
                self.end(Exit::Count { constant: Some(count), next: top });
            }
            Operand::Constant(count) => {
                let count = count as i16;
                return self
                    .at
                    .fail(format!("`repeat` counts from 1 to {MOST_REPEATS}, not {count}"));
            }
            _ => self.end_with_value(count, Exit::Count { constant: None, next: top }),
        }
        self.in_repeat = true;
        self.loop_body(top, body, after)?;
        self.in_repeat = false;
        self.end(Exit::Repeat { body: top, next: after });
        self.begin(after);
        Ok(())
    }

    fn select(
        &mut self,
        subject: &'s Expr<'s>,
        arms: &'s [(Vec<Expr<'s>>, Body<'s>)],
        otherwise: &'s Body<'s>,
    ) -> Result<()> {
        let subject = self.operand(subject)?;
        let [other, after] = self.blocks();
        let (mut cases, mut blocks) = (BTreeMap::new(), Vec::new());
        for (patterns, _) in arms {
            let [block] = self.blocks();
            blocks.push(block);
            for pattern in patterns {
                let case = self.within(pattern.at, |this| this.constant(pattern))?;
                if cases.insert(arithmetic::word(case, pattern.at)? as i16, block).is_some() {
                    return pattern.at.fail(format!("this `match` already has a case for {case}"));
                }
            }
        }
        self.dispatch(subject, &cases, other)?;
        for (block, (_, body)) in blocks.into_iter().zip(arms) {
            self.arm(block, body, after)?;
        }
        self.arm(other, otherwise, after)?;
        self.begin(after);
        Ok(())
    }

    fn dispatch(
        &mut self,
        subject: Operand,
        cases: &BTreeMap<i16, BlockId>,
        other: BlockId,
    ) -> Result<()> {
        if cases.len() <= MOST_COMPARED || subject.register().is_none() {
            for (&case, &block) in cases {
                let [next] = self.blocks();
                let sides = [subject, Operand::Constant(case as u16)];
                self.compare(AluOp::Compare, sides, Condition::EQUAL, block, next);
                self.begin(next);
            }
            self.end(Exit::Jump(other));
            return Ok(());
        }
        let bound = |case: Option<&i16>| case.map_or(0, |&case| i32::from(case));
        let (least, most) = (bound(cases.keys().next()), bound(cases.keys().next_back()));
        if most - least >= LARGEST_TABLE {
            return self.at.fail(format!(
                "the cases run from {least} to {most}; a `match` spans at most {LARGEST_TABLE} values"
            ));
        }
        let first = if (0..=MOST_PADDING).contains(&least) { 0 } else { least };
        let ceiling = self.ceiling(subject).filter(|&top| first == 0 && top <= most + MOST_PADDING);
        let index = self.combine(AluOp::Subtract, subject, Operand::Constant(first as u16));
        if ceiling.is_none() {
            let [inside] = self.blocks();
            let sides = [index, Operand::Constant((most - first + 1) as u16)];
            self.compare(AluOp::CompareUnsigned, sides, Condition::LESS, inside, other);
            self.begin(inside);
        }
        let target = |case: i32| cases.get(&(case as i16)).copied().unwrap_or(other);
        let table = (first..=ceiling.unwrap_or(most)).map(target).collect();
        self.end_with_value(index, Exit::Table(table));
        Ok(())
    }

    /// The most that a value can be, if the last operation masked or shifted it.
    fn ceiling(&mut self, value: Operand) -> Option<i32> {
        let alu = self.last_op()?.word.alu;
        match (alu.op, alu.b) {
            _ if alu.result != value.register() => None,
            (AluOp::And, Operand::Constant(mask)) => Some(mask.into()),
            (AluOp::ShiftRightLogical, Operand::Constant(n)) => Some(0xffff >> n.min(16)),
            _ => None,
        }
    }
}
