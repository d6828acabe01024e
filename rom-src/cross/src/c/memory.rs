//! Loads and stores. An aligned byte, word or long is one move; an unaligned one goes by bytes.

use anyhow::Result;

use super::scope::{Scope, truncated};
use super::types::container;
use crate::ir::{Access, Type, Value};

/// Somewhere in the object that an access reaches.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    base: &'a str,
    offset: u32,
    access: &'a Access,
}

impl Cursor<'_> {
    fn advance(self, bytes: u32) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }

    /// The lvalue here, of a C type that is `bytes` long.
    fn cell(self, c_type: &str, bytes: u32) -> String {
        let Self { base, offset, access } = self;
        let volatile = if access.is_volatile { "volatile " } else { "" };
        if bytes == 1 || access.align >= 2 && offset % 2 == 0 {
            format!("(*({volatile}{c_type} *)({base} + {offset}))")
        } else {
            format!("((({volatile}struct unaligned_{c_type} *)({base} + {offset}))->value)")
        }
    }

    /// The cells of an integer of up to 64 bits, with how far left each lies in its value.
    fn pieces(self, bits: u32) -> Vec<(String, u32)> {
        let total = bits.div_ceil(8);
        let mut done = 0;
        let sizes = [8, 4, 2, 1].into_iter().filter(|size| total & size != 0);
        let piece = |size: u32| {
            let cell = self.advance(done).cell(&format!("u{}", size * 8), size);
            done += size;
            (cell, (total - done) * 8)
        };
        sizes.map(piece).collect()
    }

    fn load(self, scope: &Scope, ty: &Type) -> String {
        let members = match *ty {
            Type::Pointer => return self.cell("ptr", 4),
            Type::Integer(bits @ ..=64) => {
                let shifted = |(cell, shift)| format!("(u{}){cell} << {shift}", container(bits));
                let parts: Vec<_> = self.pieces(bits).into_iter().map(shifted).collect();
                return truncated(bits, &parts.join(" | "));
            }
            _ => parts(ty),
        };
        let loads: Vec<_> =
            members.iter().map(|(offset, ty, _)| self.advance(*offset).load(scope, ty)).collect();
        format!("(({}){{{}}})", scope.type_name(ty), loads.join(", "))
    }

    fn store(self, ty: &Type, value: &str) -> String {
        match *ty {
            Type::Pointer => format!("{} = {value};", self.cell("ptr", 4)),
            Type::Integer(bits @ ..=64) => (self.pieces(bits).iter())
                .map(|(cell, shift)| format!("{cell} = {value} >> {shift};"))
                .collect(),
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
        Ok(Cursor { base: &self.value(&access.address)?, offset: 0, access }.load(self, ty))
    }

    pub(super) fn store(&self, access: &Access, value: &Value) -> Result<String> {
        let cursor = Cursor { base: &self.value(&access.address)?, offset: 0, access };
        Ok(cursor.store(&value.ty, &self.value(value)?))
    }
}
