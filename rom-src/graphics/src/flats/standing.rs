//! Fences and clouds, which are sorted by range among the trees.

use simnet83_abi::lists::{MapPolygon, Range};
use simnet83_abi::units::Fine;
use simnet83_fixed::{div, hypot, mul, sqrt};

use super::pen::Pen;
use super::plane::{Point, ample_length, between, cross, length, middle};
use super::record::{OFFSET_TO_RANGE, Record, pack, point};
use super::sheet;
use crate::lengths::{TO_RANGE, coarse, haze, metres};
use crate::list::Pair;

/// A panel is not split into parts shorter than this, in quarter steps.
const SHORTEST_PART: u16 = (metres(5) >> TO_RANGE) as u16;

struct Fence<'a, 'p> {
    pen: &'a mut Pen<'p>,
    shade: u8,
    height: i32,
    /// From farther than this, it is under a pixel high.
    reach: u16,
    /// Whether it is so far off that one aim serves all its panels.
    is_aimed: bool,
}

#[inline(never)]
pub(super) fn draw_fence(pen: &mut Pen, record: &Record) {
    let (height, reach) = (record.body[0][0] as i32, pen.sight.reach_standing(record.height()));
    let is_aimed = length(record.half()) < length(pen.way) / 4;
    if is_aimed {
        pen.aim_at_box(pen.way, || record.half().map(i16::unsigned_abs));
    }
    let mut fence = Fence { pen, shade: record.shade(), height, reach, is_aimed };
    for [from, to] in record.body[1..].array_windows() {
        fence.panel(from, to);
    }
}

impl Fence<'_, '_> {
    /// Draws between two posts, in parts that are each nearly all at one range.
    #[inline(never)]
    fn panel(&mut self, from: &Pair, to: &Pair) {
        let (start, end) = (point(from[0]), point(to[0]));
        let (centre, run) =
            (middle(start, end), between(start, end).map(|part| part >> OFFSET_TO_RANGE));
        let way = [0, 1].map(|axis| self.pen.way[axis] + (centre[axis] >> OFFSET_TO_RANGE));
        let span = ample_length(run);
        let (distance, radius) = (length(way), span / 2 + 3);
        let near = distance.saturating_sub(radius);
        if near - (near >> 6) > self.reach || !self.pen.sight.wants(way, radius) {
            return;
        }
        let ground = (from[1] as i32 + to[1] as i32) / 2;
        if span > SHORTEST_PART && span > distance / 4 - distance / 16 {
            let post = [pack(centre), ground as u32];
            self.panel(from, &post);
            return self.panel(&post, to);
        }
        if !self.is_aimed {
            self.pen.aim(way, radius);
        }
        let range = self.range(way, ground);
        // The ways are rounded, which counts for more the farther the eye is along the line.
        let doubt = mul(span as i16, self.pen.slack() as i16 + 2) + 2 * i32::from(distance);
        let eye_to_left = cross(run, way);
        if eye_to_left < doubt {
            self.face(from, to, range);
        }
        if eye_to_left > -doubt {
            self.face(to, from, range);
        }
    }

    #[inline]
    fn range(&self, [east, north]: Point, ground: i32) -> Range {
        let up = ((ground + self.height / 2 - self.pen.sight.eye.z) >> TO_RANGE) as i16;
        let squares = mul(east, east) as u32 + mul(north, north) as u32 + mul(up, up) as u32;
        Range(sqrt(squares)).min(Range::FARTHEST)
    }

    #[inline(never)]
    fn face(&mut self, left: &Pair, right: &Pair, range: Range) {
        let ends = |&[offset, ground]: &Pair| {
            let [grid, level] = self.pen.on_plain(offset);
            let raised = |z: i32| {
                let [_, height] = MapPolygon::vertex([Fine(0), Fine(0), Fine(z)]);
                [grid, height | level & 0xFFFF]
            };
            (raised(ground as i32), raised(ground as i32 + self.height))
        };
        let ((a, b), (d, c)) = (ends(left), ends(right));
        self.pen.quadrilateral(range, self.shade + haze(range.0), [a, b, c, d]);
    }
}

/// Draws a cloud three times as wide as it is high, turned to face the eye.
#[inline(never)]
pub(super) fn draw_cloud(pen: &mut Pen, record: &Record) {
    let [altitude, height] = record.body[0].map(|length| length as i32);
    let base = pen.place(0, altitude);
    let way = base - pen.sight.eye;
    let shift = sheet::unit_for(way.extent().max(2 * height as u32) + pen.leeway);
    let [east, north, _] = way.coarse(shift);
    let (distance, half_width) = (hypot(east, north) as i16, coarse(height + height / 2, shift));
    let right = match distance {
        0 => [half_width, 0],
        _ => [north, -east].map(|part| div(mul(part, half_width), distance)),
    };
    let cloud = sheet::cloud(base, shift, right, height, pen.range_of(base));
    pen.aim(pen.way, record.half()[0] as u16);
    if let Some(room) = pen.claim(cloud.len()) {
        room.copy_from_slice(&cloud);
    }
}
