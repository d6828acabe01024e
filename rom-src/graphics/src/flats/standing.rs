//! Fences and clouds, which are sorted by range among the trees.

use simnet83_fixed::{div, hypot, mul};

use super::pen::Pen;
use super::plane::{ample_length, between, cross, length};
use super::record::Record;
use super::sheet;
use crate::lengths::{Place, TO_RANGE, coarse, haze, metres};
use crate::list::Pair;

/// A panel is not split into parts shorter than this, in quarter steps.
const SHORTEST_PART: u16 = (metres(5) >> TO_RANGE) as u16;

/// A fence's post: its foot, and the vertices there and at its top.
struct Post {
    foot: Place,
    vertices: [Pair; 2],
}

struct Fence<'a, 'p> {
    pen: &'a mut Pen<'p>,
    record: &'a Record<'a>,
    height: i32,
    /// Whether the present panel may be seen from its right, and from its left.
    faces: [bool; 2],
}

#[inline(never)]
pub(super) fn draw_fence(pen: &mut Pen, record: &Record) {
    let (height, posts) = (record.body[0][0] as i32, &record.body[1..]);
    let mut fence = Fence { pen, record, height, faces: [false; 2] };
    let mut last = None;
    for ends in posts.windows(2) {
        let [from, to] = [ends[0], ends[1]].map(|[offset, z]| fence.pen.place(offset, z as i32));
        let start = last.take();
        if fence.face(from, to) {
            let (start, end) = (start.unwrap_or_else(|| fence.post(from)), fence.post(to));
            fence.panel(&start, &end);
            last = Some(end);
        }
    }
}

impl Fence<'_, '_> {
    /// Finds which sides of a panel may be seen, and returns whether it shows at all.
    fn face(&mut self, from: Place, to: Place) -> bool {
        let ([x, y, _], [next_x, next_y, _]) =
            (self.pen.way_to_place(from), self.pen.way_to_place(to));
        let run = between([x, y], [next_x, next_y]);
        let (run_length, sight) = (ample_length(run), self.pen.sight);
        let near = length([x, y]).saturating_sub(run_length);
        if !sight.wants([x, y], run_length + 2) || !sight.shows_standing(self.record.height(), near)
        {
            return false;
        }
        // The ways are rounded, which counts for more the farther the eye is along the line.
        let doubt = mul(run_length as i16, self.pen.slack() as i16 + 2) + 2 * i32::from(near);
        let eye_to_left = cross(run, [x, y]);
        self.faces = [eye_to_left < doubt, eye_to_left > -doubt];
        true
    }

    fn post(&self, foot: Place) -> Post {
        let top = Place { z: foot.z + self.height, ..foot };
        Post { foot, vertices: [self.pen.vertex(foot), self.pen.vertex(top)] }
    }

    /// Draws a panel in parts, each of which is nearly all at one range.
    #[inline(never)]
    fn panel(&mut self, from: &Post, to: &Post) {
        let (a, b) = (from.foot, to.foot);
        let middle = Place { x: (a.x + b.x) >> 1, y: (a.y + b.y) >> 1, z: (a.z + b.z) >> 1 };
        let [x, y, _] = self.pen.way_to_place(middle);
        let run = b - a;
        let span = ample_length([(run.x >> TO_RANGE) as i16, (run.y >> TO_RANGE) as i16]);
        if !self.pen.sight.wants([x, y], span / 2 + 2) {
            return;
        }
        if span > SHORTEST_PART.max(length([x, y]) / 5) {
            let middle = self.post(middle);
            self.panel(from, &middle);
            self.panel(&middle, to);
            return;
        }
        self.pen.aim([x, y], span / 2 + 1);
        let range = self.pen.range_of(Place { z: middle.z + self.height / 2, ..middle });
        let shade = self.record.shade() + haze(range.0);
        let ([a, a_top], [b, b_top]) = (from.vertices, to.vertices);
        if self.faces[0] {
            self.pen.quadrilateral(range, shade, [a, a_top, b_top, b]);
        }
        if self.faces[1] {
            self.pen.quadrilateral(range, shade, [b, b_top, a_top, a]);
        }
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
