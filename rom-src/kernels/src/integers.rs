//! Arithmetic at every width, on inputs that favour the edges.

use simnet83_divide::{divs, divu};

use crate::trial::Trial;

const ROUNDS: u32 = 8;

macro_rules! record {
    ($trial:ident: $($result:expr),* $(,)?) => {{ $($trial.record_wide($result as u64);)* }};
}

macro_rules! every_operation {
    ($($kernel:ident: $type:ty),*) => {$(
        pub(crate) fn $kernel(trial: &mut Trial) {
            for _ in 0..ROUNDS {
                let [a, b] = [(); 2].map(|()| trial.edgy(<$type>::BITS) as $type);
                let places = trial.random() % 80;
                record!(trial:
                    a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b), a.wrapping_neg(),
                    a & b, a | !b, a ^ b, a < b, a >= b, a.cmp(&b) as i8, a.min(b), a.max(b),
                    a.wrapping_shl(places), a.wrapping_shr(places), a.unbounded_shr(places),
                    a.rotate_left(places), a.rotate_right(places), a.rotate_left(3),
                    a.count_ones(), a.leading_zeros(), a.trailing_zeros(), a.leading_ones(),
                    a.swap_bytes(), a.reverse_bits(), a.abs_diff(b), a.midpoint(b),
                    a.saturating_add(b), a.saturating_sub(b), a.saturating_mul(b),
                    a.wrapping_pow(places % 6), a as i8, a as u16, a as i32,
                );
                for (result, overflowed) in
                    [a.overflowing_add(b), a.overflowing_sub(b), a.overflowing_mul(b)]
                {
                    record!(trial: result, overflowed);
                }
                let checked = [
                    a.checked_add(b), a.checked_mul(b), a.checked_neg(), a.checked_shl(places),
                    a.checked_div(b), a.checked_rem(b), a.checked_rem_euclid(b),
                ];
                for result in checked {
                    record!(trial: result.is_some(), result.unwrap_or(0));
                }
            }
        }
    )*};
}

every_operation!(
    unsigned8: u8, signed8: i8, unsigned16: u16, signed16: i16,
    unsigned32: u32, signed32: i32, unsigned64: u64, signed64: i64
);

/// Products whose factors may, or only nearly may, go through one 16-bit multiply.
pub(crate) fn widened_products(trial: &mut Trial) {
    for _ in 0..ROUNDS {
        let [a, b] = [(); 2].map(|()| trial.edgy(16) as i16);
        let [c, d] = [(); 2].map(|()| trial.edgy(32) as i32);
        let (wide_a, wide_b) = (i32::from(a), i32::from(b));
        let (plain_a, plain_b) = (u32::from(a as u16), u32::from(b as u16));
        record!(trial:
            wide_a * wide_b, plain_a * plain_b, wide_a * plain_b as i32, ((wide_a * wide_b) >> 14) as i16,
            (wide_a + 1) * wide_b, -wide_a * wide_b, wide_a.abs() * wide_b, (plain_a + 1) * (plain_b >> 1),
            (c >> 16) * (d >> 16), (c >> 15).wrapping_mul(d >> 16), (c & 0xffff) * (d & 0x7fff),
            c.clamp(-32768, 32767) * wide_b, c.clamp(-32768, 32768) * wide_b, c.wrapping_mul(wide_b),
            i64::from(c) * i64::from(d), u64::from(c as u32) * u64::from(d as u32),
            i64::from(c) * i64::from(d as u32), i64::from(a) * i64::from(b), i32::from(a as i8) * wide_b,
        );
    }
}

pub(crate) fn word_divisions(trial: &mut Trial) {
    for _ in 0..4 * ROUNDS {
        let (dividend, divisor) = (trial.edgy(32) as i32, trial.edgy(16) as i16);
        if divisor != 0 {
            let (signed, unsigned) =
                (divs(dividend, divisor), divu(dividend as u32, divisor as u16));
            let (short, wide) = (i32::from(dividend as i16), i32::from(divisor));
            record!(trial:
                signed.quotient, signed.remainder, unsigned.quotient, unsigned.remainder,
                short / wide, short % wide, (short >> 1) / wide, divs(dividend, -7).quotient,
            );
        }
    }
}

/// Reaches each path of the division helpers, and remainders at both their limits.
pub(crate) fn long_divisions(trial: &mut Trial) {
    for _ in 0..2 * ROUNDS {
        let (any, divisor) = (trial.edgy(64), trial.edgy(64).max(1));
        let short = (trial.edgy(32) as u32).max(1);
        let multiple = any as u32 - any as u32 % short;
        record!(trial:
            any / divisor, any % divisor, any / u64::from(short), any % u64::from(short),
            (any as i64).wrapping_div(divisor as i64), (any as i64).wrapping_rem(divisor as i64),
            multiple / short, multiple.wrapping_sub(1) / short, multiple.wrapping_sub(1) % short,
            (any as i32).wrapping_div(short as i32), (any as i32).wrapping_rem(short as i32),
        );
    }
}

pub(crate) fn constant_operands(trial: &mut Trial) {
    macro_rules! with_each {
        ($number:expr, $($constant:literal)*) => {$(
            record!(trial: $number.wrapping_mul($constant), $number / $constant, $number % $constant);
        )*};
    }
    let any = trial.edgy(64);
    with_each!(any as u8, 3 10 129);
    with_each!(any as i8, 3 4 -7 -128);
    with_each!(any as u16, 7 10 255 1000 40_001);
    with_each!(any as i16, 3 16 -10 23_170 -32_768);
    with_each!(i32::from(any as i16), 7 -3 23_170 -32_768 40_000);
    with_each!(any as u32, 10 56 65_535 65_537 0xdead_beef);
    with_each!(any as i32, 2 -5 1000 -70_000);
    with_each!(any, 10 65_536 1_000_000_007 0x1234_5678_9abc);
    with_each!(any as i64, 8 -3 1_000_000_007);
    record!(trial: any << 1, any << 17, any << 32, any << 47, any >> 5, any >> 33, any as i64 >> 14, any as i64 >> 50);
}

/// LLVM replaces these loops by formulas, in integers of 33 and 65 bits.
pub(crate) fn series(trial: &mut Trial) {
    #[inline(never)]
    fn sums(short: u32, long: u64) -> (u32, u64) {
        let squares = (0..short).fold(0u32, |sum, n| sum.wrapping_add(n.wrapping_mul(n)));
        (squares, (0..long).fold(0u64, |sum, n| sum.wrapping_add(n)))
    }
    let (short, long) = (trial.edgy(32) as u32 % 3000, trial.edgy(64) % 3000);
    let (squares, plain) = sums(short, long);
    record!(trial: squares, plain);
}

pub(crate) fn roots(trial: &mut Trial) {
    let any = trial.edgy(64);
    let short = any as u32;
    record!(trial:
        any.isqrt(), short.isqrt(), (any as u16).isqrt(), any.max(1).ilog10(), short.max(1).ilog2(),
        short.checked_next_power_of_two().unwrap_or(0), any.is_power_of_two(), short.div_ceil(77),
        (any as i64).unsigned_abs(), (any as i16).saturating_abs(), (any as i32).signum(),
    );
}

/// GCC makes cold code small, and so calls the helpers for its 64-bit shifts.
#[cold]
#[inline(never)]
pub(crate) fn cold_shifts(trial: &mut Trial) {
    let any = trial.edgy(64);
    for places in core::hint::black_box(0..64) {
        record!(trial: any << places, any >> places, any as i64 >> places);
    }
}
