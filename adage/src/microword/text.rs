//! The microword in words: the disassembler, and the manual's table of fields.

use super::{Condition, Field, Microword, Operand, Register, Row};
use std::fmt::{self, Write};

/// What a microword does, its units set apart by semicolons.
pub fn disassemble(bits: u128) -> String {
    let Some(Microword { alu, transfer, multiplier, sequencer }) = Microword::decode(bits) else {
        return format!("no such microword: {bits:#034x}");
    };
    let mut computed = expand(alu.op.template(), &[("a", &alu.a), ("b", &alu.b)]);
    if let Some(result) = alu.result.filter(|_| !computed.is_empty()) {
        computed = format!("{result} = {computed}");
    }
    let r = transfer.r.map_or("0".to_owned(), |r| r.to_string());
    let mut parts = vec![
        computed,
        expand(transfer.op.template(), &[("r", &r), ("x", &transfer.x), ("y", &transfer.y)]),
        expand(multiplier.op.template(), &[("a", &multiplier.a), ("b", &multiplier.b)]),
        expand(
            sequencer.op.template(),
            &[("target", &sequencer.target.0), ("condition", &sequencer.condition)],
        ),
    ];
    parts.retain(|part| !part.is_empty());
    if parts.is_empty() { "nothing".to_owned() } else { parts.join("; ") }
}

fn expand(template: &str, fields: &[(&str, &dyn fmt::Display)]) -> String {
    let text = fields.iter().fold(template.to_owned(), |text, (name, value)| {
        text.replace(&format!("{{{name}}}"), &value.to_string())
    });
    text.trim_end().to_owned()
}

/// One field of a microword.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldValue {
    /// As in [`field_table`], such as `alu.op`.
    pub name: String,
    /// In bits.
    pub width: u32,
    /// Those bits.
    pub value: u32,
}

/// A microword cut into its fields, from the least significant.
pub fn field_values(mut bits: u128) -> Vec<FieldValue> {
    let mut rows = Vec::new();
    Microword::describe(String::new(), "", &mut rows);
    let cut = |Row { name, width, .. }| {
        let value = (bits & ((1 << width) - 1)) as u32;
        bits >>= width;
        FieldValue { name, width, value }
    };
    rows.into_iter().map(cut).collect()
}

/// The fields of the microword, as a Markdown table.
pub fn field_table() -> String {
    let mut rows = Vec::new();
    Microword::describe(String::new(), "", &mut rows);
    let mut table = String::from("| Bits | Field | Holds |\n|---|---|---|\n");
    let mut low = 0;
    for row in rows {
        let Row { name, width, meaning } = row;
        let _ = writeln!(table, "| {low}-{} | `{name}` | {meaning} |", low + width - 1);
        low += width;
    }
    table
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}", self.0)
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Operand::Constant(value) => write!(f, "{}", *value as i16),
            Operand::Register(register) => register.fmt(f),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = ["never", "if <", "if ==", "if <=", "if >", "if !=", "if >=", ""];
        f.write_str(names[usize::from(self.0 & 7)])
    }
}
