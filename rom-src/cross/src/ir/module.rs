//! Reads a module: its variables, its functions and their blocks.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};

use super::instruction::CALLING_CONVENTIONS;
use super::lexer::Token;
use super::parser::{NamedTypes, Parser};
use super::types::DATA_LAYOUT;
use super::{Block, DebugInfo, Function, MetadataId, Module, Parameter, Variable};

const LINKAGE: &str = "private internal external dso_local hidden protected unnamed_addr \
    local_unnamed_addr";
/// Lines that carry no meaning for the program, or that the first pass has read.
const PASSED_OVER: &[&str] = &[
    ";",
    "!",
    "%",
    "attributes ",
    "source_filename ",
    "target triple ",
    "@llvm.used ",
    "@llvm.compiler.used ",
    "declare void @llvm.experimental.noalias.scope.decl(",
];

/// What lines may refer to before it is defined.
#[derive(Default)]
struct Tables<'a> {
    named_types: NamedTypes<'a>,
    cold_groups: HashSet<&'a str>,
    debug: DebugInfo,
}

pub(crate) fn parse(text: &str) -> Result<Module> {
    let tables = Tables::gather(text)?;
    let (mut variables, mut functions) = (Vec::new(), Vec::new());
    let mut lines = text.lines();
    while let Some(line) = lines.next() {
        let context = || tables.describe(line);
        if line.is_empty() || PASSED_OVER.iter().any(|start| line.starts_with(start)) {
            continue;
        } else if let Some(layout) = line.strip_prefix("target datalayout = ") {
            ensure!(layout.trim_matches('"') == DATA_LAYOUT, "unknown data layout {layout}");
        } else if line.starts_with('@') {
            variables.push(tables.variable(line).with_context(context)?);
        } else if let Some(header) = line.strip_prefix("declare ") {
            // An intrinsic is judged where it is called, which has a source line to report.
            if !header.contains(" @llvm.") {
                functions.push(tables.header(header).with_context(context)?);
            }
        } else if let Some(header) = line.strip_prefix("define ") {
            let mut function = tables.header(header.trim_end_matches('{')).with_context(context)?;
            function.blocks = tables.body(&function, &mut lines)?;
            functions.push(function);
        } else {
            bail!("{}: unknown construct", context());
        }
    }
    Ok(Module { variables, functions, debug: tables.debug })
}

fn is_exported(linkage: &[&str]) -> bool {
    !linkage.contains(&"private") && !linkage.contains(&"internal")
}

impl<'a> Tables<'a> {
    fn gather(text: &'a str) -> Result<Self> {
        let mut tables = Self::default();
        for line in text.lines() {
            if let Some(definition) = line.strip_prefix('%') {
                let (name, ty) =
                    definition.split_once(" = type ").context("a type is malformed")?;
                tables.named_types.insert(name.trim_matches('"'), ty);
            } else if let Some(group) = line.strip_prefix("attributes #") {
                let number = group.split(' ').next().filter(|_| group.contains(" cold "));
                tables.cold_groups.extend(number);
            } else if line.starts_with('!') {
                tables.debug.read(line)?;
            }
        }
        Ok(tables)
    }

    /// Names a line of IR for an error, by its Rust source if it has one.
    fn describe(&self, line: &str) -> String {
        let id = line.split_once("!dbg ").and_then(|(_, rest)| rest.split([',', ' ']).next());
        let source = self.debug.describe(id.and_then(MetadataId::parse));
        format!("{source}cannot translate `{:.200}`", line.trim())
    }

    fn variable(&self, line: &str) -> Result<Variable> {
        let mut parser = Parser::new(line, &self.named_types)?;
        let name = parser.global()?;
        parser.mark('=')?;
        let linkage = parser.eat_any(LINKAGE);
        let is_constant = match parser.word()? {
            "constant" => true,
            "global" => false,
            other => bail!("unknown kind of variable `{other}`"),
        };
        let ty = parser.ty()?;
        let mut align = ty.align();
        let contents = (!linkage.contains(&"external")).then(|| parser.value(ty)).transpose()?;
        let mut section = None;
        while parser.eat(Token::Mark(',')) {
            if parser.eat_word("section") {
                section = Some(parser.text()?.to_owned());
            } else if parser.eat_word("align") {
                align = parser.number()?;
            } else {
                break;
            }
        }
        parser.attachments()?;
        let is_exported = is_exported(&linkage);
        Ok(Variable { name, is_exported, is_constant, align, section, contents })
    }

    fn header(&self, text: &str) -> Result<Function> {
        let mut parser = Parser::new(text, &self.named_types)?;
        let is_exported = is_exported(&parser.eat_any(LINKAGE));
        parser.eat_any(CALLING_CONVENTIONS);
        parser.attributes()?;
        let (returns, name) = (parser.ty()?, parser.global()?);
        parser.mark('(')?;
        let parameters = parser.list(')', |parser| {
            let (ty, is_sign_extended) = (parser.ty()?, parser.attributes()?.is_sign_extended);
            let is_named = matches!(parser.look(0), Token::Local(_));
            let name = if is_named { parser.local()? } else { String::new() };
            Ok(Parameter { name, ty, is_sign_extended })
        })?;
        parser.eat_any(LINKAGE);
        let is_cold = parser.attribute_group().is_some_and(|n| self.cold_groups.contains(&*n));
        let section = parser.eat_word("section").then(|| parser.text()).transpose()?;
        let section = section.map(str::to_owned);
        if parser.eat_word("personality") {
            parser.typed_value()?;
        }
        let (location, blocks) = (parser.attachments()?, Vec::new());
        Ok(Function { name, is_exported, is_cold, section, returns, parameters, blocks, location })
    }

    fn body(&self, function: &Function, lines: &mut std::str::Lines) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        loop {
            let mut line = lines.next().context("a function has no end")?.to_owned();
            if line == "}" {
                return Ok(blocks);
            }
            if line.starts_with("  switch ") {
                for case in lines.by_ref() {
                    line.push_str(case);
                    if case.starts_with("  ]") {
                        break;
                    }
                }
            }
            if line.contains("@llvm.experimental.noalias.scope.decl(") {
                continue;
            }
            self.body_line(function, &line, &mut blocks).with_context(|| self.describe(&line))?;
        }
    }

    fn body_line(&self, function: &Function, line: &str, blocks: &mut Vec<Block>) -> Result<()> {
        let mut parser = Parser::new(line, &self.named_types)?;
        let new_block = |label: String| Block { label, instructions: Vec::new() };
        match (parser.look(0), parser.look(1)) {
            (Token::End, _) => {}
            (Token::Word(label) | Token::Text(label), Token::Mark(':')) => {
                blocks.push(new_block(label.to_owned()));
            }
            _ => {
                if blocks.is_empty() {
                    // An entry block with no label takes the number after the last parameter's.
                    let names = function.parameters.iter().map(|parameter| &parameter.name);
                    let numbered = names.filter(|name| name.parse::<u32>().is_ok()).count();
                    blocks.push(new_block(numbered.to_string()));
                }
                let last = blocks.len() - 1;
                blocks[last].instructions.push(parser.instruction()?);
            }
        }
        Ok(())
    }
}
