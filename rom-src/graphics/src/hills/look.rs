//! How a hill is drawn through one lens. This changes slowly, so it is kept from frame to frame.
//!
//! Some thirty hills are looked at afresh in a frame, so all are measured in one coarse unit.

use simnet83_abi::lists::shade::BANDS;
use simnet83_abi::lists::{HillOutline, Op, Range};
use simnet83_fixed::{atan2, div, divu, mul, mulu, pack, scale, sqrt};

use super::dome::Dome;
use super::woods;
use crate::lengths::{Place, TO_RANGE, coarse, metres};
use crate::scene::Coarseness;
use crate::views::{Eye, Lens};
use crate::wedge::Bearings;

/// The unit, in bits coarser than fine: half a grid step, or 0.76 m.
pub(super) const UNIT: u16 = 7;

const fn units(count: i32) -> u16 {
    (metres(count) >> UNIT) as u16
}

/// The distance at which the unit is under a pixel in a vision block.
const NEAREST_OUTLINE: u16 = units(400);
/// The distances at which a hill's haze steps up.
const HAZE_DISTANCES: [u16; BANDS as usize - 1] =
    [units(200), units(450), units(800), units(1300), units(2000), units(3000), units(4300)];

/// Sizes in the picture are in eighths of a pixel.
pub(super) const HALF_PIXEL: u16 = 4;
/// An outline's twelve sides cut more than three quarters of a pixel off a thicker hill than this.
const THICKEST_OUTLINE: u16 = 108 * 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(super) enum Method {
    /// It is under half a pixel thick.
    Unseen,
    /// One of the expander's outlines.
    Outline,
    /// Figures or polygons of its own.
    Exact,
}

/// Roughly where a hill lies from an eye.
pub(super) struct Glance {
    east: i16,
    north: i16,
    distance: u16,
    foot: u16,
    eye_height: i32,
}

impl Glance {
    /// `None` if the hill is more than 17 km east, west, north or south.
    #[inline]
    pub(super) fn new(dome: &Dome, eye: &Place) -> Option<Self> {
        let in_range = |length: i32| (-23_000..23_000).contains(&length).then_some(length as i16);
        let (east, north) =
            (in_range((dome.x - eye.x) >> UNIT)?, in_range((dome.y - eye.y) >> UNIT)?);
        let distance = sqrt((mul(east, east) + mul(north, north)) as u32);
        let foot = (dome.foot >> UNIT).min(0x3FFF) as u16 + 1;
        Some(Self { east, north, distance, foot, eye_height: eye.z })
    }

    #[inline]
    pub(super) fn shade(&self, dome: &Dome) -> u8 {
        let near_side = self.distance.saturating_sub(self.foot / 2);
        let [a, b, c, d, e, f, g] = HAZE_DISTANCES;
        let of_three = |low, middle, high| match near_side < middle {
            true => u8::from(near_side >= low),
            false => 2 + u8::from(near_side >= high),
        };
        dome.tone + if near_side < d { of_three(a, b, c) } else { 4 + of_three(e, f, g) }
    }

    /// How far the eye may travel before the gunsight's look is made anew, in this unit: until
    /// what stands on the crest is out by three quarters of a pixel.
    pub(super) fn sight_allowance(&self, lens: Lens) -> u16 {
        let half_pixel = lens.allowance(self.distance.max(self.foot));
        half_pixel + half_pixel / 4
    }

    /// The same for the vision blocks. It is more than in proportion far off, where all that stands
    /// on a crest is a pixel or two.
    #[inline]
    pub(super) fn allowance(&self, eye: &Eye) -> u16 {
        let distance = self.distance.max(self.foot);
        let far = (mulu(distance, distance) >> 16) as u16 / 2;
        let allowance = (far + distance / 32).min(distance / 8) + 1;
        if eye.detail.shapes == Coarseness::NONE {
            return allowance;
        }
        // A longer allowance widens its bearings, and a wide hill costs every view more.
        let narrow = (distance / 8 + distance / 32).saturating_sub(self.foot);
        allowance.max(eye.lens.coarsened(eye.detail.shapes).allowance(distance).min(narrow))
    }

    /// Its height in a vision block, in quarters of a pixel.
    #[inline]
    pub(super) fn height(&self, dome: &Dome) -> u8 {
        let quarters = mulu((dome.height >> (UNIT - 2)) as u16, Lens::UNITY.focal);
        divu(quarters, self.distance.max(1)).quotient.min(255) as u8
    }

    /// The bearings that hold the hill, for as long as the eye keeps within an allowance.
    #[inline]
    pub(super) fn bearings(&self, allowance: u16) -> Bearings {
        /// For rounding, and for the distance between the seats.
        const MARGIN: u16 = 3;
        let bearing = atan2(self.east.into(), self.north.into());
        Bearings::of_circle(bearing, self.distance, self.foot + allowance + MARGIN)
    }

    /// The finest unit in which the hill's position will still fit after the eye has moved on.
    pub(super) fn finest_unit(&self) -> u16 {
        match self.distance.saturating_add((self.eye_height >> UNIT) as u16) {
            ..1250 => UNIT - 3,
            1250..2500 => UNIT - 2,
            2500..5000 => UNIT - 1,
            _ => UNIT,
        }
    }

    /// Chooses how to draw the hill. If an outline is within a pixel of the truth, fills
    /// in its record, in a unit no coarser than [`UNIT`], but for its position.
    #[inline(never)]
    pub(super) fn look(
        &self,
        dome: &Dome,
        lens: &Lens,
        unit: u16,
        record: &mut [u32; 6],
    ) -> Method {
        let distance = self.distance;
        if distance / 2 < self.foot || distance < NEAREST_OUTLINE {
            return Method::Exact;
        }
        let times = |size: u16, share: u16| (mulu(size, share) >> 16) as u16;
        let eighths = |height: i32| (height >> (UNIT - 3)) as u16;
        let in_picture = |height| divu(mulu(eighths(height), lens.focal), distance).quotient;
        let nearness = divu((dome.foot as u32) << (16 - UNIT), distance).quotient;
        let tall = in_picture(dome.height);
        // Half the height of the ellipse that the foot makes.
        let deep = times(in_picture(self.eye_height), nearness);

        let thickness = tall.saturating_add(deep);
        // Perspective costs the outline a quarter of the first product; the cap stands h² / 8R
        // clear of the paraboloid.
        let is_too_near = || times(times(tall, nearness), nearness) > 6 * HALF_PIXEL;
        let is_too_round = || mulu(tall, eighths(dome.height)) > 3 * dome.radius as u32;
        if thickness < HALF_PIXEL {
            return Method::Unseen;
        }
        if thickness > THICKEST_OUTLINE
            || tall > 8 * HALF_PIXEL && (is_too_near() || is_too_round())
        {
            return Method::Exact;
        }

        // The square of the tangent, less that of the distance.
        let height_and_depth = ((self.eye_height + 2 * dome.depth()) >> (UNIT + 3)) as u16;
        let excess = mulu(eighths(self.eye_height), height_and_depth) as i32
            - mulu(self.foot, self.foot) as i32;
        let mut beyond = div(excess >> 1, distance as i16);
        if beyond.unsigned_abs() > distance / 16 {
            let tangent = sqrt((mulu(distance, distance) as i32 + excess) as u32).min(0x7FFF);
            beyond = tangent as i16 - distance as i16;
        }
        let tangent =
            distance.wrapping_add_signed(beyond).min(Range::FARTHEST.0 >> (UNIT - TO_RANGE));

        // In 2,048ths of a quarter of the radius.
        let true_crest = div(i32::from(beyond) << 13, self.foot as i16).clamp(-3 << 10, 4 << 11);
        let crest = (true_crest + (1 << 10)) >> 11;
        // A crest that is out by a fraction of the radius lowers the skyline by its square.
        let error = 4 * (true_crest - (crest << 11));
        let mut height = coarse(dome.height, unit);
        if crest < 4 && tall > 32 * HALF_PIXEL {
            height += scale(height, scale(error, error));
        }

        let share = (nearness / 2) as i16;
        let part = |length: i16| scale(length << (UNIT - unit), share);
        let template = outline(crest as i8, tall, deep).template();
        record[0] = pack(Op::Upright as i16, (tangent << (UNIT - TO_RANGE)) as i16);
        record[1] = pack(template.0 as i16, self.shade(dome).into());
        record[3] = ((self.foot + 1) << (UNIT - unit)).into();
        record[4] = pack(part(self.north), -part(self.east));
        record[5] = pack(height, 0);
        if dome.wooded != 0 {
            let hill =
                woods::Seen { crest: true_crest, tall, nearness, eye: in_picture(self.eye_height) };
            woods::add(dome.wooded, &hill, record);
        }
        Method::Outline
    }
}

/// The outline with the fewest sides that keeps a hill within half a pixel.
#[inline]
pub(super) fn outline(crest: i8, tall: u16, deep: u16) -> HillOutline {
    // How far the foot's arc bulges: half the square of half its angle, times its half height.
    let bulge = match crest {
        ..=-1 => deep,
        0 | 4.. => deep + deep / 4,
        1 => 2 * deep - deep / 4,
        2 => 2 * deep + deep / 4,
        3 => 3 * deep,
    };
    let crest_stride = stride(if crest == 4 { bulge } else { tall });
    let foot_stride = if bulge <= HALF_PIXEL && crest < 1 { 12 } else { stride(bulge) };
    HillOutline { crest, crest_stride, foot_stride }
}

/// The stride that keeps a curve of this height within half a pixel.
#[inline]
fn stride(height: u16) -> u8 {
    match height / HALF_PIXEL {
        ..4 => 6,
        4..9 => 4,
        9..16 => 3,
        16..36 => 2,
        _ => 1,
    }
}
