//! Reads instructions and constant expressions.

use anyhow::{Context, Result, bail, ensure};

use super::Sign::{Signed, Unsigned};
use super::lexer::Token;
use super::parser::Parser;
use super::{
    Access, Argument, Instruction, MetadataId, Operation, Operator, Predicate, Type, Value,
};

/// Flags that only narrow the cases in which a result is defined.
const POISON_FLAGS: &str = "nuw nsw nusw exact disjoint nneg samesign inbounds";
const ORDERINGS: &str = "unordered monotonic acquire release acq_rel seq_cst";
pub(super) const CALLING_CONVENTIONS: &str = "ccc fastcc coldcc preserve_mostcc";

fn operator(opcode: &str) -> Option<Operator> {
    Some(match opcode {
        "add" => Operator::Add,
        "sub" => Operator::Subtract,
        "mul" => Operator::Multiply,
        "sdiv" => Operator::Divide(Signed),
        "udiv" => Operator::Divide(Unsigned),
        "srem" => Operator::Remainder(Signed),
        "urem" => Operator::Remainder(Unsigned),
        "and" => Operator::And,
        "or" => Operator::Or,
        "xor" => Operator::Xor,
        "shl" => Operator::ShiftLeft,
        "ashr" => Operator::ShiftRight(Signed),
        "lshr" => Operator::ShiftRight(Unsigned),
        _ => return None,
    })
}

fn predicate(word: &str) -> Result<Predicate> {
    let symbol = match word {
        "eq" => "==",
        "ne" => "!=",
        "ult" | "slt" => "<",
        "ule" | "sle" => "<=",
        "ugt" | "sgt" => ">",
        "uge" | "sge" => ">=",
        _ => bail!("unknown comparison `{word}`"),
    };
    Ok(Predicate { sign: if word.starts_with('s') { Signed } else { Unsigned }, symbol })
}

impl Parser<'_> {
    pub(super) fn instruction(&mut self) -> Result<Instruction> {
        let result = matches!(self.look(0), Token::Local(_)).then(|| self.local()).transpose()?;
        if result.is_some() {
            self.mark('=')?;
        }
        self.eat_any("tail notail");
        let opcode = self.word()?;
        let flags = self.eat_any(POISON_FLAGS);
        let (ty, operation) = match opcode {
            "load" | "store" | "alloca" | "fence" => self.memory_operation(opcode)?,
            "br" | "switch" | "ret" | "unreachable" => (Type::Void, self.terminator(opcode)?),
            "call" => self.call()?,
            _ => self.computation(opcode, &flags)?,
        };
        Ok(Instruction { result, ty, operation, location: self.attachments()? })
    }

    pub(super) fn constant_expression(&mut self, opcode: &str) -> Result<Operation> {
        let flags = self.eat_any(POISON_FLAGS);
        self.mark('(').with_context(|| format!("unknown constant `{opcode}`"))?;
        let operation = match operator(opcode) {
            Some(operator) => Operation::Binary(operator, self.typed_value()?, self.operand()?),
            None => self.computation(opcode, &flags)?.1,
        };
        self.mark(')')?;
        Ok(operation)
    }

    /// Reads the metadata that ends a line, and returns the source location among it.
    pub(super) fn attachments(&mut self) -> Result<Option<MetadataId>> {
        let mut location = None;
        while self.look(0) != Token::End {
            self.eat(Token::Mark(','));
            let kind = self.word()?;
            ensure!(kind.starts_with('!'), "unknown construct `{kind}`");
            let id = MetadataId::parse(self.word()?).context("expected a metadata number")?;
            if kind == "!dbg" {
                location = Some(id);
            }
        }
        Ok(location)
    }

    fn operand(&mut self) -> Result<Value> {
        self.mark(',')?;
        self.typed_value()
    }

    fn operand_pair(&mut self) -> Result<(Value, Value)> {
        let left = self.typed_value()?;
        self.mark(',')?;
        let right = self.value(left.ty.clone())?;
        Ok((left, right))
    }

    fn computation(&mut self, opcode: &str, flags: &[&str]) -> Result<(Type, Operation)> {
        if let Some(operator) = operator(opcode) {
            let (left, right) = self.operand_pair()?;
            return Ok((left.ty.clone(), Operation::Binary(operator, left, right)));
        }
        Ok(match opcode {
            "icmp" => {
                let predicate = predicate(self.word()?)?;
                let (left, right) = self.operand_pair()?;
                (Type::Integer(1), Operation::Compare(predicate, left, right))
            }
            "trunc" | "zext" | "sext" | "ptrtoint" | "ptrtoaddr" | "inttoptr" | "bitcast" => {
                let value = self.typed_value()?;
                self.expect(Token::Word("to"))?;
                let cast =
                    if opcode == "sext" { Operation::SignExtend } else { Operation::Convert };
                (self.ty()?, cast(value))
            }
            "freeze" => {
                let value = self.typed_value()?;
                (value.ty.clone(), Operation::Convert(value))
            }
            "getelementptr" => (Type::Pointer, self.offset(flags.contains(&"inbounds"))?),
            "select" => {
                let (condition, then, otherwise) =
                    (self.typed_value()?, self.operand()?, self.operand()?);
                (then.ty.clone(), Operation::Select { condition, then, otherwise })
            }
            "phi" => self.phi()?,
            "extractvalue" => {
                let (aggregate, path) = (self.typed_value()?, self.path()?);
                let mut ty = &aggregate.ty;
                for &index in &path {
                    ty = ty.member(index)?.1;
                }
                (ty.clone(), Operation::Extract { aggregate, path })
            }
            "insertvalue" => {
                let (aggregate, element, path) =
                    (self.typed_value()?, self.operand()?, self.path()?);
                (aggregate.ty.clone(), Operation::Insert { aggregate, element, path })
            }
            "atomicrmw" | "cmpxchg" => bail!("atomic updates are not supported; mask interrupts"),
            "fadd" | "fsub" | "fmul" | "fdiv" | "frem" | "fneg" | "fcmp" | "sitofp" | "uitofp" => {
                bail!("floating point is not supported; use fixed point")
            }
            _ => bail!("unknown instruction `{opcode}`"),
        })
    }

    fn path(&mut self) -> Result<Vec<u32>> {
        let mut path = Vec::new();
        while self.another_operand() {
            path.push(self.number()?);
        }
        Ok(path)
    }

    fn phi(&mut self) -> Result<(Type, Operation)> {
        let ty = self.ty()?;
        let mut incoming = Vec::new();
        while incoming.is_empty() || self.another_operand() {
            self.mark('[')?;
            let value = self.value(ty.clone())?;
            self.mark(',')?;
            incoming.push((value, self.local()?));
            self.mark(']')?;
        }
        Ok((ty, Operation::Phi(incoming)))
    }

    fn offset(&mut self, in_bounds: bool) -> Result<Operation> {
        // The first index counts whole objects, as if they lay in an array.
        let mut ty = Type::Array(0, Box::new(self.ty()?));
        let base = self.operand()?;
        let (mut scaled, mut bytes) = (Vec::new(), 0i32);
        while self.another_operand() {
            let index = self.typed_value()?;
            ty = match (&ty, index.signed_constant()) {
                (Type::Array(_, element), Some(count)) => {
                    bytes = bytes.wrapping_add((count as i32).wrapping_mul(element.size() as i32));
                    (**element).clone()
                }
                (Type::Array(_, element), None) => {
                    scaled.push((index, element.size()));
                    (**element).clone()
                }
                (_, number) => {
                    let (offset, field) = ty.member(number.context("a field varies")? as u32)?;
                    bytes = bytes.wrapping_add(offset as i32);
                    field.clone()
                }
            };
        }
        Ok(Operation::Offset { base, scaled, bytes, in_bounds })
    }

    fn memory_operation(&mut self, opcode: &str) -> Result<(Type, Operation)> {
        // One processor sees its own accesses in order, so an atomic one need only be volatile.
        let is_volatile = !self.eat_any("atomic volatile").is_empty();
        Ok(match opcode {
            "load" => (self.ty()?, Operation::Load(self.access(is_volatile)?)),
            "store" => {
                let value = self.typed_value()?;
                (Type::Void, Operation::Store(self.access(is_volatile)?, value))
            }
            "alloca" => {
                let (bytes, align) = (self.ty()?.size(), self.alignment()?);
                (Type::Pointer, Operation::Allocate { bytes, align })
            }
            _ => {
                self.ordering()?;
                (Type::Void, Operation::Barrier(Vec::new()))
            }
        })
    }

    fn access(&mut self, is_volatile: bool) -> Result<Access> {
        let address = self.operand()?;
        self.ordering()?;
        Ok(Access { address, align: self.alignment()?, is_volatile })
    }

    fn ordering(&mut self) -> Result<()> {
        if self.eat_word("syncscope") {
            self.mark('(')?;
            self.list(')', Self::text)?;
        }
        self.eat_any(ORDERINGS);
        Ok(())
    }

    fn alignment(&mut self) -> Result<u32> {
        self.mark(',')?;
        ensure!(self.look(0) == Token::Word("align"), "expected an alignment");
        Ok(self.attributes()?.align)
    }

    fn label(&mut self) -> Result<String> {
        self.eat(Token::Mark(','));
        self.expect(Token::Word("label"))?;
        self.local()
    }

    fn terminator(&mut self, opcode: &str) -> Result<Operation> {
        Ok(match opcode {
            "br" if self.look(0) == Token::Word("label") => Operation::Jump(self.label()?),
            "br" => Operation::Branch {
                condition: self.typed_value()?,
                then: self.label()?,
                otherwise: self.label()?,
            },
            "switch" => {
                let (value, default) = (self.typed_value()?, self.label()?);
                self.mark('[')?;
                let mut cases = Vec::new();
                while !self.eat(Token::Mark(']')) {
                    cases.push((self.typed_value()?, self.label()?));
                }
                Operation::Switch { value, cases, default }
            }
            "ret" if self.eat_word("void") => Operation::Return(None),
            "ret" => Operation::Return(Some(self.typed_value()?)),
            _ => Operation::Unreachable,
        })
    }

    fn call(&mut self) -> Result<(Type, Operation)> {
        self.eat_any(CALLING_CONVENTIONS);
        self.attributes()?;
        let ty = self.ty()?;
        let operation = if self.eat_word("asm") {
            self.eat_any("sideeffect alignstack");
            let is_empty = self.text()?.is_empty() && ty == Type::Void;
            ensure!(is_empty, "`asm!` is not supported; put assembly in the crate's asm/*.s");
            self.mark(',')?;
            self.text()?;
            Operation::Barrier(self.arguments()?.into_iter().map(|a| a.value).collect())
        } else {
            Operation::Call { callee: self.value(Type::Pointer)?, arguments: self.arguments()? }
        };
        self.attribute_group();
        if self.eat(Token::Mark('[')) {
            self.list(']', Self::assumption)?;
        }
        Ok((ty, operation))
    }

    /// An operand bundle of `llvm.assume`.
    fn assumption(&mut self) -> Result<()> {
        let tag = self.text()?;
        let known = ["align", "nonnull", "dereferenceable", "noundef", "ignore", "cold"];
        ensure!(known.contains(&tag), "unknown operand bundle `{tag}`");
        self.arguments().map(drop)
    }

    pub(super) fn attribute_group(&mut self) -> Option<String> {
        let Token::Word(word) = self.look(0) else { return None };
        let number = word.strip_prefix('#')?;
        self.take();
        Some(number.to_owned())
    }

    fn arguments(&mut self) -> Result<Vec<Argument>> {
        self.mark('(')?;
        self.list(')', |parser| {
            let ty = parser.ty()?;
            let align = parser.attributes()?.align;
            Ok(Argument { value: parser.value(ty)?, align })
        })
    }
}
