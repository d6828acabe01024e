//! The exact outline of a near hill: the part of the circle where lines of sight graze the sphere
//! that is above the plain, and then the part of the foot that faces the eye.
//!
//! The outline is symmetric, so its right half is traced, from the top round to the bottom. Only
//! directions matter, so each vertex has one of its own.

use simnet83_abi::lists::MAX_VERTICES;
use simnet83_abi::lists::shade::FOREST;
use simnet83_abi::units::Angle;
use simnet83_fixed::{
    COARSE_STEP, atan2, coarse_sin_cos, div, divu, mul, mulu, scale, scale_long, sin_cos, sqrt,
};

use super::cone::{Cone, Local};
use super::dome::Dome;
use super::prospect::Prospect;
use super::window::Window;
use crate::lengths::Place;
use crate::list::{Pair, vertex};
use crate::views::Lens;

const HALF_TURN: u16 = 0x8000;
/// The longest side of either arc, however little it would bulge.
const LONGEST_SIDE: u16 = Angle::from_degrees(36).0;
/// Vertices in half an outline, with both of its ends.
const HALF: usize = MAX_VERTICES / 2 + 1;
/// The most of them that the foot may take from the skyline.
const FOOT_SIDES: u16 = 15;
/// How many sides one stands for, on the way to the window.
const STRIDE: u16 = 4;

/// Over the focal length, this lifts a wooded cap's skyline by nearly half a pixel, so that its
/// hill's corners do not show above it.
const CAP_RISE: u16 = 6_000;

/// Room for half an outline.
pub(super) type Scratch = [Local; HALF];

type Vertices = [Pair; MAX_VERTICES];

/// Traces for one eye.
pub(super) struct Pen<'a> {
    pub(super) lens: Lens,
    pub(super) window: Window,
    /// Above the plane of the foot.
    pub(super) eye_height: i32,
    pub(super) scratch: &'a mut Scratch,
}

/// How far beyond the centre of the foot the two arcs meet, and how far to each side.
pub(super) fn meeting(prospect: &Prospect) -> [i16; 2] {
    let foot = prospect.foot;
    let beyond = div(prospect.lift, prospect.distance.max(1)).clamp(-foot, foot);
    [beyond, sqrt((mul(foot, foot) - mul(beyond, beyond)) as u32) as i16]
}

/// Half an outline grows down the scratch from its bottom end, and `first` is where it has reached.
impl Pen<'_> {
    /// Writes the vertices, clockwise, and returns how many there are. An eye below the foot must
    /// see some of the hill, and sees it cut straight across.
    #[inline(never)]
    pub(super) fn trace(
        &mut self,
        dome: &Dome,
        prospect: &Prospect,
        vertices: &mut Vertices,
    ) -> usize {
        let mut first = HALF;
        let (foot, ends @ [beyond, aside]) = (prospect.foot, meeting(prospect));
        if self.eye_height < 0 {
            let end @ [along, _, up] = self.end_of_foot(prospect, ends);
            self.prepend(&mut first, [along, 0, up]);
            self.prepend(&mut first, end);
        } else if beyond > -foot {
            first = self.trace_foot(prospect, ends, first);
        }
        if beyond < foot {
            let mut cone = Cone::new(dome, prospect, self.eye_height);
            if dome.tone == FOREST {
                cone.centre[1] += i32::from(CAP_RISE / self.lens.focal) << 16;
            }
            let end = if beyond == -foot {
                self.prepend(&mut first, cone.direction(Angle(HALF_TURN)));
                HALF_TURN
            } else {
                let [sine, cosine] = cone.dip;
                let depth = dome.depth() >> prospect.shift;
                atan2(aside.into(), i32::from(scale(beyond, sine)) + scale_long(depth, cosine)).0
            };
            first = self.trace_skyline(&cone, end, first);
        }
        mirror(&self.scratch[first..], prospect.bearing, vertices)
    }

    /// For an eye below the foot: what lies between the foot's arch and the straight line across it.
    #[inline(never)]
    pub(super) fn trace_lip(&mut self, prospect: &Prospect, vertices: &mut Vertices) -> usize {
        let first = self.trace_foot(prospect, meeting(prospect), HALF - 1);
        let [along, _, up] = self.scratch[first];
        self.scratch[first..HALF - 1].reverse();
        self.scratch[HALF - 1] = [along, 0, up];
        mirror(&self.scratch[first..], prospect.bearing, vertices)
    }

    #[inline]
    fn prepend(&mut self, first: &mut usize, vertex: Local) {
        *first -= 1;
        self.scratch[*first] = vertex;
    }

    /// The direction of a point of the foot that is given with 15 more bits, in a unit in which its
    /// longest part has 10 to 13.
    #[inline(never)]
    fn on_foot(&self, prospect: &Prospect, along: i32, aside: i32) -> Local {
        let height = self.eye_height << (15 - prospect.shift);
        let extent = along.unsigned_abs() | aside as u32 | height.unsigned_abs();
        let fit = match (extent >> 16) as u16 {
            0x2000.. => 18,
            0x0800.. => 16,
            0x0100.. => 14,
            0x0020.. => 11,
            _ => 8,
        };
        Place { x: along, y: aside, z: -height }.coarse(fit)
    }

    fn end_of_foot(&self, prospect: &Prospect, [beyond, aside]: [i16; 2]) -> Local {
        self.on_foot(prospect, i32::from(prospect.distance + beyond) << 15, i32::from(aside) << 15)
    }

    /// Traces the foot from its nearest point round to `end`, which is beyond and beside its centre.
    /// A side of a radians, at a distance d from an eye at height e, cuts off about
    /// foot × a² × e / 8d² radians of the picture.
    #[inline(never)]
    fn trace_foot(&mut self, prospect: &Prospect, end: [i16; 2], mut first: usize) -> usize {
        /// Twice the steps of an angle in a radian.
        const TWO_RADIANS: u16 = 20_860;
        let Prospect { distance, foot, eye_height, .. } = *prospect;
        let eye_height = eye_height.unsigned_abs();
        let size = sqrt(mulu(foot as u16, eye_height)).max(1);
        let per_distance = TWO_RADIANS / self.lens.focal_root;
        let point = |angle| {
            let (sine, cosine) = coarse_sin_cos(Angle(angle));
            ((i32::from(distance) << 15) - mul(foot, cosine), mul(foot, sine))
        };
        let last_vertex = self.end_of_foot(prospect, end);
        // From high up, the foot turns back towards the hill's bearing before it ends.
        let ends_past = self.window.is_past(last_vertex[0], last_vertex[1]);
        let ends_short = self.window.is_short(last_vertex[0], last_vertex[1]);

        let last = atan2(end[1].into(), (-end[0]).into()).0;
        let (mut angle, mut sides_left, mut may_stride) = (0, FOOT_SIDES, !ends_short);
        while angle < last {
            let (along, aside) = point(angle);
            let vertex = self.on_foot(prospect, along, aside);
            self.prepend(&mut first, vertex);
            let (along, aside) = (((along >> 16) as i16).unsigned_abs(), (aside >> 16) as u16);
            let away = (along.max(aside) + along.min(aside) / 2).max(eye_height / 2);
            let wanted = divu(mulu(away, 2 * per_distance), size).quotient.min(LONGEST_SIDE);
            let left = last - angle;
            sides_left -= 1;
            let is_done = ends_past && self.window.is_past(vertex[0], vertex[1]);
            if is_done || sides_left == 0 || wanted >= left || left < 2 * COARSE_STEP {
                break;
            }
            // When sides are short, they at least double until even ones would reach the end.
            let side = if wanted >= angle {
                wanted
            } else {
                wanted.max(angle.min(left / (sides_left + 1)))
            };
            let mut side = side.min(left / 2).max(COARSE_STEP);
            if may_stride {
                let stride = side.saturating_mul(STRIDE).min(left / 2).max(side);
                let (along, aside) = point(angle + stride);
                may_stride = self.window.is_short((along >> 16) as i16, (aside >> 16) as i16);
                side = if may_stride { stride } else { side };
            }
            angle += side;
        }
        self.prepend(&mut first, last_vertex);
        first
    }

    /// Traces from just short of `end` back to the top. A side of a radians cuts off
    /// a² × sine × cosine / 8 radians of the picture.
    #[inline(never)]
    fn trace_skyline(&mut self, cone: &Cone, end: u16, mut first: usize) -> usize {
        let root = sqrt(mulu(self.lens.focal, cone.curvature as u16) >> 7);
        let wanted = ((mulu(end, root) >> 16) as u16 / 5).max(end / LONGEST_SIDE) + 1;
        let sides = wanted.min(first as u16).min(end / COARSE_STEP + 1);
        let side = end / sides;
        let stride = (2 * LONGEST_SIDE / side.max(1)).clamp(1, STRIDE) * side;
        let mut angle = side * sides;
        while angle > stride {
            let vertex = cone.direction(Angle(angle - stride));
            if !self.window.is_past(vertex[0], vertex[1]) {
                break;
            }
            self.prepend(&mut first, vertex);
            angle -= stride;
        }
        let mut step = side;
        loop {
            angle = angle.saturating_sub(step);
            let vertex = cone.direction(Angle(angle));
            self.prepend(&mut first, vertex);
            if angle == 0 {
                return first;
            }
            if step == side && self.window.is_short(vertex[0], vertex[1]) {
                step = side.max(2 * LONGEST_SIDE);
            }
        }
    }
}

/// Turns half an outline to its bearing, and adds the other half.
#[inline(never)]
fn mirror(half: &[Local], bearing: Angle, vertices: &mut Vertices) -> usize {
    let (east, north) = sin_cos(bearing);
    let count = 2 * half.len() - 2;
    let (right, left) = vertices[..count].split_at_mut(half.len());
    let mut left = left.iter_mut().rev();
    let mut is_top = true;
    for (&[along, aside, up], right) in half.iter().zip(right) {
        let (x, y) = (scale(along, east), scale(along, north));
        let (right_x, right_y) = (scale(aside, north), scale(aside, east));
        *right = vertex(x + right_x, y - right_y, up);
        if !core::mem::take(&mut is_top)
            && let Some(left) = left.next()
        {
            *left = vertex(x - right_x, y + right_y, up);
        }
    }
    count
}
