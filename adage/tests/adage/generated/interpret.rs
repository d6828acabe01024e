//! What a program means, in plain Rust that shares nothing with the compiler or the engines.

use super::tree::{Expr, GLOBALS, Place, RAM_WORDS, Statement, Tree, VARIABLES};

pub(super) const INPUT_WORDS: u32 = 256;
const MOST_STEPS: u32 = 20_000;

pub(super) fn input(word: u32) -> u32 {
    (word + 1).wrapping_mul(0x9e37_79b9)
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Results {
    pub(super) marks: Vec<u16>,
    pub(super) globals: Vec<u16>,
    pub(super) ram: Vec<u16>,
}

enum Leave {
    Break,
    Continue,
    Return(i16),
}

struct Machine<'t> {
    tree: &'t Tree,
    /// The variables, then RAM.
    cells: [i16; VARIABLES + RAM_WORDS],
    accumulator: i32,
    next_input: u32,
    marks: Vec<u16>,
    steps: u32,
}

/// `None` if the program runs too long, or reads past its input.
pub(super) fn run(tree: &Tree) -> Option<Results> {
    let cells = [0; VARIABLES + RAM_WORDS];
    let mut machine =
        Machine { tree, cells, accumulator: 0, next_input: 0, marks: vec![], steps: 0 };
    for cells in [[0, 1], [2, VARIABLES + 1]] {
        let word = machine.read();
        machine.put_pair(cells, word);
    }
    let result = machine.call(tree.0.len() - 1, Vec::new());
    machine.marks.push(result as u16);
    let words = |cells: &[i16]| cells.iter().map(|&cell| cell as u16).collect();
    let (globals, ram) = (words(&machine.cells[..GLOBALS]), words(&machine.cells[VARIABLES..]));
    (machine.steps < MOST_STEPS).then_some(Results { marks: machine.marks, globals, ram })
}

fn apply(op: &str, a: i16, b: i16) -> i16 {
    let (wide, count) = (i32::from(a), (b as u16).min(16));
    match op {
        "" => b,
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "<<" => (wide << count) as i16,
        ">>" => (wide >> count) as i16,
        ">>>" => ((wide & 0xffff) >> count) as i16,
        "<" => (a < b).into(),
        "<=" => (a <= b).into(),
        ">" => (a > b).into(),
        ">=" => (a >= b).into(),
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        _ => unreachable!("{op}"),
    }
}

fn apply_wide(op: &str, a: i32, b: i32) -> i32 {
    match op {
        "+" => a.wrapping_add(b),
        "-" => a.wrapping_sub(b),
        _ => b,
    }
}

fn wide(high: i16, low: i16) -> i32 {
    i32::from(high) << 16 | i32::from(low as u16)
}

impl Machine<'_> {
    fn read(&mut self) -> i32 {
        if self.next_input == INPUT_WORDS {
            self.steps = MOST_STEPS;
        }
        self.next_input += 1;
        input(self.next_input - 1) as i32
    }

    fn put_pair(&mut self, [high, low]: [usize; 2], value: i32) {
        self.cells[high] = (value >> 16) as i16;
        self.cells[low] = value as i16;
    }

    fn call(&mut self, function: usize, arguments: Vec<i16>) -> i16 {
        let saved = self.cells;
        for local in GLOBALS..VARIABLES {
            self.cells[local] = *arguments.get(local - GLOBALS).unwrap_or(&saved[local % GLOBALS]);
        }
        let Err(Leave::Return(result)) = self.body(&self.tree.0[function].body) else {
            unreachable!("every function ends with a return")
        };
        self.cells[GLOBALS..VARIABLES].copy_from_slice(&saved[GLOBALS..VARIABLES]);
        result
    }

    fn cell(&mut self, place: &Place) -> usize {
        match place {
            Place::Variable(n) => *n,
            Place::Ram(name, index, offset) => {
                let start = VARIABLES + if *name == "b" { 8 } else { 0 };
                start + (self.value(index) & 3) as usize + usize::from(*offset)
            }
        }
    }

    fn values(&mut self, exprs: &[Expr]) -> Vec<i16> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    fn holds(&mut self, expr: &Expr) -> bool {
        self.value(expr) != 0
    }

    fn value(&mut self, expr: &Expr) -> i16 {
        match expr {
            Expr::Number(n) => *n,
            Expr::Place(place) => {
                let cell = self.cell(place);
                self.cells[cell]
            }
            Expr::Unary("-", inner) => self.value(inner).wrapping_neg(),
            Expr::Unary("~", inner) => !self.value(inner),
            Expr::Unary(_, inner) => (!self.holds(inner)).into(),
            Expr::Binary("&&", sides) => (self.holds(&sides[0]) && self.holds(&sides[1])).into(),
            Expr::Binary("||", sides) => (self.holds(&sides[0]) || self.holds(&sides[1])).into(),
            Expr::Binary(op, sides) => apply(op, self.value(&sides[0]), self.value(&sides[1])),
            Expr::Choice(parts) if self.holds(&parts[0]) => self.value(&parts[1]),
            Expr::Choice(parts) => self.value(&parts[2]),
            Expr::Call(function, arguments) => {
                let arguments = self.values(arguments);
                self.call(*function, arguments)
            }
            Expr::BuiltIn(name, arguments) => match (*name, &self.values(arguments)[..]) {
                ("bits", &[a]) => (0..16).filter(|bit| a as u16 >> bit != 0).count() as i16,
                ("abs", &[a]) => a.wrapping_abs(),
                ("min", &[a, b]) => a.min(b),
                ("max", &[a, b]) => a.max(b),
                ("below", &[a, b]) => ((a as u16) < b as u16).into(),
                ("high", []) => (self.accumulator >> 16) as i16,
                _ => self.accumulator as i16,
            },
        }
    }

    fn body(&mut self, body: &[Statement]) -> Result<(), Leave> {
        body.iter().try_for_each(|statement| self.statement(statement))
    }

    fn passes(&mut self, most: i16, test: Option<&Expr>, body: &[Statement]) -> Result<(), Leave> {
        for _ in 0..most {
            if self.steps >= MOST_STEPS || test.is_some_and(|test| !self.holds(test)) {
                break;
            }
            match self.body(body) {
                Ok(()) | Err(Leave::Continue) => {}
                Err(Leave::Break) => break,
                returned => return returned,
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Result<(), Leave> {
        self.steps += 1;
        match statement {
            Statement::Assign(place, op, value) => {
                let (value, cell) = (self.value(value), self.cell(place));
                self.cells[cell] = apply(op, self.cells[cell], value);
            }
            Statement::Pair([high, low], op, [a, b]) => {
                let value = wide(self.value(a), self.value(b));
                let cells = [self.cell(high), self.cell(low)];
                let old = wide(self.cells[cells[0]], self.cells[cells[1]]);
                self.put_pair(cells, apply_wide(op, old, value));
            }
            Statement::Read([high, low]) => {
                let (word, cells) = (self.read(), [self.cell(high), self.cell(low)]);
                self.put_pair(cells, word);
            }
            Statement::Rewind => self.next_input = 0,
            Statement::Accumulate(op, [a, b]) => {
                let product = i32::from(self.value(a)) * i32::from(self.value(b));
                self.accumulator = apply_wide(op, self.accumulator, product);
            }
            Statement::Mark(value) => {
                let value = self.value(value);
                self.marks.push(value as u16);
            }
            Statement::If(test, yes, _) if self.holds(test) => self.body(yes)?,
            Statement::If(_, _, no) => self.body(no)?,
            Statement::While(test, body) => self.passes(3, Some(test), body)?,
            Statement::Repeat(count, body) => {
                let count = (self.value(count) & 3) + 1;
                self.passes(count, None, body)?;
            }
            Statement::Match(subject, first, arms) => {
                let arm = self.value(subject).wrapping_sub(*first) as usize;
                self.body(&arms[arm.min(arms.len() - 1)])?;
            }
            Statement::Break => return Err(Leave::Break),
            Statement::Continue => return Err(Leave::Continue),
            Statement::Return(value) => return Err(Leave::Return(self.value(value))),
        }
        Ok(())
    }
}
