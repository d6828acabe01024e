//! The lines of sight that graze a hill's sphere.

use simnet83_abi::units::Angle;
use simnet83_fixed::{coarse_sin_cos, div, hypot, mul, scale};

use super::dome::Dome;
use super::prospect::Prospect;
use crate::lengths::shift_to_fit;

/// Towards the hill's centre, to the right of that, and up.
pub(super) type Local = [i16; 3];

pub(super) struct Cone {
    /// The sine and cosine of the angle down to the sphere's centre.
    pub(super) dip: [i16; 2],
    /// The product of the sine and cosine of the angle from there to the cone.
    pub(super) curvature: i16,
    /// The radius of the cone's circle.
    pub(super) radius: i16,
    /// Along and up to the centre of the cone's circle, with 15 more bits.
    pub(super) centre: [i32; 2],
    /// Along and up from there to the top of that circle.
    pub(super) top: [i16; 2],
}

impl Cone {
    #[inline(never)]
    pub(super) fn new(dome: &Dome, prospect: &Prospect, eye_height: i32) -> Self {
        let fine = |length: u16| i32::from(length) << prospect.shift;
        let (along, down) = (fine(prospect.distance as u16), dome.depth() + eye_height);
        let shift = shift_to_fit::<23_000>(along.max(down).max(dome.radius) as u32);
        let length = hypot((along >> shift) as i16, (down >> shift) as i16) as i16;
        // Taking it a little long keeps every direction within a polygon's limits.
        let length = length + length / 256 + 2;
        let share = |part: i32| div(part.min(i32::from(length) << shift) << (15 - shift), length);
        let dip = [share(down), share(along)];
        let opening = [share(dome.radius), share(fine(prospect.tangent))];
        let curvature = scale(opening[0], opening[1]);
        // Lengths here are doubled, and a line of sight is as long as will fit.
        Self {
            dip,
            curvature,
            // The two shortened factors of the other lengths need a second here.
            radius: opening[0] - (opening[0] >> 8),
            centre: [mul(opening[1], dip[1]), -mul(opening[1], dip[0])],
            top: [scale(opening[0], dip[0]), scale(opening[0], dip[1])],
        }
    }

    /// The line of sight at an angle round from the top.
    #[inline]
    pub(super) fn direction(&self, angle: Angle) -> Local {
        let (sine, cosine) = coarse_sin_cos(angle);
        let halved = |product: i32| ((product + 0x8000) >> 16) as i16;
        [
            halved(self.centre[0] + mul(self.top[0], cosine)),
            halved(mul(self.radius, sine)),
            halved(self.centre[1] + mul(self.top[1], cosine)),
        ]
    }
}
