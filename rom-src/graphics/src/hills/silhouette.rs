//! The exact outline of a near hill: the part of the circle where lines of sight graze the sphere
//! that is above the plain, and then the part of the foot that faces the eye.
//!
//! The outline is symmetric, so its right half is traced, from the top round to the bottom. Only
//! directions matter, so unless a unit is asked for, each vertex has one of its own.

use simnet83_abi::lists::MAX_VERTICES;
use simnet83_abi::lists::shade::FOREST;
use simnet83_abi::units::Angle;
use simnet83_fixed::{
    COARSE_STEP, atan2, coarse_sin_cos, div, divu, hypot, mul, mulu, scale, scale_long, sin_cos,
    sqrt,
};

use super::dome::Dome;
use super::prospect::Prospect;
use crate::lengths::{Place, coarse, shift_to_fit};
use crate::list::MovableVertex;
use crate::views::{Eye, Lens};
use crate::wedge::Bearings;

const HALF_TURN: u16 = 0x8000;
/// The longest side of either arc, however little it would bulge.
const LONGEST_SIDE: u16 = Angle::from_degrees(36).0;
/// Vertices in half an outline, with both of its ends.
const HALF: usize = MAX_VERTICES / 2 + 1;
/// The most of them that the foot may take from the skyline.
const FOOT_SIDES: u16 = 15;

/// Over the focal length, this lifts a wooded cap's skyline by nearly half a pixel, so that its
/// hill's corners do not show above it.
const CAP_RISE: u16 = 6_000;

/// Towards the hill's centre, to the right of that, and up.
type Local = [i16; 3];

/// Room for half an outline.
pub(super) type Scratch = [Local; HALF];

/// An eye, and the bearings on which a skyline must be followed closely.
pub(super) struct Outlook {
    pub(super) eye: Eye,
    pub(super) window: Bearings,
}

/// Half an outline, which grows from its bottom end.
struct Half<'a> {
    first: usize,
    vertices: &'a mut Scratch,
}

impl Half<'_> {
    #[inline]
    fn prepend(&mut self, vertex: Local) {
        self.first -= 1;
        self.vertices[self.first] = vertex;
    }
}

/// Writes the vertices, clockwise, and returns how many there are. An eye below the foot must see
/// some of the hill, and sees it cut straight across.
#[inline(never)]
pub(super) fn trace(
    dome: &Dome,
    prospect: &Prospect,
    Outlook { eye, window }: &Outlook,
    unit: Option<u16>,
    scratch: &mut Scratch,
    vertices: &mut [MovableVertex; MAX_VERTICES],
) -> usize {
    let mut half = Half { first: HALF, vertices: scratch };
    let (foot, [beyond, aside]) = (prospect.foot, meeting(prospect));
    if beyond > -foot {
        trace_foot(prospect, eye, unit, [beyond, aside], &mut half);
    }
    if eye.place.z < 0 {
        let end @ [along, _, up] = half.vertices[half.first];
        half.first = HALF;
        half.prepend([along, 0, up]);
        half.prepend(end);
    }
    if beyond < foot {
        let mut cone = Cone::new(dome, prospect, eye.place.z, unit);
        if dome.tone == FOREST {
            cone.centre[1] +=
                i32::from(divu(mulu(CAP_RISE, cone.length) >> 6, eye.lens.focal).quotient) << 8;
        }
        let end = if beyond == -foot {
            half.prepend(cone.direction(Angle(HALF_TURN)));
            HALF_TURN
        } else {
            let [sine, cosine] = cone.dip;
            let depth = dome.depth() >> prospect.shift;
            atan2(aside.into(), i32::from(scale(beyond, sine)) + scale_long(depth, cosine)).0
        };
        cone.trace(end, eye.lens, folded(*window, prospect.bearing), &mut half);
    }
    mirror(&half.vertices[half.first..], prospect.bearing, vertices)
}

/// The least and greatest turn, to either side, from a bearing to those of a window.
fn folded(window: Bearings, bearing: Angle) -> [u16; 2] {
    let [first, last] =
        [window.first, window.last()].map(|edge| (edge - bearing).signed().unsigned_abs());
    let behind = bearing + Angle(HALF_TURN);
    [
        if window.contains(bearing) { 0 } else { first.min(last) },
        if window.contains(behind) { HALF_TURN } else { first.max(last) },
    ]
}

/// How far beyond the centre of the foot the two arcs meet, and how far to each side.
pub(super) fn meeting(prospect: &Prospect) -> [i16; 2] {
    let foot = prospect.foot;
    let beyond = div(prospect.lift, prospect.distance.max(1)).clamp(-foot, foot);
    [beyond, sqrt((mul(foot, foot) - mul(beyond, beyond)) as u32) as i16]
}

/// For an eye below the foot: what lies between the foot's arch and the straight line across it.
#[inline(never)]
pub(super) fn trace_lip(
    prospect: &Prospect,
    eye: &Eye,
    unit: Option<u16>,
    scratch: &mut Scratch,
    vertices: &mut [MovableVertex; MAX_VERTICES],
) -> usize {
    let mut half = Half { first: HALF - 1, vertices: scratch };
    trace_foot(prospect, eye, unit, meeting(prospect), &mut half);
    let [along, _, up] = half.vertices[half.first];
    half.vertices[half.first..HALF - 1].reverse();
    half.vertices[HALF - 1] = [along, 0, up];
    mirror(&half.vertices[half.first..], prospect.bearing, vertices)
}

/// Traces the foot from its nearest point round to `end`, which is beyond and beside its centre.
/// A side of a radians, at a distance d from
/// an eye at height e, cuts off about foot × a² × e / 8d² radians of the picture.
#[inline(never)]
fn trace_foot(prospect: &Prospect, eye: &Eye, unit: Option<u16>, end: [i16; 2], half: &mut Half) {
    /// Twice the steps of an angle in a radian.
    const TWO_RADIANS: u16 = 20_860;
    let Prospect { shift, distance, foot, eye_height, .. } = *prospect;
    let eye_height = eye_height.abs();
    let size = sqrt(mulu(foot as u16, eye_height as u16)).max(1);
    let per_distance = TWO_RADIANS / eye.lens.focal_root;
    let (centre, height) = (i32::from(distance) << 15, eye.place.z << (15 - shift));
    let direction = |along: i32, aside: i32| {
        // Left to choose, take a unit in which the longest part has 10 to 13 bits.
        let extent = along.unsigned_abs() | aside as u32 | height.unsigned_abs();
        let fit = match (extent >> 16) as u16 {
            _ if let Some(unit) = unit => 15 + unit - shift,
            0x2000.. => 18,
            0x0800.. => 16,
            0x0100.. => 14,
            0x0020.. => 11,
            _ => 8,
        };
        Place { x: along, y: aside, z: -height }.coarse(fit)
    };

    let last = atan2(end[1].into(), (-end[0]).into()).0;
    let (mut angle, mut sides_left) = (0, FOOT_SIDES);
    while angle < last {
        let (sine, cosine) = coarse_sin_cos(Angle(angle));
        let (along, aside) = (centre - mul(foot, cosine), mul(foot, sine));
        half.prepend(direction(along, aside));
        let (along, aside) = (((along >> 16) as i16).unsigned_abs(), (aside >> 16) as u16);
        let away = (along.max(aside) + along.min(aside) / 2).max(eye_height as u16 / 2);
        let wanted = divu(mulu(away, 2 * per_distance), size).quotient.min(LONGEST_SIDE);
        let left = last - angle;
        sides_left -= 1;
        if sides_left == 0 || wanted >= left || left < 2 * COARSE_STEP {
            break;
        }
        // When sides are short, they at least double until even ones would reach the end.
        let side =
            if wanted >= angle { wanted } else { wanted.max(angle.min(left / (sides_left + 1))) };
        angle += side.min(left / 2).max(COARSE_STEP);
    }
    half.prepend(direction(centre + (i32::from(end[0]) << 15), i32::from(end[1]) << 15));
}

/// The lines of sight that graze a sphere.
pub(super) struct Cone {
    /// The sine and cosine of the angle down to the sphere's centre.
    dip: [i16; 2],
    /// The product of the sine and cosine of the angle from there to the cone.
    pub(super) curvature: i16,
    /// Of a line of sight.
    length: u16,
    /// The radius of the cone's circle.
    pub(super) radius: i16,
    /// Along and up to the centre of the cone's circle, with 15 more bits.
    pub(super) centre: [i32; 2],
    /// Along and up from there to the top of that circle.
    pub(super) top: [i16; 2],
}

impl Cone {
    #[inline(never)]
    pub(super) fn new(
        dome: &Dome,
        prospect: &Prospect,
        eye_height: i32,
        unit: Option<u16>,
    ) -> Self {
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
        // Lengths here are doubled, and a line of sight that has no unit is as long as will fit.
        let sight = unit.map(|unit| coarse(fine(prospect.tangent), unit).min(0x3FFF));
        let opening = sight.map_or(opening, |sight| opening.map(|part| scale(part, 2 * sight)));
        Self {
            dip,
            curvature,
            length: sight.unwrap_or(0x3FFF) as u16,
            // The two shortened factors of the other lengths need a second here.
            radius: opening[0] - (opening[0] >> 8),
            centre: [mul(opening[1], dip[1]), -mul(opening[1], dip[0])],
            top: [scale(opening[0], dip[0]), scale(opening[0], dip[1])],
        }
    }

    /// The line of sight at an angle round from the top.
    #[inline]
    fn direction(&self, angle: Angle) -> Local {
        let (sine, cosine) = coarse_sin_cos(angle);
        let halved = |product: i32| ((product + 0x8000) >> 16) as i16;
        [
            halved(self.centre[0] + mul(self.top[0], cosine)),
            halved(mul(self.radius, sine)),
            halved(self.centre[1] + mul(self.top[1], cosine)),
        ]
    }

    /// Traces from just short of `end` back to the top. A side of a radians cuts off
    /// a² × sine × cosine / 8 radians of the picture. Sides are longer outside some `turns` from
    /// the hill's bearing.
    #[inline(never)]
    fn trace(&self, end: u16, lens: Lens, turns: [u16; 2], half: &mut Half) {
        let root = sqrt(mulu(lens.focal, self.curvature as u16) >> 7);
        let wanted = ((mulu(end, root) >> 16) as u16 / 5).max(end / LONGEST_SIDE) + 1;
        let sides = wanted.min(half.first as u16).min(end / COARSE_STEP + 1);
        let side = end / sides;
        let [least, most] = turns.map(|turn| sin_cos(Angle(turn)));
        let is_past =
            |[along, aside, _]: Local, (sine, cosine)| mul(aside, cosine) > mul(along, sine);
        let stride = (LONGEST_SIDE / side.max(1)).clamp(1, 5) * side;
        let mut angle = side * sides;
        while angle > stride && turns[1] < HALF_TURN {
            let vertex = self.direction(Angle(angle - stride));
            if !is_past(vertex, most) {
                break;
            }
            half.prepend(vertex);
            angle -= stride;
        }
        let mut step = side;
        loop {
            angle = angle.saturating_sub(step);
            let vertex = self.direction(Angle(angle));
            half.prepend(vertex);
            if angle == 0 {
                break;
            }
            if turns[0] > 0 && step == side && !is_past(vertex, least) {
                step = LONGEST_SIDE.max(side);
            }
        }
    }
}

/// Turns half an outline to its bearing, and adds the other half.
#[inline(never)]
fn mirror(half: &[Local], bearing: Angle, vertices: &mut [MovableVertex; MAX_VERTICES]) -> usize {
    let (east, north) = sin_cos(bearing);
    let count = 2 * half.len() - 2;
    let (right, left) = vertices[..count].split_at_mut(half.len());
    let mut left = left.iter_mut().rev();
    let mut is_top = true;
    for (&[along, aside, up], right) in half.iter().zip(right) {
        let (x, y) = (scale(along, east), scale(along, north));
        let (right_x, right_y) = (scale(aside, north), scale(aside, east));
        *right = MovableVertex::new(x + right_x, y - right_y, up);
        if !core::mem::take(&mut is_top)
            && let Some(left) = left.next()
        {
            *left = MovableVertex::new(x - right_x, y + right_y, up);
        }
    }
    count
}
