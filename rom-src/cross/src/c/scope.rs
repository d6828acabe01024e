//! What the names in a program and in a function stand for, and values as C expressions.

use std::collections::HashMap;

use anyhow::{Context, Result, bail};

use super::names::{self, Name};
use super::types::{Types, container};
use super::wide;
use crate::ir::{Function, Module, Operation, Sign, Type, Value, ValueKind, mask};

pub(super) struct Program<'a> {
    pub(super) module: &'a Module,
    pub(super) names: HashMap<&'a str, Name>,
    pub(super) functions: HashMap<&'a str, &'a Function>,
    pub(super) types: Types,
}

impl<'a> Program<'a> {
    pub(super) fn new(module: &'a Module) -> Self {
        let functions = module.functions.iter().map(|f| (f.name.as_str(), f)).collect();
        Self { module, names: names::assign(module), functions, types: Types::default() }
    }
}

struct Local<'a> {
    identifier: String,
    definition: Option<&'a Operation>,
}

pub(super) struct Scope<'a> {
    pub(super) program: &'a Program<'a>,
    locals: HashMap<&'a str, Local<'a>>,
}

impl<'a> Scope<'a> {
    /// The scope of a variable's initial value.
    pub(super) fn global(program: &'a Program<'a>) -> Self {
        Self { program, locals: HashMap::new() }
    }

    pub(super) fn of(program: &'a Program<'a>, function: &'a Function) -> Self {
        let parameters = function.parameters.iter().map(|p| (p.name.as_str(), None));
        let instructions = function.blocks.iter().flat_map(|block| &block.instructions);
        let results = instructions.filter_map(|i| Some((i.result.as_deref()?, Some(&i.operation))));
        let labels = function.blocks.iter().map(|block| (block.label.as_str(), None));
        let numbered = parameters.chain(results).chain(labels).enumerate();
        let locals = numbered.map(|(number, (name, definition))| {
            let identifier = format!("v{number}_{:.24}", names::identifier(name));
            (name, Local { identifier, definition })
        });
        Self { program, locals: locals.collect() }
    }

    pub(super) fn type_name(&self, ty: &Type) -> String {
        self.program.types.name(ty)
    }

    /// The C name of a parameter, a result or a block.
    pub(super) fn local(&self, name: &str) -> Result<&str> {
        Ok(&self.locals.get(name).with_context(|| format!("%{name} is not defined"))?.identifier)
    }

    pub(super) fn definition(&self, value: &Value) -> Option<&'a Operation> {
        let ValueKind::Local(name) = &value.kind else { return None };
        self.locals.get(name.as_str())?.definition
    }

    /// An expression that needs no parentheses as an operand, and has no side effects.
    pub(super) fn value(&self, value: &Value) -> Result<String> {
        let ty = &value.ty;
        Ok(match &value.kind {
            ValueKind::Local(name) => self.local(name)?.to_owned(),
            ValueKind::Global(name) => {
                let known = self.program.names.get(name.as_str());
                format!("((ptr)&{})", known.with_context(|| format!("no @{name}"))?.identifier)
            }
            ValueKind::Integer(number) => match ty {
                Type::Pointer => format!("((ptr){number})"),
                Type::Integer(65..) => wide::literal(*number),
                _ => literal(ty.bits(), *number),
            },
            ValueKind::Zero => format!("(({}){{}})", self.type_name(ty)),
            ValueKind::Bytes(bytes) => {
                let bytes: Vec<_> = bytes.iter().map(u8::to_string).collect();
                format!("(({}){{{}}})", self.type_name(ty), bytes.join(", "))
            }
            ValueKind::Aggregate(members) => {
                format!("(({}){{{}}})", self.type_name(ty), self.values(members)?.join(", "))
            }
            ValueKind::Expression(operation) => format!("({})", self.expression(ty, operation)?),
        })
    }

    pub(super) fn values<'v>(
        &self,
        all: impl IntoIterator<Item = &'v Value>,
    ) -> Result<Vec<String>> {
        all.into_iter().map(|value| self.value(value)).collect()
    }

    /// An integer or pointer of up to 64 bits, as a number of the C type with the given sign.
    pub(super) fn number(&self, value: &Value, sign: Sign) -> Result<String> {
        let (text, bits) = (self.value(value)?, value.ty.bits());
        if bits > 64 {
            bail!("this operation is not supported on integers of more than 64 bits");
        }
        Ok(match sign {
            Sign::Signed => signed(bits, &text),
            Sign::Unsigned if value.ty == Type::Pointer => format!("((u32){text})"),
            Sign::Unsigned => text,
        })
    }
}

pub(super) fn literal(bits: u32, number: u128) -> String {
    format!("((u{}){:#x})", container(bits), number & mask(bits))
}

/// The low `bits` of `text`, as a signed number.
pub(super) fn signed(bits: u32, text: &str) -> String {
    let width = container(bits);
    match width - bits {
        0 => format!("((i{width}){text})"),
        spare => format!("((i{width})((i{width})((u{width}){text} << {spare}) >> {spare}))"),
    }
}

/// The low `bits` of `text`, with the spare bits zero.
pub(super) fn truncated(bits: u32, text: &str) -> String {
    match container(bits) {
        width if width == bits => format!("((u{width})({text}))"),
        width => format!("((u{width})(({text}) & {:#x}))", mask(bits)),
    }
}
