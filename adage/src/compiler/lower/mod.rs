//! Turns a function's syntax into a graph, expanding inline functions and folding constants.
//!
//! It copies freely: later passes remove the copies that are not needed. Code that cannot be
//! reached is skipped, so a constant `if` may hide what this board could not run.

mod assignment;
mod call;
mod condition;
mod control;
mod expression;

use super::error::{Position, Result};
use super::graph::{Block, BlockId, Exit, Graph, Op, Site};
use super::routines::Routines;
use super::symbols::{self, Local};
use super::syntax::{Expr, Function};
use crate::engine::Arithmetic;
use crate::microword::{Alu, AluOp, Microword, Operand, Register, Transfer};

const DEEPEST_EXPANSION: u32 = 300;
const MOST_STEPS: u32 = 100_000;
const MOST_LOCALS: usize = 1000;

/// The work done on a program so far, which is limited because inline functions multiply it.
#[derive(Default)]
pub(super) struct Effort {
    depth: u32,
    steps: u32,
}

#[derive(Clone, Copy)]
struct Loop {
    next_pass: BlockId,
    after: BlockId,
}

/// The function whose statements are being read: the routine itself, or one expanded in it.
struct Frame<'s> {
    name: &'s str,
    function: &'s Function<'s>,
    locals: Vec<(&'s str, Local)>,
    loops: Vec<Loop>,
    result: Option<Register>,
    after: BlockId,
}

struct Lowering<'r, 'a, 's> {
    routines: &'r mut Routines<'a, 's>,
    graph: Graph<'s>,
    frame: Frame<'s>,
    at: Position<'s>,
    /// The block being filled; `None` where no path leads.
    current: Option<BlockId>,
    reached: Vec<bool>,
    order: Vec<BlockId>,
    in_repeat: bool,
}

pub(super) fn lower<'s>(
    routines: &mut Routines<'_, 's>,
    name: &'s str,
    function: &'s Function<'s>,
) -> Result<Graph<'s>> {
    let at = function.body.first().map_or(function.end, |statement| statement.at);
    let globals = !u64::MAX.unbounded_shl(routines.symbols.registers.len() as u32);
    let mut graph = Graph {
        blocks: Vec::new(),
        parameters: Vec::new(),
        result: None,
        globals,
        register_count: Register::COUNT,
        site: Site { routine: name, at },
    };
    graph.parameters = function.parameters.iter().map(|_| graph.fresh()).collect();
    graph.result = function.facts.returns_value.then(|| graph.fresh());
    let registers = graph.parameters.iter().copied().map(Local::Register);
    let locals = function.parameters.iter().copied().zip(registers).collect();
    let frame = Frame { name, function, locals, loops: Vec::new(), result: graph.result, after: 1 };
    let mut lowering = Lowering {
        routines,
        graph,
        frame,
        at,
        current: None,
        reached: Vec::new(),
        order: Vec::new(),
        in_repeat: false,
    };
    let [entry, _after] = lowering.blocks();
    lowering.reached[entry] = true;
    lowering.begin(entry);
    lowering.function_body()?;
    lowering.end(if name == "main" { Exit::Stop } else { Exit::Return });
    lowering.graph.arrange(&lowering.order);
    Ok(lowering.graph)
}

impl<'s> Lowering<'_, '_, 's> {
    /// Does one piece of work on the source at `at`, within the limits on effort.
    fn within<T>(
        &mut self,
        at: Position<'s>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let effort = &mut self.routines.effort;
        if effort.depth == DEEPEST_EXPANSION || effort.steps >= MOST_STEPS {
            return at.fail("with its inline functions expanded, the program is too large or deep");
        }
        effort.depth += 1;
        effort.steps += 1;
        let outer = std::mem::replace(&mut self.at, at);
        let outcome = work(self);
        self.at = outer;
        self.routines.effort.depth -= 1;
        outcome
    }

    fn site(&self) -> Site<'s> {
        Site { routine: self.frame.name, at: self.at }
    }

    fn blocks<const N: usize>(&mut self) -> [BlockId; N] {
        [(); N].map(|()| {
            self.graph.blocks.push(Block {
                ops: Vec::new(),
                exit: Exit::Stop,
                exit_site: self.site(),
            });
            self.reached.push(false);
            self.graph.blocks.len() - 1
        })
    }

    /// Goes on in `block`, falling into it from the block in hand.
    fn begin(&mut self, block: BlockId) {
        self.end(Exit::Jump(block));
        self.current = self.reached[block].then_some(block);
        self.order.extend(self.current);
    }

    fn end(&mut self, exit: Exit) {
        if let Some(id) = self.current.take() {
            let targets = exit.targets();
            self.routines.effort.steps += targets.len() as u32;
            targets.into_iter().for_each(|target| self.reached[target] = true);
            (self.graph.blocks[id].exit, self.graph.blocks[id].exit_site) = (exit, self.site());
        }
    }

    fn emit(&mut self, word: Microword) -> Option<&mut Op<'s>> {
        let op = Op { word, array: None, site: self.site() };
        Some(self.graph.blocks[self.current?].ops.push_mut(op))
    }

    fn last_op(&mut self) -> Option<&mut Op<'s>> {
        self.graph.blocks[self.current?].ops.last_mut()
    }

    fn transfer(&mut self, transfer: Transfer) -> Option<&mut Op<'s>> {
        self.emit(Microword { transfer, ..Microword::default() })
    }

    fn alu(&mut self, op: AluOp, result: Option<Register>, a: Operand, b: Operand) {
        let a = if op.reads_a() { self.in_register(a) } else { Register::default() };
        self.emit(Microword { alu: Alu { op, result, a, b }, ..Microword::default() });
    }

    /// Computes into a new register.
    fn compute(&mut self, op: AluOp, a: Operand, b: Operand) -> Operand {
        let result = self.graph.fresh();
        self.alu(op, Some(result), a, b);
        Operand::Register(result)
    }

    fn copy(&mut self, to: Register, from: Operand) {
        self.alu(AluOp::Pass, Some(to), Operand::default(), from);
    }

    fn new_register(&mut self, value: Operand) -> Register {
        let register = self.graph.fresh();
        self.copy(register, value);
        register
    }

    fn in_register(&mut self, value: Operand) -> Register {
        value.register().unwrap_or_else(|| self.new_register(value))
    }

    /// The value as it is now, whatever is assigned later.
    fn snapshot(&mut self, value: Operand) -> Operand {
        value.register().map_or(value, |_| Operand::Register(self.new_register(value)))
    }

    /// Ends the block with an exit that takes `value` from the ALU.
    fn end_with_value(&mut self, value: Operand, exit: Exit) {
        self.alu(AluOp::Pass, None, Operand::default(), value);
        self.end(exit);
    }

    fn local(&self, name: &str) -> Option<Local> {
        symbols::find_local(&self.frame.locals, name)
    }

    /// What a new name in `function` stands for. One that is never assigned can stay a constant.
    fn bind(&mut self, function: &Function, name: &str, value: Operand) -> Local {
        match value {
            Operand::Constant(word) if !function.facts.assigned.contains(name) => {
                Local::Known((word as i16).into())
            }
            _ => Local::Register(self.new_register(value)),
        }
    }

    fn declare(&mut self, name: &'s str, value: Operand) -> Result<()> {
        if self.frame.locals.len() >= MOST_LOCALS {
            return self.at.fail(format!("over {MOST_LOCALS} names are in scope; use blocks"));
        }
        if name != "_" {
            let local = self.bind(self.frame.function, name, value);
            self.frame.locals.push((name, local));
        }
        Ok(())
    }

    fn constant(&mut self, expr: &Expr<'s>) -> Result<i32> {
        self.routines.symbols.evaluate(expr, &self.frame.locals)
    }

    /// Refuses a word that this board cannot run.
    fn require_unit(&self, name: &str, word: Microword) -> Result<()> {
        let engine = self.routines.engine;
        let other = if engine == crate::Engine::Transformer { "an AGG4" } else { "the MA1024" };
        if word.suits(engine) {
            return Ok(());
        }
        self.at.fail(format!("the {engine} has no `{name}`; only {other} does"))
    }
}

/// What the ALU makes of two constants.
fn fold(op: AluOp, a: u16, b: u16) -> i32 {
    Arithmetic::default().compute(op, a, b)
}
