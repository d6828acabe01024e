//! The gunsight's narrow wedge, as a test of single features.

use simnet83_abi::units::Angle;
use simnet83_fixed::{divu, mul, mulu, scale, sin_cos};

use super::plane::Point;
use crate::views::Camera;
use crate::wedge::Bearings;

/// The distances between which the plain is wanted, in quarter steps.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub(super) nearest: u16,
    pub(super) farthest: u16,
}

impl Band {
    pub(super) const ALL: Self = Self { nearest: 0, farthest: u16::MAX };
}

pub(super) struct Beam {
    pub(super) bearings: Bearings,
    /// The inward normals of its sides; zero if it is too wide to have any.
    normals: [Point; 2],
    /// The sines of the steepest and the shallowest lines of sight downwards, or beyond them.
    dips: [i32; 2],
}

impl Beam {
    pub(super) fn new(camera: &Camera) -> Self {
        let (bearings, view) = (camera.wedge.bearings, &camera.view);
        let (left, right) = (sin_cos(bearings.first), sin_cos(bearings.last()));
        let is_narrow = bearings.width < Angle::from_degrees(170).0;
        let normals =
            if is_narrow { [[left.1, -left.0], [-right.1, right.0]] } else { [[0; 2]; 2] };
        let to_edge = |direction: i16| i32::from(scale(direction, view.spread)).abs() + 2;
        let (dip, to_corner) =
            (-i32::from(view.ahead[2]), to_edge(view.right[2]) + to_edge(view.down[2]));
        // The way to a corner of the picture is up to 3.1% longer than that to its centre.
        let shallowest = dip - to_corner;
        Self { bearings, normals, dips: [dip + to_corner, shallowest - (shallowest >> 4)] }
    }

    /// The part of the plain between the picture's bottom and top, from up to a step under `height`.
    pub(super) fn band(&self, height: u16) -> Band {
        let meets = |height: u16, dip: i32| match dip {
            ..=0 => u16::MAX,
            _ => divu(u32::from(height) << 15, dip as u16).quotient,
        };
        match self.dips {
            [..=0, _] => Band { nearest: 0, farthest: 0 },
            [steepest, shallowest] => Band {
                nearest: meets(height - 1, steepest).saturating_sub(height),
                farthest: meets(height, shallowest).saturating_add(2),
            },
        }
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
