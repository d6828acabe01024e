//! The C type of each IR type.

use std::cell::RefCell;

use crate::ir::Type;

/// GCC copies even a struct of bytes by words.
const EVEN: &str = "__attribute__((aligned(2)))";

/// The width of the C type that holds an integer of `bits`.
pub(super) fn container(bits: u32) -> u32 {
    bits.next_power_of_two().max(8)
}

/// Numbers the aggregate types as they are met, members first.
#[derive(Default)]
pub(super) struct Types {
    aggregates: RefCell<Vec<(Type, String)>>,
}

impl Types {
    pub(super) fn name(&self, ty: &Type) -> String {
        match ty {
            Type::Void => "void".into(),
            Type::Pointer => "ptr".into(),
            Type::Integer(65..) => "wide".into(),
            Type::Integer(bits) => format!("u{}", container(*bits)),
            Type::Array(..) | Type::Struct { .. } => format!("struct tuple{}", self.number(ty)),
        }
    }

    /// GCC looks for a returned pointer in A0. As a number it is in D0, like every other result.
    pub(super) fn result_name(&self, ty: &Type) -> String {
        self.name(if *ty == Type::Pointer { &Type::Integer(32) } else { ty })
    }

    fn number(&self, ty: &Type) -> usize {
        if let Some(number) = self.aggregates.borrow().iter().position(|(known, _)| known == ty) {
            return number;
        }
        let members = ty.members().into_iter().enumerate();
        let fields = members.map(|(n, (_, ty))| format!(" {} f{n};", self.name(ty))).collect();
        let mut aggregates = self.aggregates.borrow_mut();
        aggregates.push((ty.clone(), fields));
        aggregates.len() - 1
    }

    pub(super) fn definitions(&self) -> String {
        let aggregates = self.aggregates.borrow();
        let numbered = aggregates.iter().enumerate();
        numbered
            .map(|(n, (_, fields))| format!("struct {EVEN} tuple{n} {{{fields} }};\n"))
            .collect()
    }
}
