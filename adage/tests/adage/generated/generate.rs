//! Makes random programs that are valid and that end.

use super::tree::{Expr, Function, Place, Statement, Tree, VARIABLES};

const FUNCTIONS: usize = 4;
const NUMBERS: [i16; 12] = [0, 0, 1, 2, 3, 7, 15, 16, -1, 1000, i16::MAX, i16::MIN];
const ARITHMETIC: [&str; 10] = ["+", "+", "-", "-", "&", "|", "^", "<<", ">>", ">>>"];
const LOGIC: [&str; 8] = ["<", "<=", ">", ">=", "==", "!=", "&&", "||"];

#[derive(Default)]
struct Generator {
    state: u64,
    has_multiplier: bool,
    /// For each function so far, its parameters and whether it uses the counter.
    callable: Vec<(usize, bool)>,
    uses_counter: bool,
    in_repeat: bool,
}

pub(super) fn program(seed: u64, has_multiplier: bool) -> Tree {
    let mut generator = Generator { state: seed, has_multiplier, ..Generator::default() };
    Tree((1..=FUNCTIONS).map(|n| generator.function(n == FUNCTIONS)).collect())
}

impl Generator {
    /// A linear congruential generator, with Knuth's MMIX constants.
    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.state >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn function(&mut self, is_last: bool) -> Function {
        let parameters = if is_last { 0 } else { self.below(4) };
        let depth = if is_last { 2 } else { self.below(3) };
        let length = if is_last { 10 } else { self.below(5) };
        let mut body: Vec<_> = (0..length).map(|_| self.statement(depth, false)).collect();
        body.push(Statement::Return(self.expr(2)));
        self.callable.push((parameters, std::mem::take(&mut self.uses_counter)));
        Function { inline: self.below(3) == 0, parameters, body }
    }

    fn body(&mut self, depth: usize, in_loop: bool) -> Vec<Statement> {
        let mut body: Vec<_> = (0..self.below(4)).map(|_| self.statement(depth, in_loop)).collect();
        match self.below(14) {
            0 | 1 if in_loop => body.push(Statement::Break),
            2 | 3 if in_loop => body.push(Statement::Continue),
            4 => body.push(Statement::Return(self.expr(1))),
            _ => {}
        }
        body
    }

    fn statement(&mut self, depth: usize, in_loop: bool) -> Statement {
        match self.below(if depth == 0 { 12 } else { 17 }) {
            0..=2 => Statement::Assign(self.place(1), "", self.operand(2)),
            3 | 4 => Statement::Assign(self.place(1), self.pick(&ARITHMETIC), self.operand(1)),
            5 => Statement::Pair(self.places(), self.pick(&["", "+", "-"]), self.operands(1)),
            6 if self.below(4) == 0 => Statement::Rewind,
            6 => Statement::Read(self.places()),
            7 | 8 if self.has_multiplier => {
                Statement::Accumulate(self.pick(&["", "+", "-"]), self.operands(1))
            }
            7..=11 => Statement::Mark(self.operand(2)),
            12 | 13 => Statement::If(
                self.test(2),
                self.body(depth - 1, in_loop),
                self.body(depth - 1, in_loop),
            ),
            14 if !self.in_repeat => {
                let count = self.operand(1);
                (self.in_repeat, self.uses_counter) = (true, true);
                let body = self.body(depth - 1, true);
                self.in_repeat = false;
                Statement::Repeat(count, body)
            }
            14 | 15 => Statement::While(self.test(1), self.body(depth - 1, true)),
            _ => {
                let (op, n) = self.pick(&[("&", 3), ("&", 7), (">>>", 14), (">>", 13), ("&", 23)]);
                let subject = Expr::Binary(op, Box::new([self.operand(1), Expr::Number(n)]));
                let arms = (0..2 + self.below(4)).map(|_| self.body(0, in_loop)).collect();
                Statement::Match(subject, self.pick(&[0, 0, 1, -2, 17]), arms)
            }
        }
    }

    fn places(&mut self) -> [Place; 2] {
        [self.place(1), self.place(1)]
    }

    fn place(&mut self, depth: usize) -> Place {
        if self.below(4) > 0 {
            return Place::Variable(self.below(VARIABLES));
        }
        let (name, offsets) = self.pick(&[("a", 5), ("b", 5), ("ram", 13)]);
        Place::Ram(name, Box::new(self.operand(depth)), self.below(offsets) as u16)
    }

    fn test(&mut self, depth: usize) -> Expr {
        match self.pick(&LOGIC) {
            op @ ("&&" | "||") if depth > 0 => {
                Expr::Binary(op, Box::new([self.test(depth - 1), self.test(depth - 1)]))
            }
            "&&" => Expr::BuiltIn("below", self.operands(0).into()),
            "||" => Expr::Unary("!", Box::new(self.operand(1))),
            op if self.below(3) == 0 => Expr::Binary(op, Box::new([self.expr(1), Expr::Number(0)])),
            op => Expr::Binary(op, Box::new(self.operands(depth))),
        }
    }

    fn operands(&mut self, depth: usize) -> [Expr; 2] {
        [self.operand(depth), self.operand(depth)]
    }

    fn operand(&mut self, depth: usize) -> Expr {
        match self.below(8) {
            0 => Expr::Number(self.pick(&NUMBERS)),
            n if n < 3 || depth == 0 => Expr::Place(self.place(0)),
            _ => self.expr(depth),
        }
    }

    fn expr(&mut self, depth: usize) -> Expr {
        let depth = depth - 1;
        match self.below(16) {
            0 => Expr::Unary(self.pick(&["-", "~"]), Box::new(self.operand(depth))),
            1 => Expr::BuiltIn(self.pick(&["bits", "abs"]), vec![self.operand(depth)]),
            2 => Expr::BuiltIn(self.pick(&["min", "max"]), self.operands(depth).into()),
            3 if depth > 0 => self.test(depth - 1),
            4 if depth > 0 => {
                Expr::Choice(Box::new([self.test(0), self.operand(depth), self.operand(depth)]))
            }
            5 | 6 if self.has_multiplier => Expr::BuiltIn(self.pick(&["high", "low"]), Vec::new()),
            7..=9 if !self.callable.is_empty() => {
                let callee = self.below(self.callable.len());
                let (parameters, uses_counter) = self.callable[callee];
                if uses_counter && self.in_repeat {
                    return self.operand(0);
                }
                self.uses_counter |= uses_counter;
                Expr::Call(callee, (0..parameters).map(|_| self.operand(depth)).collect())
            }
            _ => Expr::Binary(self.pick(&ARITHMETIC), Box::new(self.operands(depth))),
        }
    }
}
