//! Functions: a variable for each value, a label for each block, and `goto`s between them.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::arithmetic::member_path;
use super::lines::Listing;
use super::scope::{Program, Scope};
use super::types::container;
use super::{names, placement};
use crate::ir::{Argument, Block, Function, Instruction, Operation, Type, Value, ValueKind};

/// Functions that firmware may declare and the prelude defines in line.
const IN_PRELUDE: &[&str] = &[
    "simnet83_divs",
    "simnet83_divu",
    "simnet83_round",
    "simnet83_pack",
    "simnet83_muls",
    "simnet83_mulu",
    "simnet83_shift_rounded",
    "simnet83_sqrt",
    "simnet83_call_with_addresses",
];

/// All that the stack pointer is known to be a multiple of.
const STACK_ALIGN: u32 = 2;

fn signature(program: &Program, function: &Function, parameters: &[String]) -> String {
    let returns = program.types.result_name(&function.returns);
    let linkage = if function.is_exported { "" } else { "static " };
    let name = &program.names[function.name.as_str()].identifier;
    format!("{linkage}{returns} {name}({})", parameter_list(parameters))
}

fn parameter_list(parameters: &[String]) -> String {
    if parameters.is_empty() { "void".into() } else { parameters.join(", ") }
}

pub(super) fn prototype(program: &Program, function: &Function) -> String {
    let is_assembly = function.blocks.is_empty();
    let parameters: Vec<_> = (function.parameters.iter())
        .map(|parameter| match parameter.is_sign_extended && is_assembly {
            true => format!("i{}", container(parameter.ty.bits())),
            false => program.types.name(&parameter.ty),
        })
        .collect();
    let symbol = &program.names[function.name.as_str()].symbol;
    let cold = if function.is_cold { " __attribute__((cold))" } else { "" };
    let (head, section) = (signature(program, function, &parameters), function.section.as_deref());
    // LLVM has done the inlining, and a profile should show the functions that it left.
    format!("{head} asm(\"{symbol}\") __attribute__((noipa)){cold}{};\n", placement(section))
}

pub(super) fn define(program: &Program, function: &Function, listing: &mut Listing) -> Result<()> {
    let blocks = function.blocks.iter().map(|block| (block.label.as_str(), block)).collect();
    let body = Body { scope: Scope::of(program, function), blocks };
    let scope = &body.scope;
    let parameters = (function.parameters.iter())
        .map(|p| Ok(format!("{} {}", scope.type_name(&p.ty), scope.local(&p.name)?)))
        .collect::<Result<Vec<_>>>()?;
    listing.push(function.location, &format!("{} {{", signature(program, function, &parameters)));
    for instruction in function.blocks.iter().flat_map(|block| &block.instructions) {
        listing.push(None, &body.declaration(instruction)?);
    }
    for block in &function.blocks {
        listing.push(None, &format!("{}:;", scope.local(&block.label)?));
        for instruction in &block.instructions {
            let statement = body.statement(block, instruction).with_context(|| {
                let source = program.module.debug.describe(instruction.location);
                format!("{source}cannot translate {}", names::demangle(&function.name))
            })?;
            if !statement.is_empty() {
                listing.push(instruction.location, &statement);
            }
        }
    }
    listing.push(None, "}");
    Ok(())
}

struct Body<'a> {
    scope: Scope<'a>,
    blocks: HashMap<&'a str, &'a Block>,
}

impl Body<'_> {
    fn declaration(&self, instruction: &Instruction) -> Result<String> {
        let Some(result) = &instruction.result else { return Ok(String::new()) };
        let name = self.scope.local(result)?;
        Ok(match instruction.operation {
            Operation::Allocate { bytes, align } => {
                let (slack, storage) = (align.saturating_sub(STACK_ALIGN), format!("{name}_slot"));
                let address = match slack {
                    0 => storage.clone(),
                    _ => format!("{storage} + (-OPAQUE((u32){storage}) & {})", align - 1),
                };
                let attribute = format!("__attribute__((aligned({STACK_ALIGN})))");
                format!("u8 {storage}[{}] {attribute}; ptr {name} = {address};", bytes + slack)
            }
            _ => format!("{} {name};", self.scope.type_name(&instruction.ty)),
        })
    }

    fn statement(&self, block: &Block, instruction: &Instruction) -> Result<String> {
        let Instruction { result, ty, operation, .. } = instruction;
        let scope = &self.scope;
        let result = result.as_deref().map(|name| scope.local(name)).transpose()?;
        let assign = |expression: String| match result {
            Some(name) => format!("{name} = {expression};"),
            None if expression.is_empty() => expression,
            None => format!("{expression};"),
        };
        let jump = |target: &str| self.jump(block, target);
        Ok(match operation {
            Operation::Phi(_) | Operation::Allocate { .. } => String::new(),
            Operation::Load(access) => assign(scope.load(ty, access)?),
            Operation::Store(access, value) => scope.store(access, value)?,
            Operation::Insert { aggregate, element, path } => {
                let member = format!("{}{}", result.context("no result")?, member_path(path));
                format!("{} {member} = {};", assign(scope.value(aggregate)?), scope.value(element)?)
            }
            Operation::Call { callee, arguments } => assign(self.call(ty, callee, arguments)?),
            Operation::Barrier(values) => {
                let inputs: Vec<_> =
                    scope.values(values)?.iter().map(|value| format!("\"g\"({value})")).collect();
                format!("asm volatile(\"\" :: {} : \"memory\");", inputs.join(", "))
            }
            Operation::Jump(target) => jump(target)?,
            Operation::Branch { condition, then, otherwise } => {
                let condition = scope.condition(condition)?;
                format!("if ({condition}) {} else {}", jump(then)?, jump(otherwise)?)
            }
            Operation::Switch { value, cases, default } => {
                let number = |value| scope.number(value, crate::ir::Sign::Unsigned);
                let mut text = format!("switch ({}) {{", number(value)?);
                for (case, target) in cases {
                    text += &format!(" case {}: {}", number(case)?, jump(target)?);
                }
                format!("{text} default: {} }}", jump(default)?)
            }
            Operation::Return(None) => "return;".into(),
            Operation::Return(Some(value)) => {
                let cast = if value.ty == Type::Pointer { "(u32)" } else { "" };
                format!("return {cast}{};", scope.value(value)?)
            }
            Operation::Unreachable => "__builtin_unreachable();".into(),
            _ => assign(scope.expression(ty, operation)?),
        })
    }

    /// Goes to `target`, setting its phis all at once, since one may feed another.
    fn jump(&self, from: &Block, target: &str) -> Result<String> {
        let block = self.blocks.get(target).with_context(|| format!("no block %{target}"))?;
        let (mut reads, mut writes) = (String::new(), String::new());
        for Instruction { result, ty, operation, .. } in &block.instructions {
            let (Some(result), Operation::Phi(incoming)) = (result, operation) else { break };
            let edge = incoming.iter().find(|(_, label)| *label == from.label);
            let (value, _) = edge.with_context(|| format!("%{result} lacks %{}", from.label))?;
            let (name, value) = (self.scope.local(result)?, self.scope.value(value)?);
            reads += &format!("{} next_{name} = {value}; ", self.scope.type_name(ty));
            writes += &format!("{name} = next_{name}; ");
        }
        Ok(format!("{{ {reads}{writes}goto {}; }}", self.scope.local(target)?))
    }

    fn call(&self, ty: &Type, callee: &Value, arguments: &[Argument]) -> Result<String> {
        let (scope, program) = (&self.scope, self.scope.program);
        let name = if let ValueKind::Global(name) = &callee.kind { name.as_str() } else { "" };
        if let Some(intrinsic) = name.strip_prefix("llvm.") {
            return scope.intrinsic(intrinsic, ty, arguments);
        }
        let types = || arguments.iter().map(|argument| &argument.value.ty);
        let matches = program.functions.get(name).is_some_and(|function| {
            function.returns == *ty && function.parameters.iter().map(|p| &p.ty).eq(types())
        });
        let function = if IN_PRELUDE.contains(&name) {
            ensure!(matches, "{name} is called with other types than it was declared with");
            name.to_owned()
        } else if matches {
            program.names[name].identifier.clone()
        } else {
            let parameters: Vec<_> = types().map(|ty| scope.type_name(ty)).collect();
            let (returns, parameters) =
                (program.types.result_name(ty), parameter_list(&parameters));
            format!("(({returns} (*)({parameters})){})", scope.value(callee)?)
        };
        let values = scope.values(arguments.iter().map(|argument| &argument.value))?;
        let cast = if *ty == Type::Pointer { "(ptr)" } else { "" };
        Ok(format!("{cast}{function}({})", values.join(", ")))
    }
}
