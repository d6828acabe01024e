//! Changes of unit. A plain `i32` length in this crate is in the steps of a `Fine`, about 6 mm.

use simnet83_abi::units::Height;
use simnet83_fixed::{mul, mulu, scale_long};

pub(crate) fn from_metres(metres: u16) -> i32 {
    (mulu(metres, 42_950) >> 8) as i32
}

pub(crate) fn from_centimetres(centimetres: u16) -> i32 {
    (mulu(centimetres, 54_976) >> 15) as i32
}

pub(crate) fn from_height(height: Height) -> i32 {
    (mul(height.0, 21_475) + 0x400) >> 11
}

/// To the nearest, for up to 16 km.
pub(crate) fn to_metres(length: i32) -> u16 {
    ((scale_long(length.max(0), 3125) + 8) >> 4) as u16
}

pub(crate) fn to_height(length: i32) -> Height {
    Height(scale_long(length, 3125) as i16)
}
