//! Square roots, by a table and one division.

use crate::{mul, mulu};
use simnet83_divide::divu;

/// The root of the middle of each 256th of the range of a `u32`.
static ESTIMATES: [u16; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < table.len() {
        table[index] = ((index as u32) << 24 | 1 << 23).isqrt() as u16;
        index += 1;
    }
    // So that the largest squares' quotients fit.
    table[255] = u16::MAX;
    table
};

/// The square root, rounded down.
pub fn sqrt(square: u32) -> u16 {
    const LARGEST_SQUARE: u32 = 0xFFFF * 0xFFFF;
    if square == 0 {
        return 0;
    } else if square >= LARGEST_SQUARE {
        return u16::MAX;
    }
    let (mut scaled, mut halvings) = (square, 0u16);
    for step in [8, 4, 2, 1] {
        if scaled < 1 << (32 - 2 * step) {
            scaled <<= 2 * step;
            halvings += step;
        }
    }
    let estimate = ESTIMATES[(scaled >> 24) as usize];
    let sum = u32::from(estimate) + u32::from(divu(scaled, estimate).quotient);
    // Newton's step errs upwards, by one at most.
    let root = (sum >> 1) as u16 >> halvings;
    if mulu(root, root) > square { root - 1 } else { root }
}

/// The length of a vector, rounded down.
pub fn hypot(x: i16, y: i16) -> u16 {
    sqrt(mul(x, x) as u32 + mul(y, y) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn roots_are_exact_on_both_sides_of_every_square() {
        for root in 1..=u32::from(u16::MAX) {
            for square in [root * root - 1, root * root, root * root + root] {
                assert_eq!(u32::from(sqrt(square)), square.isqrt(), "{square}");
            }
        }
        assert_eq!(sqrt(u32::MAX), u16::MAX);
    }

    #[test]
    fn the_longest_vector_has_a_length() {
        assert_eq!(hypot(i16::MIN, i16::MIN), 46_340);
        assert_eq!(hypot(-300, 400), 500);
    }
}
