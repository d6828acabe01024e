//! A program as a tree, and as source text.

use std::fmt::{Display, Formatter, Result};

/// Variables below this are global; the rest belong to a function, its parameters first.
pub(super) const GLOBALS: usize = 3;
pub(super) const VARIABLES: usize = GLOBALS + 4;
/// Two vars of eight words.
pub(super) const RAM_WORDS: usize = 16;

pub(super) enum Place {
    Variable(usize),
    /// `name[(index & 3) + offset]`
    Ram(&'static str, Box<Expr>, u16),
}

pub(super) enum Expr {
    Number(i16),
    Place(Place),
    Unary(&'static str, Box<Expr>),
    Binary(&'static str, Box<[Expr; 2]>),
    BuiltIn(&'static str, Vec<Expr>),
    Call(usize, Vec<Expr>),
    Choice(Box<[Expr; 3]>),
}

pub(super) enum Statement {
    Assign(Place, &'static str, Expr),
    Pair([Place; 2], &'static str, [Expr; 2]),
    Read([Place; 2]),
    Rewind,
    Accumulate(&'static str, [Expr; 2]),
    Mark(Expr),
    If(Expr, Vec<Statement>, Vec<Statement>),
    /// At most three passes, while the condition holds.
    While(Expr, Vec<Statement>),
    /// `(count & 3) + 1` passes.
    Repeat(Expr, Vec<Statement>),
    /// Arm `n` has the case `first + n`; the last arm is `_`.
    Match(Expr, i16, Vec<Vec<Statement>>),
    Break,
    Continue,
    Return(Expr),
}

pub(super) struct Function {
    pub(super) inline: bool,
    pub(super) parameters: usize,
    pub(super) body: Vec<Statement>,
}

/// The last function is called by `main`.
pub(super) struct Tree(pub(super) Vec<Function>);

fn joined<T: Display>(all: impl IntoIterator<Item = T>, between: &str) -> String {
    all.into_iter().map(|one| one.to_string()).collect::<Vec<_>>().join(between)
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Place::Variable(n) => write!(f, "v{n}"),
            Place::Ram(name, index, offset) => write!(f, "{name}[({index} & 3) + {offset}]"),
        }
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            // Through a parameter, so that it wraps at 16 bits as registers do.
            Expr::Number(n) => write!(f, "word({n})"),
            Expr::Place(place) => place.fmt(f),
            Expr::Unary(op, inner) => write!(f, "{op}{inner}"),
            Expr::Binary(op, sides) => write!(f, "({} {op} {})", sides[0], sides[1]),
            Expr::BuiltIn(name, arguments) => write!(f, "{name}({})", joined(arguments, ", ")),
            Expr::Call(n, arguments) => write!(f, "f{n}({})", joined(arguments, ", ")),
            Expr::Choice(parts) => {
                write!(f, "(if {} {{ {} }} else {{ {} }})", parts[0], parts[1], parts[2])
            }
        }
    }
}

impl Display for Statement {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let block = |body: &[Statement]| format!("{{\n{}\n}}", joined(body, "\n"));
        match self {
            Statement::Assign(place, op, value) => write!(f, "{place} {op}= {value};"),
            Statement::Pair([h, l], op, [a, b]) => write!(f, "({h}, {l}) {op}= ({a}, {b});"),
            Statement::Read([h, l]) => write!(f, "({h}, {l}) = read();"),
            Statement::Rewind => write!(f, "read_from(0, 0);"),
            Statement::Accumulate(op, [a, b]) => write!(f, "acc {op}= {a} * {b};"),
            Statement::Mark(value) => write!(f, "mark(0, {value});"),
            Statement::If(test, yes, no) => {
                write!(f, "if {test} {} else {}", block(yes), block(no))
            }
            Statement::While(test, body) => {
                write!(f, "{{ let n = 3; while n > 0 && {test} {{ n -= 1; {} }} }}", block(body))
            }
            Statement::Repeat(count, body) => write!(f, "repeat ({count} & 3) + 1 {}", block(body)),
            Statement::Match(subject, first, arms) => {
                let cases = (*first..).map(|case| case.to_string()).take(arms.len() - 1);
                let arms = cases.chain(["_".into()]).zip(arms);
                let arms =
                    joined(arms.map(|(case, arm)| format!("{case} => {}", block(arm))), "\n");
                write!(f, "match {subject} {{\n{arms}\n}}")
            }
            Statement::Break => write!(f, "break;"),
            Statement::Continue => write!(f, "continue;"),
            Statement::Return(value) => write!(f, "return {value};"),
        }
    }
}

impl Display for Tree {
    fn fmt(&self, f: &mut Formatter) -> Result {
        writeln!(f, "reg v0, v1, v2; var a[8], b[8]; inline fn word(n) {{ return n; }}")?;
        for (n, Function { inline, parameters, body }) in self.0.iter().enumerate() {
            let inline = if *inline { "inline " } else { "" };
            let names = joined((GLOBALS..GLOBALS + parameters).map(Place::Variable), ", ");
            writeln!(f, "{inline}fn f{n}({names}) {{")?;
            for local in GLOBALS + parameters..VARIABLES {
                writeln!(f, "let v{local} = v{};", local % GLOBALS)?;
            }
            writeln!(f, "{}\n}}", joined(body, "\n"))?;
        }
        let last = self.0.len() - 1;
        writeln!(f, "fn main() {{ (v0, v1) = read(); (v2, a[1]) = read(); mark(0, f{last}()); }}")
    }
}
