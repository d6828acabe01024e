//! Places, and the changes of unit that keep arithmetic within 16 bits.
//!
//! A plain `i32` length in this crate is in the steps of a [`Fine`], about 6 mm, on all three axes.

use core::ops::Sub;

use simnet83_abi::lists::shade::HAZE_RANGES;
use simnet83_abi::lists::{Range, Vector};
use simnet83_abi::units::{Fine, Height};
use simnet83_fixed::{mul, scale_long, shift_rounded};

/// The shift from a fine length to the quarter grid steps of a [`Range`].
pub(crate) const TO_RANGE: u16 = 6;

/// A sixteenth of a metre in fine steps, times 2,048.
const HEIGHT_STEP: i16 = 21_475;

/// A place, or the way from one place to another: east, north and up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) z: i32,
}

impl Place {
    pub(crate) const ORIGIN: Self = Self { x: 0, y: 0, z: 0 };

    pub(crate) fn fine(self) -> [Fine; 3] {
        [Fine(self.x), Fine(self.y), Fine(self.z)]
    }

    /// The place `length` away in a direction.
    pub(crate) fn moved(self, direction: Vector, length: i16) -> Self {
        let along = |part| i32::from(simnet83_fixed::scale(length, part));
        let [x, y, z] = direction;
        Self { x: self.x + along(x), y: self.y + along(y), z: self.z + along(z) }
    }

    /// The greatest of its three lengths.
    #[inline]
    pub(crate) fn extent(self) -> u32 {
        self.x.unsigned_abs().max(self.y.unsigned_abs()).max(self.z.unsigned_abs())
    }

    /// The nearest vector in a unit `shift` bits coarser, in which it must fit.
    #[inline]
    pub(crate) fn coarse(self, shift: u16) -> Vector {
        [coarse(self.x, shift), coarse(self.y, shift), coarse(self.z, shift)]
    }
}

impl Sub for Place {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

/// How far the eye has travelled, at least, since power-on. Whatever is worked out from the eye's
/// place is kept until the reading passes a mark, so a standing tank's lists never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Odometer(pub(crate) u32);

impl Odometer {
    /// A mark that every reading has reached.
    pub(crate) const PASSED: Self = Self(0);
    pub(crate) const NEVER: Self = Self(u32::MAX);

    pub(crate) fn after(self, length: u32) -> Self {
        Self(self.0.saturating_add(length))
    }
}

/// A constant number of centimetres as a fine length.
pub(crate) const fn centimetres(count: i32) -> i32 {
    ((count as i64 * (1 << 24) + 5_000_000) / 10_000_000) as i32
}

/// A constant number of metres as a fine length.
pub(crate) const fn metres(count: i32) -> i32 {
    centimetres(100 * count)
}

pub(crate) fn from_metres(count: u16) -> i32 {
    scale_long(i32::from(count) << 8, HEIGHT_STEP)
}

pub(crate) fn from_height(height: Height) -> i32 {
    (mul(height.0, HEIGHT_STEP) + 0x400) >> 11
}

pub(crate) fn to_height(length: i32) -> Height {
    Height(scale_long(length, 3125) as i16)
}

/// The range of a length whose unit is `shift` bits coarser than fine.
pub(crate) fn range(length: u16, shift: u16) -> Range {
    let quarter_steps = u32::from(length) << shift >> TO_RANGE;
    Range(quarter_steps.min(Range::FARTHEST.0.into()) as u16)
}

/// The step of haze at a range.
#[inline]
pub(crate) fn haze(range: u16) -> u8 {
    let [first, second, third] = HAZE_RANGES;
    if range < second { u8::from(range >= first) } else { 2 + u8::from(range >= third) }
}

/// The nearest length in a unit `shift` bits coarser, in which it must fit.
#[inline]
pub(crate) fn coarse(length: i32, shift: u16) -> i16 {
    shift_rounded(length, shift)
}

/// The least right shift that brings `length` under `LIMIT`.
#[inline]
pub(crate) fn shift_to_fit<const LIMIT: u32>(mut length: u32) -> u16 {
    let mut shift = 0;
    while length >= LIMIT << 2 {
        (length, shift) = (length >> 3, shift + 3);
    }
    if length < LIMIT {
        shift
    } else if length < LIMIT << 1 {
        shift + 1
    } else {
        shift + 2
    }
}

/// The length of a vector, or up to an eighth more.
#[inline]
pub(crate) fn rough_length(a: u32, b: u32) -> u32 {
    a.max(b) + (a.min(b) >> 1)
}
