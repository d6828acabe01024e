//! LLVM's intrinsic functions.

use anyhow::{Result, bail, ensure};

use super::scope::{Scope, literal, signed, truncated};
use super::types::container;
use crate::ir::Sign::{self, Signed, Unsigned};
use crate::ir::{Argument, Predicate, Type, Value, mask};

/// Intrinsics that only tell the optimiser something.
const HINTS: &[&str] = &["lifetime", "assume", "sideeffect", "donothing", "prefetch"];

fn sign_of(name: &str) -> Sign {
    if name.starts_with('s') { Signed } else { Unsigned }
}

impl Scope<'_> {
    /// The expression for a call to `llvm.{name}` that returns `ty`.
    pub(super) fn intrinsic(
        &self,
        name: &str,
        ty: &Type,
        arguments: &[Argument],
    ) -> Result<String> {
        let words: Vec<_> = name.split('.').collect();
        let values: Vec<_> = arguments.iter().map(|argument| &argument.value).collect();
        let bits = ty.bits();
        Ok(match (&words[..], &values[..]) {
            ([hint, ..], _) if HINTS.contains(hint) => String::new(),
            (["trap" | "debugtrap"], []) => "rt_trap()".into(),
            (["expect", ..], [value, ..]) => self.value(value)?,
            (["is", "constant", ..], _) => "0".into(),
            ([name @ ("memcpy" | "memmove" | "memset"), ..], [_, _, length, is_volatile]) => {
                ensure!(is_volatile.constant() == Some(0), "a volatile block move has no meaning");
                self.block_operation(name, &arguments[0], &arguments[1], length)?
            }
            (["ptrmask", ..], [pointer, mask]) => {
                format!("(ptr)((u32){} & {})", self.value(pointer)?, self.value(mask)?)
            }
            ([name @ ("smin" | "umin" | "smax" | "umax"), _], [left, right]) => {
                let symbol = if name.ends_with("min") { "<" } else { ">" };
                let test = self.compare(Predicate { sign: sign_of(name), symbol }, left, right)?;
                format!("{test} ? {} : {}", self.value(left)?, self.value(right)?)
            }
            ([name @ ("scmp" | "ucmp"), ..], [left, right]) => {
                let test =
                    |symbol| self.compare(Predicate { sign: sign_of(name), symbol }, left, right);
                truncated(bits, &format!("{} ? -1 : {}", test("<")?, test(">")?))
            }
            (["abs", _], [value, _]) => {
                let (number, text) = (self.number(value, Signed)?, self.value(value)?);
                truncated(bits, &format!("{number} < 0 ? -{text} : {text}"))
            }
            ([name, "with", "overflow", _], [left, right]) => {
                let (steps, result) = self.checked(name, left, right)?;
                format!("({{ {steps} ({}){{{result}, overflow}}; }})", self.type_name(ty))
            }
            ([name, "sat", _], [left, right]) => self.saturating(name, left, right)?,
            ([name @ ("fshl" | "fshr"), _], [high, low, count]) => {
                self.funnel_shift(*name == "fshl", high, low, count)?
            }
            ([name, _], [value, ..]) if *ty == value.ty => self.bit_operation(name, value)?,
            _ => bail!("unknown intrinsic `llvm.{name}`"),
        })
    }

    /// Statements that set `overflow`, and the wrapped result, for `sadd`, `umul` and the like.
    fn checked(&self, name: &str, left: &Value, right: &Value) -> Result<(String, String)> {
        let ("sadd" | "uadd" | "ssub" | "usub" | "smul" | "umul") = name else {
            bail!("unknown checked operation `{name}`");
        };
        let (sign, bits) = (sign_of(name), left.ty.bits());
        let (a, b) = (self.number(left, sign)?, self.number(right, sign)?);
        let result = truncated(bits, "exact");
        let (letter, read_back) =
            if sign == Signed { ('i', signed(bits, "exact")) } else { ('u', result.clone()) };
        let steps = format!(
            "{letter}{} exact; u8 overflow = __builtin_{}_overflow({a}, {b}, &exact) || exact != {read_back};",
            container(bits),
            &name[1..]
        );
        Ok((steps, result))
    }

    fn saturating(&self, name: &str, left: &Value, right: &Value) -> Result<String> {
        let (steps, result) = self.checked(name, left, right)?;
        let bits = left.ty.bits();
        let (least, most) = (literal(bits, 1 << (bits - 1)), literal(bits, mask(bits) >> 1));
        let limit = match name {
            "uadd" => literal(bits, mask(bits)),
            "usub" => literal(bits, 0),
            _ => format!("({} < 0 ? {least} : {most})", self.number(left, Signed)?),
        };
        Ok(format!("({{ {steps} overflow ? {limit} : {result}; }})"))
    }

    fn funnel_shift(
        &self,
        is_left: bool,
        high: &Value,
        low: &Value,
        count: &Value,
    ) -> Result<String> {
        let bits = high.ty.bits();
        let (a, b) = (self.number(high, Unsigned)?, self.number(low, Unsigned)?);
        let count = format!("({} % {bits})", self.value(count)?);
        let rest = format!("(({bits} - {count}) % {bits})");
        let (up, down, unshifted) = if is_left { (&count, &rest, &a) } else { (&rest, &count, &b) };
        let joined = format!("{a} << {up} | {b} >> {down}");
        // GCC knows the plain form as a rotation.
        let text = if high == low { joined } else { format!("{count} ? {joined} : {unshifted}") };
        Ok(truncated(bits, &text))
    }

    fn bit_operation(&self, name: &str, value: &Value) -> Result<String> {
        let (text, bits) = (self.number(value, Unsigned)?, value.ty.bits());
        let width = container(bits).max(32);
        let spare = width - bits;
        let result = match name {
            "ctpop" => format!("rt_count_ones{width}({text})"),
            "ctlz" => format!("rt_leading_zeros{width}({text}) - {spare}"),
            "cttz" => format!("{text} ? rt_trailing_zeros{width}({text}) : {bits}"),
            "bswap" if bits == 16 => format!("rt_swap_bytes16({text})"),
            "bswap" => format!("rt_swap_bytes{width}({text}) >> {spare}"),
            "bitreverse" => format!("rt_reverse_bits{width}({text}) >> {spare}"),
            _ => bail!("unknown intrinsic `llvm.{name}`"),
        };
        Ok(truncated(bits, &result))
    }
}
