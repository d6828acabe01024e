//! Spherical patches, as far as they lie on the eye's side of their hill's crest.
//!
//! A point of a sphere is in sight if it is nearer than the tangent's length. A distant patch is one
//! polygon. A near one curves, and may lie all round the eye, so it is cut into slices between
//! bearings. The sides of a slice look straight, and so each slice looks convex.

use simnet83_abi::capacity::MOST_CORNERS;
use simnet83_abi::lists::{MAX_VERTICES, Range};
use simnet83_abi::units::Angle;
use simnet83_fixed::{atan2, div, divu, hypot, mul, mulu, scale_long, sin_cos, sqrt};

use super::pen::{Outline, Pen};
use super::plane::{Point, ample_length, between, cross, length, share_inside};
use super::record::{OFFSET_TO_RANGE, Record, point};
use crate::hills::Dome;
use crate::lengths::{Place, TO_RANGE, coarse, haze, shift_to_fit};
use crate::list::Pair;
use crate::wedge::Bearings;

/// The most sides that a line of sight may cross; what lies beyond them is counted as shed.
const MOST_CROSSINGS: usize = 16;
/// A patch looks convex while the hill bends less than this many half pixels across it.
const MOST_BEND: u16 = 12;
const NARROWEST_SLICE: u16 = Angle::from_degrees(1).0;
const WIDEST_SLICE: u16 = Angle::from_degrees(30).0;
/// A 256th of a radian.
const ANGLE_OF_A_256TH: u16 = 41;

/// A corner as the eye sees it.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    way: Point,
    bearing: Angle,
    distance: i16,
}

impl Corner {
    pub(super) const NOWHERE: Self = Self { way: [0; 2], bearing: Angle(0), distance: 0 };
}

/// The polygons have no range of their own: they are sent at their hill's.
#[inline(never)]
pub(super) fn draw(
    pen: &mut Pen,
    record: &Record,
    gap: u16,
    dome: &Dome,
    workspace: &mut [Corner; MOST_CORNERS],
) {
    let tangent = dome.tangent_from(pen.sight.eye);
    if gap >= (tangent >> TO_RANGE).min(0xFFFF) as u16 {
        return;
    }
    let (is_convex, corners) = (record.body[1][1] != 0, &record.body[2..]);
    let shade = record.shade() + haze(length(pen.way));
    let sphere = (dome.radius() >> TO_RANGE).clamp(1, 0xFFFF) as u16;
    let radius = ample_length(record.half());
    let farthest = ample_length(pen.way) + radius;
    // A chord of length l sinks l² / 8r below the surface.
    let sinks_under = |half_pixels: u16, chord: u16| {
        let sixteenths = divu(mulu(chord, chord) / 2, sphere).quotient;
        mulu(sixteenths, pen.sight.focal) < mulu(gap, 2 * half_pixels)
    };
    let is_flat = sinks_under(2, record.depth());
    if is_convex
        && corners.len() < MAX_VERTICES / 2
        && (is_flat
            || sinks_under(MOST_BEND, record.depth()) && sinks_under(1, longest_side(corners)))
    {
        pen.aim_at_box(pen.way, || record.half().map(i16::unsigned_abs));
        let tangent = (tangent >> TO_RANGE).min(0xFFFF) as u16;
        let rise = (corners[0][1] as i32).abs_diff(pen.sight.eye.z) >> TO_RANGE;
        let rise = rise as u16 + record.height().min(0x3FFF);
        return match mulu(farthest, farthest) + mulu(rise, rise) < mulu(tangent, tangent) {
            true => draw_whole(pen, corners, shade),
            false => draw_to_crest(pen, corners, tangent, (!is_flat).then_some(sphere), shade),
        };
    }

    let shift = shift_to_fit::<16_000>(u32::from(farthest) << TO_RANGE);
    for (corner, pair) in workspace.iter_mut().zip(corners) {
        let [east, north, _] = (pen.place(pair[0], pen.sight.eye.z) - pen.sight.eye).coarse(shift);
        let (bearing, distance) = (atan2(east.into(), north.into()), hypot(east, north) as i16);
        *corner = Corner { way: [east, north], bearing, distance };
    }
    // Across a slice of a radians at a distance d, the surface rises d a² / 8r radians.
    let reach = farthest.min((tangent >> TO_RANGE).min(0xFFFF) as u16).max(1);
    let roundness = divu(u32::from(sphere) << 8, reach).quotient;
    let step_squared = divu(mulu(roundness, 3 << 8), pen.sight.focal).quotient;
    let step = (sqrt(step_squared.into()) * ANGLE_OF_A_256TH).clamp(NARROWEST_SLICE, WIDEST_SLICE);
    let tangent = (tangent >> shift).min(23_000) as i16;
    let corners = &workspace[..corners.len().min(MOST_CORNERS)];
    Slicer { pen, dome, corners, shift, tangent, shade }.slice(step);
}

/// In quarter steps.
#[inline(never)]
fn longest_side(corners: &[Pair]) -> u16 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let lengths = sides.map(|(from, to)| length(between(point(from[0]), point(to[0]))));
    lengths.max().unwrap_or(0) >> OFFSET_TO_RANGE
}

#[inline(never)]
fn draw_whole(pen: &mut Pen, corners: &[Pair], shade: u8) {
    let mut outline = pen.open();
    for &[offset, z] in corners {
        pen.add(&mut outline, pen.vertex(pen.place(offset, z as i32)));
    }
    pen.close(outline, Range::NEAREST, shade);
}

/// Draws one polygon, cut across at the crest: straight, unless the sphere's radius is given.
#[inline(never)]
fn draw_to_crest<'a>(
    pen: &mut Pen,
    corners: &'a [Pair],
    tangent: u16,
    sphere: Option<u16>,
    shade: u8,
) {
    let crest = (mulu(tangent, tangent) >> 2) as i32;
    let (way, eye) = (pen.way, pen.sight.eye.z);
    let sighted = |corner: &'a Pair| {
        let [east, north] = point(corner[0]).map(|part| part >> OFFSET_TO_RANGE);
        let (east, north, up) =
            (way[0] + east, way[1] + north, ((corner[1] as i32 - eye) >> TO_RANGE) as i16);
        let squares = mul(east, east) as u32 + mul(north, north) as u32 + mul(up, up) as u32;
        (corner, crest - (squares >> 2) as i32)
    };
    let place = |pen: &Pen, &[offset, z]: &Pair| pen.place(offset, z as i32);
    let Some(mut last) = corners.last().map(sighted) else { return };
    let (mut outline, mut gone, mut first_back) = (pen.open(), None, None);
    for corner in corners {
        let this = sighted(corner);
        if (this.1 < 0) != (last.1 < 0) {
            let (near, far) = if this.1 < 0 { (last, this) } else { (this, last) };
            let at = place(pen, near.0);
            let (run, share) = (place(pen, far.0) - at, share_inside(near.1, far.1));
            let [x, y, z] = [run.x, run.y, run.z].map(|part| scale_long(part, share));
            let crossing = Place { x: at.x + x, y: at.y + y, z: at.z + z };
            match (gone.take(), sphere) {
                _ if this.1 < 0 => gone = Some(crossing),
                (Some(gone), Some(sphere)) => arch(pen, &mut outline, [gone, crossing], sphere),
                _ => first_back = Some(crossing),
            }
            pen.add(&mut outline, pen.vertex(crossing));
        }
        if this.1 >= 0 {
            pen.add(&mut outline, pen.vertex(place(pen, corner)));
        }
        last = this;
    }
    if let (Some(gone), Some(back), Some(sphere)) = (gone, first_back, sphere) {
        arch(pen, &mut outline, [gone, back], sphere);
    }
    pen.close(outline, Range::NEAREST, shade);
}

/// Adds three points of the surface above a chord.
#[inline(never)]
fn arch(pen: &mut Pen, outline: &mut Outline, [mut at, to]: [Place; 2], sphere: u16) {
    let run = to - at;
    let chord = length([(run.x >> TO_RANGE) as i16, (run.y >> TO_RANGE) as i16]);
    let sag = i32::from(divu(mulu(chord, chord) << (TO_RANGE - 3), sphere).quotient);
    for lift in [sag - (sag >> 2), sag, sag - (sag >> 2)] {
        at = Place { x: at.x + (run.x >> 2), y: at.y + (run.y >> 2), z: at.z + (run.z >> 2) };
        pen.add(outline, pen.vertex(Place { z: at.z + lift, ..at }));
    }
}

/// Lengths are in a unit `shift` bits coarser than fine.
struct Slicer<'a, 'p> {
    pen: &'a mut Pen<'p>,
    dome: &'a Dome,
    corners: &'a [Corner],
    shift: u16,
    tangent: i16,
    shade: u8,
}

/// A point of the surface on one bearing.
#[derive(Clone, Copy)]
struct Mark {
    /// The distance that was asked for.
    asked: i16,
    /// Whether the crest came first, and so is where it is.
    is_crest: bool,
    /// From the eye, in quarter steps.
    way: Point,
    vertex: Pair,
}

/// One side of a slice, with the marks last made on it, which the next slice will want again.
struct Ray {
    bearing: Angle,
    direction: Point,
    marks: [Option<Mark>; 2],
}

impl Ray {
    fn new(bearing: Angle) -> Self {
        Self { bearing, direction: sin_cos(bearing).into(), marks: [None; 2] }
    }

    /// The distance at which it crosses a side that spans its bearing.
    fn meets(&self, from: &Corner, to: &Corner) -> i16 {
        if let Some(corner) = [from, to].into_iter().find(|corner| corner.bearing == self.bearing) {
            return corner.distance;
        }
        // The direction is a fraction, so the quotient of these is the distance as one.
        let area = cross(from.way, to.way).abs();
        let slant = cross(self.direction, between(from.way, to.way)).abs();
        share_inside(area.min(slant), area.min(slant) - slant).min(from.distance.max(to.distance))
    }
}

impl Slicer<'_, '_> {
    /// Goes round the compass, stopping at each corner and at least every `step` within the patch.
    #[inline(never)]
    fn slice(&mut self, step: u16) {
        let wanted = self.pen.sight.beam.as_ref().map_or(Bearings::ALL, |beam| beam.bearings);
        let (start, mut left) = match wanted {
            Bearings::ALL => (self.corners[0].bearing, 0x1_0000),
            _ => (wanted.first, u32::from(wanted.width)),
        };
        let mut ray = Ray::new(start);
        while left > 0 {
            let turns = self.corners.iter().map(|corner| (corner.bearing - ray.bearing).0);
            // A corner on this very bearing is a whole turn on.
            let to_corner =
                turns.fold(u16::MAX - 1, |least, turn| least.min(turn.wrapping_sub(1))) + 1;
            let to_corner = u32::from(to_corner).min(left) as u16;
            let (sides, count) = self.sides_across(ray.bearing);
            let slices = if count == 0 { 1 } else { to_corner.div_ceil(step) };
            let end = ray.bearing + Angle(to_corner);
            for slices_left in (1..=slices).rev() {
                let mut next = Ray::new(ray.bearing + Angle((end - ray.bearing).0 / slices_left));
                self.fill(&mut ray, &mut next, &sides[..count]);
                ray = next;
            }
            left -= u32::from(to_corner);
        }
    }

    /// The sides that run on clockwise from a bearing, by the corners at which they start.
    fn sides_across(&mut self, bearing: Angle) -> ([u8; MOST_CROSSINGS], usize) {
        let (mut sides, mut count) = ([0; MOST_CROSSINGS], 0);
        let mut to = self.corners[0].bearing - bearing;
        for (index, corner) in self.corners.iter().enumerate().rev() {
            let from = corner.bearing - bearing;
            let ends = (from.0, core::mem::replace(&mut to, from).0);
            // Counted from the bearing, such a side has its anticlockwise end at or before zero.
            let [from, to] = [ends.0, ends.1].map(|end| end.wrapping_sub(1));
            if from.abs_diff(to) > 0x8000 {
                if count == MOST_CROSSINGS {
                    self.pen.strokes.shed = self.pen.strokes.shed.saturating_add(1);
                    return (sides, 0);
                }
                sides[count] = index as u8;
                count += 1;
            }
        }
        (sides, count)
    }

    fn side(&self, index: u8) -> (&Corner, &Corner) {
        let index = usize::from(index);
        (&self.corners[index], self.corners.get(index + 1).unwrap_or(&self.corners[0]))
    }

    /// Draws between every second pair of the sides that cross a slice.
    #[inline(never)]
    fn fill(&mut self, left: &mut Ray, right: &mut Ray, sides: &[u8]) {
        // If they are odd, the eye is over the patch, and the first pair starts under it.
        let mut crossings = [[0; 2]; MOST_CROSSINGS + 1];
        let mut count = sides.len() % 2;
        for &side in sides {
            let (from, to) = self.side(side);
            let crossing = [left.meets(from, to), right.meets(from, to)];
            let total = |[left, right]: [i16; 2]| left as u16 + right as u16;
            let mut place = count;
            while place > 0 && total(crossings[place - 1]) > total(crossing) {
                crossings[place] = crossings[place - 1];
                place -= 1;
            }
            crossings[place] = crossing;
            count += 1;
        }
        for &[near, far] in crossings[..count].as_chunks().0 {
            if near[0].min(near[1]) >= self.tangent {
                break;
            }
            let (a, d) = (self.mark(left, 0, near[0]), self.mark(right, 0, near[1]));
            if a.is_crest && d.is_crest {
                break;
            }
            let (b, c) = (self.mark(left, 1, far[0]), self.mark(right, 1, far[1]));
            if self.pen.sight.beam.is_none() {
                let span = |axis: usize| {
                    let [a, b, c, d] = [a.way[axis], b.way[axis], c.way[axis], d.way[axis]];
                    let (least, most) = (a.min(b).min(c.min(d)), a.max(b).max(c.max(d)));
                    (least + ((most - least) >> 1), (most - least) as u16 / 2 + 1)
                };
                let (east, north) = (span(0), span(1));
                self.pen.aim_at_box([east.0, north.0], || [east.1, north.1]);
            }
            let vertices = [a.vertex, b.vertex, c.vertex, d.vertex];
            self.pen.quadrilateral(Range::NEAREST, self.shade, vertices);
        }
    }

    /// The surface at a distance along a ray, or the crest if that is nearer.
    #[inline(never)]
    fn mark(&self, ray: &mut Ray, slot: usize, distance: i16) -> Mark {
        let asked = distance.min(self.tangent);
        if let Some(mark) = ray.marks[slot].filter(|mark| mark.asked == asked) {
            return mark;
        }
        let eye = self.pen.sight.eye;
        let surface = |distance: i16| {
            let [x, y] = ray.direction.map(|part| mul(distance, part) >> (15 - self.shift));
            let (x, y) = (eye.x + x, eye.y + y);
            Place { x, y, z: self.dome.height_at(x, y) }
        };
        let mut at = surface(asked);
        let rise =
            coarse((at.z - eye.z).clamp(-16_000 << self.shift, 16_000 << self.shift), self.shift);
        let range_squared = mul(asked, asked) + mul(rise, rise);
        let crest_squared = mul(self.tangent, self.tangent);
        // The slope of the line of sight hardly changes near the crest, so one step finds it.
        if range_squared > crest_squared + crest_squared / 32 {
            at = surface(div(mul(asked, self.tangent), (sqrt(range_squared as u32) as i16).max(1)));
        }
        let [x, y, _] = self.pen.way_to_place(at);
        let is_crest = range_squared >= crest_squared;
        let mark = Mark { asked, is_crest, way: [x, y], vertex: self.pen.vertex(at) };
        ray.marks[slot] = Some(mark);
        mark
    }
}
