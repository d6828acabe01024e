//! Loads, stores and block moves. An aligned byte, word or long is one move; anything that may lie
//! at an odd address goes by bytes.

use anyhow::Result;

use super::scope::{Scope, truncated};
use super::types::container;
use crate::ir::{Access, Argument, Operation, Operator, Type, Value};

/// The longest block worth spelling out, in moves; a call costs about as much as ten.
const MOST_MOVES_IN_LINE: u128 = 12;

/// Somewhere in the object that an access reaches.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    base: &'a str,
    offset: u32,
    is_base_even: bool,
    is_volatile: bool,
}

impl<'a> Cursor<'a> {
    fn new(base: &'a str, align: u32, is_volatile: bool) -> Self {
        Self { base, offset: 0, is_base_even: align >= 2, is_volatile }
    }

    fn advance(self, bytes: u32) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }

    fn is_even(self) -> bool {
        self.is_base_even && self.offset.is_multiple_of(2)
    }

    fn cell(self, c_type: &str) -> String {
        let volatile = if self.is_volatile { "volatile " } else { "" };
        format!("(*({volatile}{c_type} *)({} + {}))", self.base, self.offset)
    }

    /// How to divide `bytes` into a high and a low part, unless one move can carry them.
    fn split(self, bytes: u32) -> Option<(u32, u32)> {
        let high = bytes.next_power_of_two() / 2;
        (bytes > 1 && !(bytes.is_power_of_two() && self.is_even())).then_some((high, bytes - high))
    }

    fn load_number(self, bytes: u32) -> String {
        let c_type = format!("u{}", container(bytes * 8));
        let Some((high, low)) = self.split(bytes) else { return self.cell(&c_type) };
        let (first, second) = (self.load_number(high), self.advance(high).load_number(low));
        format!("({c_type})(({c_type}){first} << {} | {second})", low * 8)
    }

    fn store_number(self, bytes: u32, value: &str) -> String {
        let c_type = format!("u{}", container(bytes * 8));
        let Some((high, low)) = self.split(bytes) else {
            return format!("{} = {value};", self.cell(&c_type));
        };
        let first = self.store_number(high, &format!("(({c_type}){value} >> {})", low * 8));
        first + &self.advance(high).store_number(low, value)
    }

    fn load(self, scope: &Scope, ty: &Type) -> String {
        match *ty {
            Type::Pointer if self.is_even() => self.cell("ptr"),
            Type::Pointer => format!("(ptr){}", self.load_number(4)),
            Type::Integer(bits @ ..=64) => truncated(bits, &self.load_number(bits.div_ceil(8))),
            _ => {
                let loads: Vec<_> =
                    parts(ty).iter().map(|(at, ty, _)| self.advance(*at).load(scope, ty)).collect();
                format!("(({}){{{}}})", scope.type_name(ty), loads.join(", "))
            }
        }
    }

    fn store(self, ty: &Type, value: &str) -> String {
        match *ty {
            Type::Pointer if self.is_even() => format!("{} = {value};", self.cell("ptr")),
            Type::Pointer => self.store_number(4, &format!("(u32){value}")),
            Type::Integer(bits @ ..=64) => self.store_number(bits.div_ceil(8), value),
            _ => (parts(ty).iter())
                .map(|(at, ty, field)| self.advance(*at).store(ty, &format!("{value}.{field}")))
                .collect(),
        }
    }
}

/// The offset, type and C name of each field of a type that C holds as a struct.
fn parts(ty: &Type) -> Vec<(u32, Type, String)> {
    if let Type::Integer(bits) = *ty {
        let high = (0, Type::Integer(bits - 64), "high".into());
        return vec![high, (bits.div_ceil(8) - 8, Type::Integer(64), "low".into())];
    }
    let members = ty.members().into_iter().enumerate();
    members.map(|(index, (offset, ty))| (offset, ty.clone(), format!("f{index}"))).collect()
}

impl Scope<'_> {
    pub(super) fn load(&self, ty: &Type, access: &Access) -> Result<String> {
        let address = self.value(&access.address)?;
        Ok(Cursor::new(&address, access.align, access.is_volatile).load(self, ty))
    }

    pub(super) fn store(&self, access: &Access, value: &Value) -> Result<String> {
        let (address, text) = (self.value(&access.address)?, self.value(value)?);
        Ok(Cursor::new(&address, access.align, access.is_volatile).store(&value.ty, &text))
    }

    /// `memcpy`, `memmove` or `memset`: a call, or a few moves if the length is known.
    pub(super) fn block_operation(
        &self,
        name: &str,
        to: &Argument,
        from: &Argument,
        length: &Value,
    ) -> Result<String> {
        let (destination, source) = (self.value(&to.value)?, self.value(&from.value)?);
        let fill = from.value.constant().filter(|_| name == "memset");
        let align = if fill.is_some() { to.align } else { to.align.min(from.align) };
        let widest: u32 = if align >= 2 { 4 } else { 1 };
        let is_short = |&bytes: &u128| bytes <= MOST_MOVES_IN_LINE * u128::from(widest);
        let short_length = length.constant().filter(is_short);
        let Some(bytes) = short_length.filter(|_| name == "memcpy" || fill.is_some()) else {
            return Ok(format!("rt_{name}({destination}, {source}, {})", self.value(length)?));
        };
        let (mut moves, mut done) = (String::new(), 0);
        while done < bytes as u32 {
            let size = widest.min(1 << (bytes as u32 - done).ilog2());
            let at = |base| Cursor::new(base, align, false).advance(done);
            let value = match fill {
                Some(byte) => truncated(size * 8, &format!("{:#x}", byte * 0x0101_0101)),
                None => at(&source).load_number(size),
            };
            moves += &at(&destination).store_number(size, &value);
            done += size;
        }
        Ok(format!("({{ {moves} }})"))
    }

    /// Whether GCC might see in `left` and `right` the middle word of a long in memory, and reach
    /// for it at its odd address.
    pub(super) fn invites_odd_access(
        &self,
        operator: Operator,
        left: &Value,
        right: &Value,
    ) -> bool {
        // A parameter, which has no definition, is on the stack; so may a struct be.
        let is_loaded = matches!(
            self.definition(left),
            None | Some(Operation::Load(_) | Operation::Extract { .. })
        );
        let Some(number) = right.constant().filter(|_| is_loaded && left.ty.bits() > 16) else {
            return false;
        };
        match operator {
            Operator::ShiftLeft | Operator::ShiftRight(_) => number % 16 != 0,
            Operator::And | Operator::Or => {
                number.trailing_zeros().max(number.trailing_ones()) % 16 == 8 && number > 0xffff
            }
            _ => false,
        }
    }
}
