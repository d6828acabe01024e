//! Parses statements.

use super::Parser;
use super::expression::binary_operator;
use crate::compiler::error::Result;
use crate::compiler::syntax::{Body, Expr, ExprKind, Statement, StatementKind};

const COMPOUND_ASSIGNMENTS: [&str; 8] = ["+=", "-=", "&=", "|=", "^=", "<<=", ">>=", ">>>="];

impl<'s> Parser<'s> {
    pub(super) fn body(&mut self) -> Result<Body<'s>> {
        self.expect("{")?;
        let mut body = Vec::new();
        while !self.eat("}") {
            let at = self.peek().at;
            if !self.eat(";") {
                body.push(Statement { kind: self.nested(Self::statement)?, at });
            }
        }
        Ok(body)
    }

    fn statement(&mut self) -> Result<StatementKind<'s>> {
        Ok(if self.eat("if") {
            self.if_chain()?
        } else if self.eat("while") {
            StatementKind::While(self.expression()?, self.body()?)
        } else if self.eat("loop") {
            StatementKind::Loop(self.body()?)
        } else if self.eat("repeat") {
            StatementKind::Repeat(self.expression()?, self.body()?)
        } else if self.eat("match") {
            self.match_arms()?
        } else if self.sees("{") {
            StatementKind::Block(self.body()?)
        } else {
            let statement = self.simple_statement()?;
            if !self.eat(";") {
                // The line that lacks it is more use than the line of whatever comes next.
                return self.tokens[self.next - 1].at.fail("expected `;` to end this statement");
            }
            statement
        })
    }

    fn simple_statement(&mut self) -> Result<StatementKind<'s>> {
        if self.eat("break") {
            Ok(StatementKind::Break)
        } else if self.eat("continue") {
            Ok(StatementKind::Continue)
        } else if self.eat("return") {
            let value = (!self.sees(";")).then(|| self.expression()).transpose()?;
            self.facts.returns += 1;
            self.facts.returns_value |= value.is_some();
            Ok(StatementKind::Return(value))
        } else if self.eat("let") {
            self.declaration()
        } else {
            self.assignment_or_call()
        }
    }

    fn declaration(&mut self) -> Result<StatementKind<'s>> {
        if !self.eat("(") {
            let name = self.name()?;
            self.expect("=")?;
            return Ok(StatementKind::Let(name, self.expression()?));
        }
        let high = self.name()?;
        self.expect(",")?;
        let low = self.name()?;
        self.expect(")")?;
        self.expect("=")?;
        Ok(StatementKind::LetPair([high, low], self.expression()?))
    }

    fn assignment_or_call(&mut self) -> Result<StatementKind<'s>> {
        let target = self.expression()?;
        let compound = COMPOUND_ASSIGNMENTS.into_iter().find(|symbol| self.eat(symbol));
        if compound.is_none() && !self.eat("=") {
            return match target.kind {
                ExprKind::Call(..) => Ok(StatementKind::Call(target)),
                _ => self.unexpected("an assignment"),
            };
        }
        self.note_assigned(&target);
        let operator = compound.and_then(|symbol| binary_operator(symbol.trim_end_matches('=')));
        Ok(StatementKind::Assign(target, operator.map(|(op, _)| op), self.expression()?))
    }

    fn note_assigned(&mut self, target: &Expr<'s>) {
        match &target.kind {
            ExprKind::Name(name) => _ = self.facts.assigned.insert(name),
            ExprKind::Pair(halves) => halves.iter().for_each(|half| self.note_assigned(half)),
            _ => {}
        }
    }

    fn if_chain(&mut self) -> Result<StatementKind<'s>> {
        let mut arms = Vec::new();
        loop {
            arms.push((self.expression()?, self.body()?));
            if !self.eat("else") {
                return Ok(StatementKind::If(arms, Vec::new()));
            }
            if !self.eat("if") {
                return Ok(StatementKind::If(arms, self.body()?));
            }
        }
    }

    fn match_arms(&mut self) -> Result<StatementKind<'s>> {
        let subject = self.expression()?;
        self.expect("{")?;
        let mut arms = Vec::new();
        while !self.eat("}") {
            let mut cases = vec![self.case()?];
            while self.eat("|") {
                cases.push(self.case()?);
            }
            self.expect("=>")?;
            let body = self.body()?;
            self.eat(",");
            if let [Expr { kind: ExprKind::Name("_"), .. }] = cases[..] {
                self.expect("}")?;
                return Ok(StatementKind::Match(subject, arms, body));
            }
            arms.push((cases, body));
        }
        Ok(StatementKind::Match(subject, arms, Vec::new()))
    }
}
