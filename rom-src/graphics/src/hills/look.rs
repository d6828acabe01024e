//! How a hill is drawn through one lens. This changes slowly, so it is kept from frame to frame.

use simnet83_abi::lists::shade::BANDS;
use simnet83_abi::lists::{HillOutline, Upright};
use simnet83_fixed::{coarse_sin_cos, div, divu, mulu, pack, scale};

use super::dome::Dome;
use super::prospect::Prospect;
use crate::lengths::{Place, coarse, metres, shift_to_fit};
use crate::views::Lens;
use crate::wedge::Bearings;

/// Sizes in the picture are in eighths of a pixel.
const HALF_PIXEL: u16 = 4;
/// An outline's twelve sides cut more than half a pixel off a thicker hill than this.
const THICKEST_OUTLINE: u16 = 72 * 8;

/// The distances at which a hill's haze steps up.
const HAZE_DISTANCES: [i32; BANDS as usize - 1] =
    [metres(200), metres(450), metres(800), metres(1300), metres(2000), metres(3000), metres(4300)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Method {
    /// It is under half a pixel thick.
    Unseen,
    /// One of the expander's outlines.
    Outline,
    /// A polygon traced anew in every frame.
    Exact,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub(super) method: Method,
    /// The unit of the outline, in bits coarser than fine.
    shift: u16,
    /// The outline, but for its position. Its tint is the hill's shade by any method.
    upright: Upright,
}

impl Look {
    pub(super) const UNSEEN: Self =
        Self { method: Method::Unseen, shift: 0, upright: Upright::NONE };

    /// An outline will be in a unit `shift` bits coarser than fine.
    #[inline(never)]
    pub(super) fn new(dome: &Dome, prospect: &Prospect, lens: Lens, shift: u16) -> Self {
        let Prospect { distance, foot, .. } = *prospect;
        let near_side = i32::from(distance - foot / 2) << prospect.shift;
        let haze = HAZE_DISTANCES.iter().take_while(|&&step| near_side >= step).count();
        let mut look = Self::UNSEEN;
        look.upright.tint = dome.tone + haze as u8;
        let outline = match outline(dome, prospect, lens) {
            Ok(outline) => outline,
            Err(method) => return Self { method, ..look },
        };
        let (foot, (east, north)) = (coarse(dome.foot, shift), coarse_sin_cos(prospect.bearing));
        let height = coarse(dome.height, shift);
        let upright = Upright {
            range: prospect.range(),
            template: outline.template(),
            radius: foot + 2,
            right: [scale(foot, north), -scale(foot, east)],
            height: height + scale(height, shortfall(prospect, outline)),
            ..look.upright
        };
        Self { method: Method::Outline, shift, upright }
    }

    pub(super) fn shade(&self) -> u8 {
        self.upright.tint
    }

    /// The record of the outline, from where the eye now is.
    #[inline(always)]
    pub(super) fn outline_from(&self, dome: &Dome, eye: &Place) -> [u32; 6] {
        let [x, y, z] = (Place { x: dome.x, y: dome.y, z: 0 } - *eye).coarse(self.shift);
        let mut words = self.upright.words();
        (words[2], words[3]) = (pack(x, y), pack(z, self.upright.radius));
        words
    }
}

/// The finest unit in which an outline's position will still fit after the eye has moved on.
pub(super) fn finest_shift(prospect: &Prospect) -> u16 {
    let Prospect { shift, distance, foot, eye_height, .. } = *prospect;
    shift + shift_to_fit::<15_000>(distance as u32 + foot as u32 + eye_height as u32)
}

/// How far the eye may travel before a look is made anew, in the prospect's unit. A range that is
/// out by d misplaces the skyline by about d² over the sphere's diameter: under half a pixel.
pub(super) fn allowance(prospect: &Prospect, lens: Lens) -> u16 {
    let lens_root_and_a_half = lens.focal_root + lens.focal_root / 2;
    prospect.distance.max(prospect.foot) as u16 / lens_root_and_a_half + 1
}

/// The bearings that hold the hill, for as long as the eye keeps within an allowance.
pub(super) fn bearings(prospect: &Prospect, allowance: u16) -> Bearings {
    let between_seats = (metres(1) >> prospect.shift) as u16 + 1;
    let radius = prospect.foot as u16 + allowance + between_seats;
    Bearings::of_circle(prospect.bearing, prospect.distance as u16, radius)
}

/// The outline that is within about half a pixel of the truth, or else the method to use.
fn outline(dome: &Dome, prospect: &Prospect, lens: Lens) -> Result<HillOutline, Method> {
    let (distance, foot) = (prospect.distance as u16, prospect.foot.max(1));
    if distance / 2 < foot as u16 {
        return Err(Method::Exact);
    }
    let times = |size: u16, share: u16| (mulu(size, share) >> 16) as u16;
    let in_picture = |length: i16| divu(mulu(length as u16, 8 * lens.focal), distance).quotient;
    let nearness = divu((foot as u32) << 16, distance).quotient;
    let tall = in_picture(coarse(dome.height, prospect.shift));
    // Half the height of the ellipse that the foot makes.
    let deep = times(in_picture(prospect.eye_height), nearness);

    let thickness = tall.saturating_add(deep);
    if thickness < HALF_PIXEL {
        return Err(Method::Unseen);
    }
    let perspective_error = times(times(tall, nearness), nearness) / 4;
    // The cap stands h² / 8R clear of the paraboloid.
    let in_sphere = |length: i32| (length >> dome.sphere_shift) as u16;
    let too_round =
        || mulu(tall, in_sphere(dome.height)) > mulu(8 * HALF_PIXEL, in_sphere(dome.radius));
    if thickness > THICKEST_OUTLINE || perspective_error > HALF_PIXEL || too_round() {
        return Err(Method::Exact);
    }

    let beyond_centre = i32::from(prospect.tangent) - i32::from(distance);
    let crest = (div(8 * beyond_centre + 3 * i32::from(foot), foot) / 2 - 1).clamp(-1, 4);
    // Half the square of half the foot's arc, in quarters, for each crest.
    let bend = [4, 5, 7, 9, 12, 5][(crest + 1) as usize];
    let skyline = if crest == 4 { deep + deep / 4 } else { tall };
    let foot_stride = match deep * bend / 4 {
        bulge if bulge <= HALF_PIXEL && crest < 1 => 12,
        bulge => stride(bulge),
    };
    Ok(HillOutline { crest: crest as i8, crest_stride: stride(skyline), foot_stride })
}

/// The fraction of its height by which an outline's skyline is too low, for having its crest at a
/// whole quarter of the radius: the square of how far that is from the true crest.
fn shortfall(prospect: &Prospect, outline: HillOutline) -> i16 {
    let beyond_centre = i32::from(prospect.tangent) - i32::from(prospect.distance);
    let error = div(beyond_centre << 13, prospect.foot.max(1))
        .saturating_sub(i16::from(outline.crest) << 11);
    if outline.crest < 4 && error.unsigned_abs() <= 1 << 11 {
        scale(4 * error, 4 * error)
    } else {
        0
    }
}

/// The stride that keeps a curve of this height within half a pixel.
fn stride(height: u16) -> u8 {
    match height / HALF_PIXEL {
        ..4 => 6,
        4..9 => 4,
        9..16 => 3,
        16..36 => 2,
        _ => 1,
    }
}
