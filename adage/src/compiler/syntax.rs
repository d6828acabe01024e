//! The syntax tree.

use super::error::Position;
use crate::microword::Condition;
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Unary {
    Negate,
    Complement,
    Not,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightLogical,
    Compare(Condition),
    Both,
    Either,
}

pub(super) struct Expr<'s> {
    pub(super) kind: ExprKind<'s>,
    pub(super) at: Position<'s>,
    /// The height of this tree, which the parser limits so that walking it is safe.
    pub(super) height: u32,
    /// Whether it holds a call, which might change a register that has already been read.
    pub(super) calls: bool,
}

pub(super) enum ExprKind<'s> {
    Number(i32),
    Name(&'s str),
    Unary(Unary, Box<Expr<'s>>),
    Binary(Binary, Box<[Expr<'s>; 2]>),
    Index(&'s str, Box<Expr<'s>>),
    Call(&'s str, Vec<Expr<'s>>),
    /// The condition and its two values.
    Choice(Box<[Expr<'s>; 3]>),
    Pair(Box<[Expr<'s>; 2]>),
}

pub(super) struct Statement<'s> {
    pub(super) kind: StatementKind<'s>,
    pub(super) at: Position<'s>,
}

pub(super) type Body<'s> = Vec<Statement<'s>>;

pub(super) enum StatementKind<'s> {
    Let(&'s str, Expr<'s>),
    LetPair([&'s str; 2], Expr<'s>),
    Assign(Expr<'s>, Option<Binary>, Expr<'s>),
    Call(Expr<'s>),
    /// Each `if` and `else if`, then the `else`.
    If(Vec<(Expr<'s>, Body<'s>)>, Body<'s>),
    While(Expr<'s>, Body<'s>),
    Loop(Body<'s>),
    Repeat(Expr<'s>, Body<'s>),
    /// The arms with their cases, then the `_` arm.
    Match(Expr<'s>, Vec<(Vec<Expr<'s>>, Body<'s>)>, Body<'s>),
    Block(Body<'s>),
    Break,
    Continue,
    Return(Option<Expr<'s>>),
}

pub(super) struct Function<'s> {
    pub(super) inline: bool,
    pub(super) parameters: Vec<&'s str>,
    pub(super) body: Body<'s>,
    pub(super) facts: Facts<'s>,
    /// Its closing brace.
    pub(super) end: Position<'s>,
}

/// What the parser noticed in a function's body.
#[derive(Default)]
pub(super) struct Facts<'s> {
    pub(super) assigned: BTreeSet<&'s str>,
    pub(super) returns: u32,
    pub(super) returns_value: bool,
}

/// A `var` or a `table`.
pub(super) enum Array<'s> {
    Zeroed(Expr<'s>),
    Listed(Vec<Expr<'s>>),
    Computed { index: &'s str, length: Expr<'s>, element: Expr<'s> },
}

pub(super) enum Definition<'s> {
    Constant(Expr<'s>),
    ConstantFunction(Vec<&'s str>, Expr<'s>),
    Register,
    Array(Array<'s>),
    Function(Function<'s>),
}

pub(super) struct Item<'s> {
    pub(super) name: &'s str,
    pub(super) at: Position<'s>,
    pub(super) definition: Definition<'s>,
}
