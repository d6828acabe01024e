//! Square roots. The 68000's is in `cross/runtime/root.s`.

use crate::{instructions, mul};

/// The square root, rounded down.
#[inline]
pub fn sqrt(square: u32) -> u16 {
    instructions::simnet83_sqrt(square)
}

/// The length of a vector, rounded down.
#[inline]
pub fn hypot(x: i16, y: i16) -> u16 {
    sqrt(mul(x, x) as u32 + mul(y, y) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_vector_has_a_length() {
        assert_eq!(hypot(i16::MIN, i16::MIN), 46_340);
        assert_eq!(hypot(-300, 400), 500);
    }
}
