//! Parses expressions, with Rust's precedence.

use super::{DEEPEST_NESTING, Parser, too_deep};
use crate::compiler::error::{Position, Result};
use crate::compiler::lexer::{Kind, Token};
use crate::compiler::syntax::{Binary, Expr, ExprKind, Unary};
use crate::microword::Condition;

const COMPARISON: u8 = 3;
const BITWISE_OR: u8 = 4;

/// An operator, and how tightly it binds.
pub(super) fn binary_operator(symbol: &str) -> Option<(Binary, u8)> {
    let compare = |condition| (Binary::Compare(condition), COMPARISON);
    Some(match symbol {
        "||" => (Binary::Either, 1),
        "&&" => (Binary::Both, 2),
        "==" => compare(Condition::EQUAL),
        "!=" => compare(Condition::EQUAL.negated()),
        "<" => compare(Condition::LESS),
        ">=" => compare(Condition::LESS.negated()),
        ">" => compare(Condition::GREATER),
        "<=" => compare(Condition::GREATER.negated()),
        "|" => (Binary::Or, BITWISE_OR),
        "^" => (Binary::Xor, 5),
        "&" => (Binary::And, 6),
        "<<" => (Binary::ShiftLeft, 7),
        ">>" => (Binary::ShiftRight, 7),
        ">>>" => (Binary::ShiftRightLogical, 7),
        "+" => (Binary::Add, 8),
        "-" => (Binary::Subtract, 8),
        "*" => (Binary::Multiply, 9),
        "/" => (Binary::Divide, 9),
        "%" => (Binary::Remainder, 9),
        _ => return None,
    })
}

fn node<'s>(kind: ExprKind<'s>, at: Position<'s>) -> Result<Expr<'s>> {
    let children: &[Expr] = match &kind {
        ExprKind::Number(_) | ExprKind::Name(_) => &[],
        ExprKind::Unary(_, one) | ExprKind::Index(_, one) => std::slice::from_ref(one),
        ExprKind::Binary(_, two) | ExprKind::Pair(two) => &two[..],
        ExprKind::Choice(three) => &three[..],
        ExprKind::Call(_, arguments) => arguments,
    };
    let height = 1 + children.iter().map(|child| child.height).max().unwrap_or(0);
    let calls = matches!(kind, ExprKind::Call(..)) || children.iter().any(|child| child.calls);
    if height > DEEPEST_NESTING { too_deep(at) } else { Ok(Expr { kind, at, height, calls }) }
}

impl<'s> Parser<'s> {
    pub(super) fn expression(&mut self) -> Result<Expr<'s>> {
        self.tighter_than(0)
    }

    /// A case of a `match`, where `|` sets cases apart.
    pub(super) fn case(&mut self) -> Result<Expr<'s>> {
        self.tighter_than(BITWISE_OR)
    }

    fn tighter_than(&mut self, floor: u8) -> Result<Expr<'s>> {
        let mut left = self.nested(Self::operand)?;
        let mut previous = 0;
        loop {
            let Token { kind, text, at } = self.peek();
            let operator = binary_operator(text).filter(|_| kind == Kind::Fixed);
            let Some((operator, binding)) = operator.filter(|&(_, binding)| binding > floor) else {
                return Ok(left);
            };
            if (previous, binding) == (COMPARISON, COMPARISON) {
                return at.fail("comparisons cannot be chained; join them with `&&`");
            }
            self.next += 1;
            let right = self.nested(|parser| parser.tighter_than(binding))?;
            left = node(ExprKind::Binary(operator, Box::new([left, right])), at)?;
            previous = binding;
        }
    }

    fn operand(&mut self) -> Result<Expr<'s>> {
        let Token { kind, text, at } = self.peek();
        let unary = [("-", Unary::Negate), ("~", Unary::Complement), ("!", Unary::Not)];
        let kind = if let Some((_, op)) = unary.into_iter().find(|(symbol, _)| self.eat(symbol)) {
            ExprKind::Unary(op, Box::new(self.nested(Self::operand)?))
        } else if self.eat("(") {
            let first = self.expression()?;
            if !self.eat(",") {
                self.expect(")")?;
                return Ok(first);
            }
            let second = self.expression()?;
            self.expect(")")?;
            ExprKind::Pair(Box::new([first, second]))
        } else if self.eat("if") {
            let (condition, yes) = (self.expression()?, self.braced()?);
            self.expect("else")?;
            let no = if self.sees("if") { self.nested(Self::operand)? } else { self.braced()? };
            ExprKind::Choice(Box::new([condition, yes, no]))
        } else if let Kind::Number(value) = kind {
            self.next += 1;
            ExprKind::Number(value)
        } else {
            self.take(Kind::Name, "a value")?;
            self.named(text)?
        };
        node(kind, at)
    }

    fn named(&mut self, name: &'s str) -> Result<ExprKind<'s>> {
        if self.eat("(") {
            Ok(ExprKind::Call(name, self.list(")", Self::expression)?))
        } else if self.eat("[") {
            let index = self.expression()?;
            self.expect("]")?;
            Ok(ExprKind::Index(name, Box::new(index)))
        } else {
            Ok(ExprKind::Name(name))
        }
    }

    fn braced(&mut self) -> Result<Expr<'s>> {
        self.expect("{")?;
        let value = self.expression()?;
        self.expect("}")?;
        Ok(value)
    }
}
