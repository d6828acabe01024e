//! Polygons that are given by their places on the map, so that one record serves every eye.

use super::{Op, Range, pack};
use crate::units::Fine;

/// The head of a [`Polygon`](super::Polygon) from whose vertices the MA1024 takes the eye away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapPolygon {
    /// Its place in the painting order.
    pub range: Range,
    /// A shade, or [`Self::FLOOR`].
    pub colour: u16,
    /// From 3 to [`MAX_VERTICES`](super::MAX_VERTICES).
    pub vertices: u16,
}

impl MapPolygon {
    /// Paints only the [`FLOOR_PLANE`](super::shade::FLOOR_PLANE).
    pub const FLOOR: u16 = 0x400;
    /// Heights are in steps of four fine lengths, about 2.4 cm.
    pub const HEIGHT_SHIFT: u32 = 2;
    /// They count from this many steps up, so that they reach from -97 m to 1,460 m.
    pub const DATUM: i32 = 0x7000;

    /// The record's head.
    #[inline]
    pub const fn words(&self) -> [u32; 2] {
        [Op::MapPolygon.word(self.range.0), pack(self.colour as i16, self.vertices as i16)]
    }

    /// The words of a vertex: its grid point, then its height and the fractions of its place.
    /// Places wrap at the map's edges, and must be within half the map of the eye.
    #[inline]
    pub const fn vertex([Fine(x), Fine(y), Fine(z)]: [Fine; 3]) -> [u32; 2] {
        let height = ((z + (1 << Self::HEIGHT_SHIFT >> 1)) >> Self::HEIGHT_SHIFT) - Self::DATUM;
        let fractions = (x as u16) << 8 | y as u8 as u16;
        [pack((x >> 8) as i16, (y >> 8) as i16), pack(height as i16, fractions as i16)]
    }
}
