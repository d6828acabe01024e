//! Where a hill lies from an eye, in the finest unit in which its lengths fit 16 bits.

use simnet83_abi::lists::Range;
use simnet83_abi::lists::shade::FOREST;
use simnet83_abi::units::Angle;
use simnet83_fixed::{atan2, divu, mul, mulu, scale_long, sqrt};

use super::dome::Dome;
use crate::lengths::{Place, coarse, from_height, metres, range, rough_length, shift_to_fit};
use crate::views::Lens;

pub(super) struct Prospect {
    /// The unit, in bits coarser than fine.
    pub(super) shift: u16,
    /// Of the hill's centre.
    pub(super) bearing: Angle,
    /// To the hill's centre, on the level.
    pub(super) distance: i16,
    /// The radius of the foot.
    pub(super) foot: i16,
    pub(super) eye_height: i16,
    /// The eye's height times the depth of the sphere's centre, less the square of the foot.
    pub(super) lift: i32,
    /// From the eye to where its lines of sight graze the sphere.
    pub(super) tangent: u16,
}

impl Prospect {
    #[inline(never)]
    pub(super) fn new(dome: &Dome, eye: Place) -> Self {
        let offset = Place { x: dome.x - eye.x, y: dome.y - eye.y, z: eye.z };
        let distance = rough_length(offset.x.unsigned_abs(), offset.y.unsigned_abs());
        let extent = distance + dome.foot as u32 + eye.z.unsigned_abs();
        let shift = shift_to_fit::<28_000>(extent).max(dome.foot_shift);
        let [east, north, eye_height] = offset.coarse(shift);
        let distance_squared = mul(east, east) + mul(north, north);
        let foot_squared = (dome.foot_squared >> (2 * (shift - dome.foot_shift))) as i32;
        let height_by_depth = height_by_depth(eye.z, dome.depth(), shift);
        // The square of the distance to the sphere's centre, less that of its radius.
        let tangent_squared =
            (distance_squared + mul(eye_height, eye_height)) as u32 + 2 * height_by_depth as u32;
        Self {
            shift,
            bearing: atan2(east.into(), north.into()),
            distance: sqrt(distance_squared as u32) as i16,
            foot: coarse(dome.foot, shift),
            eye_height,
            lift: height_by_depth - foot_squared,
            // An eye that has tilted into a steep hill sees it as from just outside.
            tangent: sqrt(tangent_squared.saturating_sub(foot_squared as u32)).max(16),
        }
    }

    /// How far the eye may travel before points of the skyline are three quarters of a pixel
    /// inside it, if that is far enough to be of use. An eye that moves p across the tangent T leaves
    /// them R p² / 2T² inside, and at least half of its travel is not across.
    #[inline(never)]
    pub(super) fn allowance(&self, dome: &Dome, lens: Lens) -> Option<u32> {
        /// Twice the height between the vision blocks' eyes.
        const BETWEEN_SEATS: u32 = metres(2) as u32;
        let clearance = u16::try_from(self.distance - self.foot).ok()?;
        let tangent = u32::from(self.tangent) << self.shift >> dome.sphere_shift;
        let radius = (dome.radius >> dome.sphere_shift) as u16;
        let root = sqrt(u32::from(divu(tangent.min(0xFFFF) << 16, radius).quotient) << 16);
        let skyline = divu(mulu(self.tangent, root) >> 15, lens.focal_root).quotient;
        let half_pixel = skyline.min(lens.allowance(self.distance as u16));
        let least = (half_pixel + half_pixel / 4).min(clearance / 8);
        (u32::from(least) << self.shift).checked_sub(BETWEEN_SEATS)
    }

    /// The hill above its tree line, which is taken for the plain. The eye may be below that.
    #[inline(never)]
    pub(super) fn of_cap(&self, dome: &Dome, eye_height: i32) -> (Dome, Self) {
        let line = from_height(dome.tree_line);
        let height = dome.height - line;
        let foot = sqrt(height_by_depth(height, 2 * dome.radius - height, self.shift) as u32);
        let foot = foot.min(self.foot as u16) as i16;
        let cap = Dome { height, foot: i32::from(foot) << self.shift, tone: FOREST, ..*dome };
        let lift = self.lift + height_by_depth(line, dome.depth() + eye_height, self.shift);
        (cap, Self { foot, eye_height: coarse(eye_height - line, self.shift), lift, ..*self })
    }

    /// The hill's place in the painting order. A line of sight that meets the sphere enters it
    /// short of the tangent's length and leaves beyond, so this is right for all that it overlaps.
    pub(super) fn range(&self) -> Range {
        range(self.tangent, self.shift)
    }
}

/// The product in a unit `shift` bits coarser than fine, up to 2³⁰. The height keeps all its bits,
/// as a centimetre of it moves the skyline of the hill under the tank.
fn height_by_depth(height: i32, depth: i32, shift: u16) -> i32 {
    const LIMIT: i32 = 1 << 30;
    let height = height.max(0);
    let height_shift = shift_to_fit::<0x8000>(height as u32);
    let product = scale_long(depth << 6, (height >> height_shift) as i16);
    let (up, down) = (height_shift + 15 - 6, 2 * shift);
    if up < down {
        product >> (down - up)
    } else {
        product.min(LIMIT >> (up - down)) << (up - down)
    }
}
