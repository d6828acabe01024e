//! Lowers calls: of routines, of inline functions, and of the built-in operations.

use super::expression::Value;
use super::{Frame, Lowering, fold};
use crate::compiler::arithmetic;
use crate::compiler::error::Result;
use crate::compiler::graph::Exit;
use crate::compiler::symbols::Symbol;
use crate::compiler::syntax::{Expr, Function, Statement, StatementKind};
use crate::microword::{AluOp, Microword, Operand, Transfer, TransferOp};

#[derive(Clone, Copy)]
enum BuiltIn {
    Alu(AluOp),
    Transfer(TransferOp),
    Halt,
}

/// What a built-in name does, and how many arguments it takes.
fn built_in(name: &str) -> Option<(BuiltIn, usize)> {
    use BuiltIn::{Alu, Transfer};
    Some(match name {
        "bits" => (Alu(AluOp::Bits), 1),
        "scaled" => (Alu(AluOp::Scaled), 1),
        "high" => (Alu(AluOp::High), 0),
        "low" => (Alu(AluOp::Low), 0),
        "acc_bits" => (Alu(AluOp::AccumulatorBits), 0),
        "recip" => (Alu(AluOp::Reciprocal), 1),
        "rsqrt" => (Alu(AluOp::ReciprocalRoot), 1),
        "read_from" => (Transfer(TransferOp::ReadFrom), 2),
        "write_to" => (Transfer(TransferOp::WriteTo), 2),
        "read" => (Transfer(TransferOp::Read), 0),
        "write" => (Transfer(TransferOp::Write), 2),
        "give" => (Transfer(TransferOp::Give), 2),
        "await_bank" => (Transfer(TransferOp::AwaitBank), 1),
        "await_handover" => (Transfer(TransferOp::AwaitHandover), 0),
        "owns" => (Transfer(TransferOp::Owns), 1),
        "mark" => (Transfer(TransferOp::Mark), 2),
        "shade" => (Transfer(TransferOp::Shade), 1),
        "planes" => (Transfer(TransferOp::Planes), 1),
        "aim" => (Transfer(TransferOp::Aim), 2),
        "fill" => (Transfer(TransferOp::Fill), 2),
        "pixel" => (Transfer(TransferOp::Pixel), 2),
        "frame_ready" => (Transfer(TransferOp::FrameReady), 0),
        "await_swap" => (Transfer(TransferOp::AwaitSwap), 0),
        "halt" => (BuiltIn::Halt, 1),
        _ => return None,
    })
}

impl<'s> Lowering<'_, '_, 's> {
    /// A program's own function hides a built-in one of the same name.
    pub(super) fn is_built_in(&self, name: &str) -> bool {
        let symbol = self.routines.symbols.get(name);
        !matches!(symbol, Some(Symbol::Function(_) | Symbol::ConstantFunction(..)))
    }

    pub(super) fn call(
        &mut self,
        name: &'s str,
        arguments: &'s [Expr<'s>],
        whole: &'s Expr<'s>,
    ) -> Result<Option<Value>> {
        if let Some(Symbol::Function(function)) = self.routines.symbols.get(name) {
            self.at.check_arguments(name, function.parameters.len(), arguments.len())?;
            let arguments = self.operands(arguments)?;
            let result = if function.inline {
                self.expand(name, function, arguments)?
            } else {
                self.call_routine(name, function, arguments)?
            };
            return Ok(result.map(Value::Word));
        }
        if !self.is_built_in(name) || matches!(name, "len" | "isqrt" | "sin" | "cos") {
            return self.constant(whole).map(|value| Some(Value::Exact(value)));
        }
        if name == "below" {
            return self.truth(whole).map(Some);
        }
        let unit = built_in(name);
        let arity = unit.map(|(_, arity)| arity).or(arithmetic::arity(name));
        let arity = arity.ok_or_else(|| self.at.error(format!("there is no function `{name}`")))?;
        self.at.check_arguments(name, arity, arguments.len())?;

        let values = self.values(arguments)?;
        let exact = |value: &Value| if let Value::Exact(n) = value { Some(*n) } else { None };
        if let Some(exact) = values.iter().map(exact).collect::<Option<Vec<_>>>()
            && arithmetic::arity(name).is_some()
        {
            return Ok(Some(Value::Exact(arithmetic::function(name, &exact, self.at)?)));
        }
        let operands = values.into_iter().map(|v| self.narrow(v)).collect::<Result<Vec<_>>>()?;
        let result = match unit {
            Some((unit, _)) => self.operate(name, unit, &operands)?,
            None => Some(self.extreme(name, &operands)),
        };
        Ok(result.map(Value::Word))
    }

    fn operate(
        &mut self,
        name: &str,
        unit: BuiltIn,
        arguments: &[Operand],
    ) -> Result<Option<Operand>> {
        let [x, y] = [0, 1].map(|index| arguments.get(index).copied().unwrap_or_default());
        let mut word = Microword::default();
        match (unit, x) {
            (BuiltIn::Halt, _) => {
                self.end_with_value(x, Exit::Fault);
                return Ok(None);
            }
            (BuiltIn::Alu(AluOp::Bits), Operand::Constant(x)) => {
                return Ok(Some(Operand::Constant(fold(AluOp::Bits, 0, x) as u16)));
            }
            (BuiltIn::Alu(op), _) => {
                (word.alu.op, word.alu.result, word.alu.b) = (op, Some(self.graph.fresh()), x);
            }
            (BuiltIn::Transfer(op), _) => {
                let answers = matches!(op, TransferOp::Pixel | TransferOp::Owns);
                word.transfer = Transfer { op, r: answers.then(|| self.graph.fresh()), x, y };
            }
        }
        self.require_unit(name, word)?;
        self.emit(word);
        Ok(word.alu.result.or(word.transfer.r).map(Operand::Register))
    }

    fn call_routine(
        &mut self,
        name: &'s str,
        function: &'s Function<'s>,
        arguments: Vec<Operand>,
    ) -> Result<Option<Operand>> {
        let routine = self.routines.get(name, function, self.at)?;
        let callee = &self.routines.compiled[routine];
        if self.in_repeat && callee.uses_counter {
            return self.at.fail(format!("`{name}` uses `repeat`, so a `repeat` cannot call it"));
        }
        let convention = callee.convention.clone();
        // A parameter may share a global's register, so read every argument before writing any.
        let arguments: Vec<_> = arguments.into_iter().map(|value| self.snapshot(value)).collect();
        let mut reads = 0;
        for (parameter, argument) in convention.parameters.into_iter().zip(arguments) {
            if let Some(parameter) = parameter {
                self.copy(parameter, argument);
                reads |= parameter.mask();
            }
        }
        let [next] = self.blocks();
        let writes = convention.writes | convention.result.map_or(0, |result| result.mask());
        self.end(Exit::Call { routine, reads, writes, next });
        self.begin(next);
        Ok(convention.result.map(|result| self.snapshot(Operand::Register(result))))
    }

    fn expand(
        &mut self,
        name: &'s str,
        function: &'s Function<'s>,
        arguments: Vec<Operand>,
    ) -> Result<Option<Operand>> {
        self.routines.enter(name, function, self.at)?;
        let named = function.parameters.iter().zip(arguments);
        let locals = named.map(|(&name, value)| (name, self.bind(function, name, value))).collect();
        let [after] = self.blocks();
        let result = function.facts.returns_value.then(|| self.graph.fresh());
        let inner = Frame { name, function, locals, loops: Vec::new(), result, after };
        let outer = std::mem::replace(&mut self.frame, inner);
        let result = match function.body.split_last() {
            // With one return, at the end, a constant result stays a constant.
            Some((Statement { kind: StatementKind::Return(Some(value)), .. }, rest))
                if function.facts.returns == 1 =>
            {
                self.statements(rest)?;
                let value = self.current.map(|_| self.operand(value)).transpose()?;
                Some(value.unwrap_or_default())
            }
            _ => {
                self.function_body()?;
                result.map(Operand::Register)
            }
        };
        self.frame = outer;
        self.routines.open.pop();
        Ok(result)
    }

    /// Lowers the frame's function, and goes on from where its returns meet.
    pub(super) fn function_body(&mut self) -> Result<()> {
        let Frame { name, function, result, after, .. } = self.frame;
        self.statements(&function.body)?;
        if self.current.is_some() && result.is_some() {
            return function
                .end
                .fail(format!("`{name}` can reach its end without returning a value"));
        }
        self.begin(after);
        Ok(())
    }
}
