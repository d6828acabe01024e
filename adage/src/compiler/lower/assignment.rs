//! Lowers loads, stores and assignments: to registers, RAM, pairs and the accumulator.

use super::Lowering;
use super::expression::Value;
use crate::compiler::error::Result;
use crate::compiler::symbols::{ArrayId, Local, Symbol};
use crate::compiler::syntax::{Binary, Expr, ExprKind};
use crate::microword::{
    AluOp, Microword, Multiplier, MultiplierOp, Operand, Register, Transfer, TransferOp,
};

#[derive(Clone, Copy)]
pub(super) enum Place {
    Register(Register),
    Ram { address: Sum, array: Option<ArrayId> },
    Nowhere,
}

/// A register, if any, plus a constant: the form of a RAM address.
#[derive(Clone, Copy)]
pub(super) struct Sum {
    base: Option<Register>,
    offset: u16,
}

impl Sum {
    fn base(self) -> Operand {
        self.base.map_or(Operand::Constant(0), Operand::Register)
    }
}

impl From<Operand> for Sum {
    fn from(operand: Operand) -> Sum {
        match operand {
            Operand::Constant(offset) => Sum { base: None, offset },
            Operand::Register(register) => Sum { base: Some(register), offset: 0 },
        }
    }
}

impl<'s> Lowering<'_, '_, 's> {
    pub(super) fn place(&mut self, expr: &'s Expr<'s>) -> Result<Place> {
        let (ExprKind::Name(name) | ExprKind::Index(name, _)) = expr.kind else {
            return expr.at.fail("only a register or a word of RAM can be assigned");
        };
        let symbol = match (self.local(name), name) {
            (Some(Local::Register(register)), _) => Symbol::Register(register),
            (Some(Local::Known(value)), _) => Symbol::Value(value),
            (None, "ram") => Symbol::Value(0),
            (None, "_") => return Ok(Place::Nowhere),
            (None, _) => self.routines.symbols.find(name, expr.at)?,
        };
        match (&expr.kind, symbol) {
            (ExprKind::Index(_, index), _) => self.ram_place(name, symbol, index),
            (_, Symbol::Register(register)) => Ok(Place::Register(register)),
            _ => expr.at.fail(format!("`{name}` is not a register, so it cannot be assigned")),
        }
    }

    fn ram_place(&mut self, name: &str, symbol: Symbol<'s>, index: &'s Expr<'s>) -> Result<Place> {
        let index = self.sum(index)?;
        let (start, array) = match symbol {
            Symbol::Register(register) => (Operand::Register(register), None),
            Symbol::Array(id) => {
                if index.base.is_none() {
                    self.routines.symbols.check_index(id, (index.offset as i16).into(), self.at)?;
                }
                (Operand::Constant(self.routines.symbols.start(id)? as u16), Some(id))
            }
            Symbol::Value(address) => (self.narrow(Value::Exact(address))?, None),
            Symbol::Constant(address) => {
                let address = self.routines.symbols.evaluate(address, &[])?;
                (self.narrow(Value::Exact(address))?, None)
            }
            _ => return self.at.fail(format!("`{name}` is a function, so it cannot be indexed")),
        };
        Ok(Place::Ram { address: self.join(AluOp::Add, start.into(), index), array })
    }

    /// An address, with the constants among its terms gathered into the offset.
    fn sum(&mut self, expr: &'s Expr<'s>) -> Result<Sum> {
        let (op, sides) = match &expr.kind {
            ExprKind::Binary(Binary::Add, sides) if !sides[1].calls => (AluOp::Add, sides),
            ExprKind::Binary(Binary::Subtract, sides) if !sides[1].calls => {
                (AluOp::Subtract, sides)
            }
            _ => return Ok(self.operand(expr)?.into()),
        };
        self.within(expr.at, |this| {
            let (left, right) = (this.sum(&sides[0])?, this.sum(&sides[1])?);
            Ok(this.join(op, left, right))
        })
    }

    fn join(&mut self, op: AluOp, left: Sum, right: Sum) -> Sum {
        let base = self.combine(op, left.base(), right.base()).register();
        Sum { base, offset: super::fold(op, left.offset, right.offset) as u16 }
    }

    fn reach_ram(&mut self, op: TransferOp, address: Sum, array: Option<ArrayId>, y: Operand) {
        let transfer = Transfer { op, r: address.base, x: Operand::Constant(address.offset), y };
        if let Some(op) = self.transfer(transfer) {
            op.array = array;
        }
    }

    pub(super) fn fetch(&mut self, place: Place) -> Result<Operand> {
        match place {
            Place::Register(register) => Ok(Operand::Register(register)),
            Place::Ram { address, array } => {
                let loaded = Operand::Register(self.graph.fresh());
                self.reach_ram(TransferOp::Load, address, array, loaded);
                Ok(loaded)
            }
            Place::Nowhere => self.at.fail("`_` discards a value; it cannot be read"),
        }
    }

    fn put(&mut self, place: Place, value: Operand) {
        match place {
            Place::Register(register) => self.copy(register, value),
            Place::Ram { address, array } => {
                self.reach_ram(TransferOp::Store, address, array, value)
            }
            Place::Nowhere => {}
        }
    }

    /// The value is worked out before the place, as in Rust.
    pub(super) fn assign(
        &mut self,
        target: &'s Expr<'s>,
        op: Option<Binary>,
        value: &'s Expr<'s>,
    ) -> Result<()> {
        match &target.kind {
            ExprKind::Name("acc") if self.local("acc").is_none() => {
                return self.accumulate(op, value);
            }
            ExprKind::Pair(halves) => return self.assign_pair(halves, op, value),
            _ => {}
        }
        let mut value = self.operand(value)?;
        if target.calls {
            value = self.snapshot(value);
        }
        let place = self.place(target)?;
        if let Some(op) = op {
            let old = self.fetch(place)?;
            let new = self.binary(op, Value::Word(old), Value::Word(value))?;
            value = self.narrow(new)?;
        }
        self.put(place, value);
        Ok(())
    }

    /// The high and low halves of `read()` or `(h, l)`, safe from later assignments.
    pub(super) fn pair(&mut self, expr: &'s Expr<'s>) -> Result<[Operand; 2]> {
        match &expr.kind {
            ExprKind::Pair(halves) => {
                let halves = self.operands(&halves[..])?;
                Ok([self.snapshot(halves[0]), self.snapshot(halves[1])])
            }
            ExprKind::Call("read", arguments) if self.is_built_in("read") => {
                expr.at.check_arguments("read", 0, arguments.len())?;
                let [x, y] = [(); 2].map(|()| Operand::Register(self.graph.fresh()));
                self.transfer(Transfer { op: TransferOp::Read, r: None, x, y });
                Ok([x, y])
            }
            _ => expr.at.fail("expected a pair here: `read()` or `(high, low)`"),
        }
    }

    fn assign_pair(
        &mut self,
        halves: &'s [Expr<'s>; 2],
        op: Option<Binary>,
        value: &'s Expr<'s>,
    ) -> Result<()> {
        let [mut high, mut low] = self.pair(value)?;
        let (high_place, low_place) =
            (self.settled_place(&halves[0])?, self.settled_place(&halves[1])?);
        if let Some(op) = op {
            let (first, second) = match op {
                Binary::Add => (AluOp::AddLow, AluOp::AddHigh),
                Binary::Subtract => (AluOp::SubtractLow, AluOp::SubtractHigh),
                _ => return self.at.fail("a pair takes only `=`, `+=` and `-=`"),
            };
            let (old_low, old_high) = (self.fetch(low_place)?, self.fetch(high_place)?);
            low = self.compute(first, old_low, low);
            high = self.compute(second, old_high, high);
        }
        self.put(high_place, high);
        self.put(low_place, low);
        Ok(())
    }

    /// A place that stays the same, whatever becomes of the register that addresses it.
    fn settled_place(&mut self, expr: &'s Expr<'s>) -> Result<Place> {
        let mut place = self.place(expr)?;
        if let Place::Ram { address, .. } = &mut place {
            address.base = self.snapshot(address.base()).register();
        }
        Ok(place)
    }

    fn accumulate(&mut self, op: Option<Binary>, value: &'s Expr<'s>) -> Result<()> {
        let op = match (op, &value.kind) {
            (None, ExprKind::Pair(_) | ExprKind::Call("read", _)) => MultiplierOp::Load,
            (None, _) => MultiplierOp::Multiply,
            (Some(Binary::Add), _) => MultiplierOp::Add,
            (Some(Binary::Subtract), _) => MultiplierOp::Subtract,
            _ => return self.at.fail("`acc` takes only `=`, `+=` and `-=`"),
        };
        let sides = match &value.kind {
            _ if op == MultiplierOp::Load => self.pair(value)?.to_vec(),
            ExprKind::Binary(Binary::Multiply, sides) => self.operands(&sides[..])?,
            _ => vec![self.operand(value)?, Operand::Constant(1)],
        };
        let (op, a, b) = match (op, sides[0], sides[1]) {
            (MultiplierOp::Load, Operand::Constant(0), low) => (MultiplierOp::LoadLow, None, low),
            (MultiplierOp::Load, high, low) => (op, Some(high), low),
            (_, constant @ Operand::Constant(_), other) => (op, Some(other), constant),
            (_, a, b) => (op, Some(a), b),
        };
        let a = a.map_or(Register::default(), |a| self.in_register(a));
        let word = Microword { multiplier: Multiplier { op, a, b }, ..Microword::default() };
        self.require_unit("acc", word)?;
        self.emit(word);
        Ok(())
    }
}
