//! Types, and how the 68000 target lays them out.

use anyhow::{Context, Result, bail};

/// The layout that this file implements. A module with another is refused.
pub(super) const DATA_LAYOUT: &str =
    "E-m:e-p:32:16:32-i8:8:8-i16:16:16-i32:16:32-n8:16:32-a:0:16-S16";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Void,
    /// Of 1 to 128 bits.
    Integer(u32),
    Pointer,
    Array(u32, Box<Type>),
    Struct {
        fields: Vec<Type>,
        is_packed: bool,
    },
}

impl Type {
    /// The width of an integer or a pointer.
    pub(crate) fn bits(&self) -> u32 {
        match self {
            Self::Integer(bits) => *bits,
            _ => 32,
        }
    }

    pub(crate) fn is_aggregate(&self) -> bool {
        matches!(self, Self::Array(..) | Self::Struct { .. })
    }

    pub(crate) fn align(&self) -> u32 {
        match self {
            Self::Void | Self::Integer(..=8) | Self::Struct { is_packed: true, .. } => 1,
            Self::Integer(..=32) | Self::Pointer => 2,
            Self::Integer(_) => 4,
            Self::Array(_, element) => element.align(),
            Self::Struct { fields, .. } => fields.iter().map(Self::align).max().unwrap_or(1),
        }
    }

    /// The distance in bytes between elements of an array of this type.
    pub(crate) fn size(&self) -> u32 {
        let unpadded = match self {
            Self::Void => 0,
            Self::Integer(_) | Self::Pointer => self.bits().div_ceil(8),
            Self::Array(count, element) => count * element.size(),
            Self::Struct { .. } => self.members().last().map_or(0, |(at, ty)| at + ty.size()),
        };
        unpadded.next_multiple_of(self.align())
    }

    /// The offset and type of each field or element.
    pub(crate) fn members(&self) -> Vec<(u32, &Type)> {
        match self {
            Self::Array(count, element) => {
                (0..*count).map(|index| (index * element.size(), &**element)).collect()
            }
            Self::Struct { fields, is_packed } => {
                let mut end = 0u32;
                let place = |field: &Type| {
                    let offset = if *is_packed { end } else { end.next_multiple_of(field.align()) };
                    end = offset + field.size();
                    offset
                };
                fields.iter().map(place).zip(fields).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn member(&self, index: u32) -> Result<(u32, &Type)> {
        if !self.is_aggregate() {
            bail!("{self:?} has no members");
        }
        self.members().get(index as usize).copied().context("no such member")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn longs_align_to_words_and_odd_widths_round_up() {
        let fields = [8, 32, 24, 8, 48].map(Type::Integer).to_vec();
        let loose = Type::Struct { fields: fields.clone(), is_packed: false };
        let offsets: Vec<_> = loose.members().iter().map(|member| member.0).collect();
        assert_eq!((offsets, loose.size()), (vec![0, 2, 6, 10, 12], 20));
        assert_eq!(Type::Struct { fields, is_packed: true }.size(), 18);
    }
}
