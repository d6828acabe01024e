//! Hills: caps of spheres that rise through the surface plane (report §5.1.4.2).

use super::Xyz;
use crate::units::{Fine, Height, Square};

/// A hill. The sphere's centre is `radius` below the summit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hill {
    /// Of the sphere, in metres.
    pub radius: u16,
    /// Of the circle where the sphere meets the plane, in metres, rounded up: the report's "width".
    pub foot_radius: u16,
    /// Of the summit above the plane.
    pub height: Height,
    /// The hill is wooded above this height; zero if it is bare.
    pub tree_line: Height,
    /// The middle of the foot, on the surface plane.
    pub position: Xyz,
}

impl Hill {
    /// The length of the record.
    pub const BYTES: usize = 16;

    /// The square that holds the summit.
    pub const fn home(&self) -> Square {
        self.position.xy().square()
    }

    /// The height of this hill's surface at a place, zero beyond its foot. Where hills overlap,
    /// the ground is the highest of them.
    pub fn ground_at(&self, x: Fine, y: Fine) -> Height {
        let east = sixteenths(x.0.abs_diff(self.position.x.fine().0));
        let north = sixteenths(y.0.abs_diff(self.position.y.fine().0));
        let foot = u64::from(self.foot_radius) << 4;
        if east > foot || north > foot {
            return Height(0);
        }
        let radius = u64::from(self.radius) << 4;
        let Some(rise_squared) = (radius * radius).checked_sub(east * east + north * north) else {
            return Height(0);
        };
        // The root of four times the square has one more bit, with which to round.
        let rise = (rise_squared * 4).isqrt().div_ceil(2);
        let below_summit = (radius - rise) as i32;
        Height((i32::from(self.height.0) - below_summit).max(0) as i16)
    }
}

/// A [`Fine`] distance in sixteenths of a metre: 1,600,000 / 2^24 is 3,125 / 2^15.
fn sixteenths(fine: u32) -> u64 {
    (u64::from(fine) * 3125 + (1 << 14)) >> 15
}
