//! The gunsight's narrow wedge, as a test of single features.

use simnet83_abi::units::Angle;
use simnet83_fixed::{mul, mulu, sin_cos};

use super::plane::Point;
use crate::wedge::Bearings;

pub(super) struct Beam {
    pub(super) bearings: Bearings,
    /// The inward normals of its sides; zero if it is too wide to have any.
    normals: [Point; 2],
}

impl Beam {
    pub(super) fn new(bearings: Bearings) -> Self {
        let (left, right) = (sin_cos(bearings.first), sin_cos(bearings.last()));
        let is_narrow = bearings.width < Angle::from_degrees(170).0;
        let normals =
            if is_narrow { [[left.1, -left.0], [-right.1, right.0]] } else { [[0; 2]; 2] };
        Self { bearings, normals }
    }

    #[inline]
    pub(super) fn touches_circle(&self, way: Point, radius: u16) -> bool {
        let outside = -((u32::from(radius) << 16 >> 1) as i32);
        depth(&self.normals[0], way) >= outside && depth(&self.normals[1], way) >= outside
    }

    /// `half` runs from the box's centre to its north-east corner.
    #[inline]
    pub(super) fn touches_box(&self, way: Point, half: Point) -> bool {
        let reaches = |normal: &Point| {
            let reach = |axis: usize| mulu(normal[axis].unsigned_abs(), half[axis] as u16) as i32;
            let depth = depth(normal, way);
            depth >= 0 || depth + reach(0) + reach(1) >= 0
        };
        reaches(&self.normals[0]) && reaches(&self.normals[1])
    }
}

#[inline]
fn depth(normal: &Point, way: Point) -> i32 {
    mul(normal[0], way[0]) + mul(normal[1], way[1])
}
