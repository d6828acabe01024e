//! Statics and constants, each as a packed struct of bytes and addresses.

use anyhow::{Result, ensure};

use super::scope::{Program, Scope};
use super::{placement, quoted};
use crate::ir::{Value, ValueKind, Variable};

enum Piece {
    Bytes(Vec<u8>),
    /// An expression that only the linker can work out.
    Address(String),
}

struct Layout<'a> {
    scope: Scope<'a>,
    pieces: Vec<Piece>,
    size: u32,
}

impl Layout<'_> {
    fn append(&mut self, bytes: &[u8]) {
        self.size += bytes.len() as u32;
        match self.pieces.last_mut() {
            Some(Piece::Bytes(run)) => run.extend(bytes),
            _ => self.pieces.push(Piece::Bytes(bytes.to_vec())),
        }
    }

    fn pad_to(&mut self, offset: u32) {
        if offset > self.size {
            self.append(&vec![0; (offset - self.size) as usize]);
        }
    }

    fn add(&mut self, value: &Value) -> Result<()> {
        let start = self.size;
        match &value.kind {
            ValueKind::Zero => {}
            ValueKind::Bytes(bytes) => self.append(bytes),
            ValueKind::Integer(number) => {
                self.append(&number.to_be_bytes()[16 - value.ty.bits().div_ceil(8) as usize..]);
            }
            ValueKind::Aggregate(members) => {
                for (member, (offset, _)) in members.iter().zip(value.ty.members()) {
                    self.pad_to(start + offset);
                    self.add(member)?;
                }
            }
            ValueKind::Local(_) | ValueKind::Global(_) | ValueKind::Expression(_) => {
                ensure!(value.ty.bits() == 32, "an address must be 32 bits wide");
                self.pieces.push(Piece::Address(self.scope.value(value)?));
                self.size += 4;
            }
        }
        self.pad_to(start + value.ty.size());
        Ok(())
    }
}

/// The most that a 68000 can address.
const ADDRESS_SPACE_BYTES: u32 = 1 << 24;

/// Returns the variable's declaration and its definition, if it has one.
pub(super) fn translate(program: &Program, variable: &Variable) -> Result<(String, String)> {
    let name = &program.names[variable.name.as_str()];
    let (identifier, symbol) = (&name.identifier, &name.symbol);
    let Some(contents) = &variable.contents else {
        return Ok((format!("extern u8 {identifier}[] asm(\"{symbol}\");\n"), String::new()));
    };
    ensure!(contents.ty.size() <= ADDRESS_SPACE_BYTES, "it outgrows the 68000's 16 MB of memory");
    let mut layout = Layout { scope: Scope::global(program), pieces: Vec::new(), size: 0 };
    layout.add(contents)?;
    let (mut fields, mut values) = (String::new(), Vec::new());
    for (index, piece) in layout.pieces.iter().enumerate() {
        match piece {
            Piece::Bytes(bytes) => {
                fields += &format!(" u8 f{index}[{}];", bytes.len());
                // C supplies the trailing zeros, and puts a variable of nothing else in `.bss`.
                values.push(match bytes.iter().rposition(|&byte| byte != 0) {
                    Some(last) => quoted(&bytes[..=last]),
                    None => "{}".into(),
                });
            }
            Piece::Address(address) => {
                fields += &format!(" u32 f{index};");
                values.push(format!("(u32){address}"));
            }
        }
    }
    let constant = if variable.is_constant { "const " } else { "" };
    let [declared, defined] = if variable.is_exported { ["extern ", ""] } else { ["static "; 2] };
    let head = format!("{constant}struct {identifier} {identifier}");
    let attributes = format!(
        "__attribute__((aligned({}))){}",
        variable.align,
        placement(variable.section.as_deref())
    );
    let declaration = format!(
        "struct __attribute__((packed)) {identifier} {{{fields} }};\n\
         {declared}{head} asm(\"{symbol}\") {attributes};\n"
    );
    Ok((declaration, format!("{defined}{head} = {{{}}};\n", values.join(", "))))
}
