//! The part of LLVM's textual IR that `no_std` Rust produces. Anything else is an error.

mod debug;
mod instruction;
mod lexer;
mod module;
mod parser;
mod types;

pub(crate) use debug::{DebugInfo, MetadataId, Place};
pub(crate) use module::parse;
pub(crate) use types::Type;

/// A whole program.
pub(crate) struct Module {
    pub(crate) variables: Vec<Variable>,
    pub(crate) functions: Vec<Function>,
    pub(crate) debug: DebugInfo,
}

pub(crate) struct Variable {
    pub(crate) name: String,
    pub(crate) is_exported: bool,
    pub(crate) is_constant: bool,
    pub(crate) align: u32,
    pub(crate) section: Option<String>,
    /// `None` if assembly or the link script defines it.
    pub(crate) contents: Option<Value>,
}

pub(crate) struct Function {
    pub(crate) name: String,
    pub(crate) is_exported: bool,
    pub(crate) is_cold: bool,
    pub(crate) section: Option<String>,
    pub(crate) returns: Type,
    pub(crate) parameters: Vec<Parameter>,
    /// Empty if the function is only declared.
    pub(crate) blocks: Vec<Block>,
    pub(crate) location: Option<MetadataId>,
}

pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) ty: Type,
    pub(crate) is_sign_extended: bool,
}

pub(crate) struct Block {
    pub(crate) label: String,
    pub(crate) instructions: Vec<Instruction>,
}

pub(crate) struct Instruction {
    pub(crate) result: Option<String>,
    pub(crate) ty: Type,
    pub(crate) operation: Operation,
    pub(crate) location: Option<MetadataId>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Value {
    pub(crate) ty: Type,
    pub(crate) kind: ValueKind,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ValueKind {
    Local(String),
    Global(String),
    /// Zero-extended from the type's width.
    Integer(u128),
    /// Also stands for `undef` and `poison`, which may be anything.
    Zero,
    Bytes(Vec<u8>),
    Aggregate(Vec<Value>),
    Expression(Box<Operation>),
}

impl Value {
    pub(crate) fn integer(bits: u32, number: u128) -> Self {
        Self { ty: Type::Integer(bits), kind: ValueKind::Integer(number & mask(bits)) }
    }

    pub(crate) fn constant(&self) -> Option<u128> {
        match self.kind {
            ValueKind::Integer(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn signed_constant(&self) -> Option<i128> {
        let spare = 128 - self.ty.bits();
        self.constant().map(|number| (number << spare) as i128 >> spare)
    }
}

/// The low `bits` bits, for 1 to 128.
pub(crate) fn mask(bits: u32) -> u128 {
    u128::MAX >> (128 - bits)
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Operation {
    Binary(Operator, Value, Value),
    Compare(Predicate, Value, Value),
    /// Truncates or zero-extends, between integers and pointers; or copies.
    Convert(Value),
    SignExtend(Value),
    /// `getelementptr`, with its indices turned into bytes.
    Offset {
        base: Value,
        scaled: Vec<(Value, u32)>,
        bytes: i32,
        in_bounds: bool,
    },
    Select {
        condition: Value,
        then: Value,
        otherwise: Value,
    },
    Phi(Vec<(Value, String)>),
    Allocate {
        bytes: u32,
        align: u32,
    },
    Load(Access),
    Store(Access, Value),
    Extract {
        aggregate: Value,
        path: Vec<u32>,
    },
    Insert {
        aggregate: Value,
        element: Value,
        path: Vec<u32>,
    },
    Call {
        callee: Value,
        arguments: Vec<Argument>,
    },
    /// A fence, or `black_box`, which also makes its operands escape.
    Barrier(Vec<Value>),
    Jump(String),
    Branch {
        condition: Value,
        then: String,
        otherwise: String,
    },
    Switch {
        value: Value,
        cases: Vec<(Value, String)>,
        default: String,
    },
    Return(Option<Value>),
    Unreachable,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Access {
    pub(crate) address: Value,
    pub(crate) align: u32,
    pub(crate) is_volatile: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Argument {
    pub(crate) value: Value,
    /// What a pointer is known to be a multiple of.
    pub(crate) align: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide(Sign),
    Remainder(Sign),
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight(Sign),
}

/// A comparison, with its operator as C spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Predicate {
    pub(crate) sign: Sign,
    pub(crate) symbol: &'static str,
}
