//! Rust that must give the same results on the host and on the 68000.
//!
//! Each kernel draws inputs from a seed and folds all that it computes into one number. The tests
//! compare the host's number with that of the committed `kernels.elf`, which proves the translator,
//! the assembly helpers and the core together. A kernel must not depend on byte order or on the
//! width of `usize`.

#![no_std]

mod control;
mod fixed_point;
#[cfg(target_arch = "m68k")]
mod guest;
mod integers;
mod layout;
mod memory;
mod statics;
mod text;
mod trial;

use trial::Trial;

/// A named piece of work.
pub struct Kernel {
    /// Its module and function.
    pub name: &'static str,
    body: fn(&mut Trial),
}

impl Kernel {
    /// The digest of all that the kernel computes from `seed`.
    pub fn run(&self, seed: u32) -> u32 {
        let mut trial = Trial::new(seed);
        (self.body)(&mut trial);
        trial.digest()
    }
}

macro_rules! kernels {
    ($($module:ident: $($name:ident)*;)*) => {
        [$($(Kernel {
            name: concat!(stringify!($module), "::", stringify!($name)),
            body: $module::$name,
        },)*)*]
    };
}

/// Every kernel. The 68000 program takes an index into this.
pub static KERNELS: &[Kernel] = &kernels! {
    integers: unsigned8 signed8 unsigned16 signed16 unsigned32 signed32 unsigned64 signed64;
    integers: widened_products word_divisions long_divisions constant_operands series roots;
    integers: cold_shifts;
    fixed_point: products square_roots angles;
    layout: odd_addresses middle_words packed_structs odd_sized_values over_aligned enums;
    memory: overlapping_copies fills comparisons large_blocks sorting slices;
    control: trait_objects function_pointers switches recursion swapped_loop_variables iterators;
    statics: constant_tables mutable_statics;
    text: formatted_numbers formatted_structures strings parsing;
};
