//! How one description of a field yields its encoding, its decoding and its row in the manual.

use super::{Address, Condition, Operand, Register};

/// A row of the manual's table.
pub(super) struct Row {
    pub(super) name: String,
    pub(super) width: u32,
    pub(super) meaning: String,
}

/// A run of bits in the microword.
pub(super) trait Field: Sized {
    const WIDTH: u32;

    fn pack(self) -> u128;

    /// `bits` holds the field and nothing else. An unassigned code gives `None`.
    fn unpack(bits: u128) -> Option<Self>;

    fn describe(name: String, meaning: &str, rows: &mut Vec<Row>) {
        rows.push(Row { name, width: Self::WIDTH, meaning: meaning.trim().to_owned() });
    }
}

/// Declares a field that picks one of several operations, numbered from 0.
macro_rules! codes {
    ($(#[$doc:meta])* $name:ident: $width:literal { $($(#[$more:meta])* $code:ident $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) enum $name { $($(#[$more])* $code,)* }

        impl $name {
            pub(crate) const ALL: &[$name] = &[$($name::$code),*];

            /// What it does, with the names of other fields in braces.
            fn template(self) -> &'static str {
                [$($text),*][self as usize]
            }
        }

        impl Field for $name {
            const WIDTH: u32 = $width;

            fn pack(self) -> u128 {
                self as u128
            }

            fn unpack(bits: u128) -> Option<Self> {
                Self::ALL.get(bits as usize).copied()
            }

            fn describe(name: String, _: &str, rows: &mut Vec<Row>) {
                let code = |op: &$name| match op.template() {
                    "" => format!("{} nothing", *op as u8),
                    text => format!("{} `{}`", *op as u8, text.replace(['{', '}'], "").replace('|', "\\|")),
                };
                let codes: Vec<String> = Self::ALL.iter().map(code).collect();
                rows.push(Row { name, width: $width, meaning: codes.join("; ") });
            }
        }
    };
}

/// Declares a group of fields, laid out from the least significant bit.
macro_rules! fields {
    ($(#[$doc:meta])* $name:ident { $($(#[doc = $meaning:literal])? $field:ident: $kind:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $name { $($(#[doc = $meaning])? pub(crate) $field: $kind,)* }

        impl Field for $name {
            const WIDTH: u32 = 0 $(+ <$kind>::WIDTH)*;

            fn pack(self) -> u128 {
                let parts = [$((self.$field.pack(), <$kind>::WIDTH)),*];
                parts.iter().rev().fold(0, |bits, (part, width)| bits << width | part)
            }

            fn unpack(mut bits: u128) -> Option<Self> {
                let mut take = |width: u32| {
                    let part = bits & ((1 << width) - 1);
                    bits >>= width;
                    part
                };
                let group = $name { $($field: Field::unpack(take(<$kind>::WIDTH))?,)* };
                (bits == 0).then_some(group)
            }

            fn describe(name: String, _: &str, rows: &mut Vec<Row>) {
                let dot = if name.is_empty() { "" } else { "." };
                $(<$kind>::describe(
                    format!("{name}{dot}{}", stringify!($field)),
                    concat!("" $(, $meaning)?),
                    rows,
                );)*
            }
        }
    };
}

pub(super) use {codes, fields};

macro_rules! number_field {
    ($name:ident: $width:literal) => {
        impl Field for $name {
            const WIDTH: u32 = $width;

            fn pack(self) -> u128 {
                self.0 as u128 & ((1 << $width) - 1)
            }

            fn unpack(bits: u128) -> Option<Self> {
                Some($name(bits as _))
            }
        }
    };
}

number_field!(Register: 6);
number_field!(Address: 12);
number_field!(Condition: 3);

impl Field for Option<Register> {
    const WIDTH: u32 = Register::WIDTH + 1;

    fn pack(self) -> u128 {
        self.map_or(0, |register| 1 << Register::WIDTH | register.pack())
    }

    fn unpack(bits: u128) -> Option<Self> {
        Some((bits >> Register::WIDTH != 0).then_some(Register(bits as u32 % Register::COUNT)))
    }
}

impl Field for Operand {
    const WIDTH: u32 = 17;

    fn pack(self) -> u128 {
        match self {
            Operand::Constant(value) => value.into(),
            Operand::Register(register) => 1 << 16 | register.pack(),
        }
    }

    fn unpack(bits: u128) -> Option<Self> {
        Some(match bits >> 16 {
            0 => Operand::Constant(bits as u16),
            _ => Operand::Register(Register(bits as u32 % Register::COUNT)),
        })
    }
}
