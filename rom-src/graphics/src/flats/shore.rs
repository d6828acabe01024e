//! The floor of a channel whose walls are a few pixels high, taking each segment for straight.
//!
//! As [`floor`](super::floor) explains, the floor looks like a copy of itself that has shrunk
//! towards the eye. Along a straight channel, that only moves its two edges sideways.

use simnet83_fixed::{ONE, div, mul, scale};

use super::pen::Pen;
use super::plane::{Point, between, cross, share_inside};
use super::record::{OFFSET_TO_RANGE, Record, Ribbon, Segment, TO_OFFSET, above, point};
use super::ribbon::Walls;
use crate::lengths::Place;

/// Draws the floors of the segments whose walls show but are not large.
#[inline(never)]
pub(super) fn draw(pen: &mut Pen, record: &Record, walls: Walls) {
    let Ribbon { profile, sections, segments, floors } = Ribbon::new(record.body);
    let share = share_inside(pen.sight.eye.z.max(1), -i32::from(profile.drop));
    for index in
        usize::from(walls.showing.first)..usize::from(walls.showing.end).min(segments.len())
    {
        if walls.large.contains(index) {
            continue;
        }
        let direction = Segment::new(&segments[index]).direction;
        // How far the eye's pull moves what lies at the record's centre, to the right.
        let pull =
            -scale(aside(direction, pen.way), ONE - share).clamp(-4000, 4000) << OFFSET_TO_RANGE;
        let shores = |section: usize| {
            let (lips, floor) = (sections[section].map(point), floors[section].map(point));
            shores(lips, floor, direction, share, pull)
        };
        let (start, end) = (shores(index), shores(index + 1));
        if start[0] == start[1] && end[0] == end[1] {
            continue;
        }
        let shade = record.shade() + pen.aim_at_segment(&segments[index]);
        let corners =
            [(index, start[0]), (index + 1, end[0]), (index + 1, end[1]), (index, start[1])];
        let vertices = corners.map(|(section, share)| vertex(pen, sections[section], share));
        pen.quadrilateral(above(record.layer()), shade, vertices);
    }
}

/// How far a point is to the right of a line through the origin.
#[inline]
fn aside(direction: Point, at: Point) -> i16 {
    (cross(direction, at) >> Segment::DIRECTION_BITS) as i16
}

/// Where a floor's edges seem to cross a section, as fractions of the way from its left lip.
#[inline(never)]
fn shores(
    lips: [Point; 2],
    floor: [Point; 2],
    direction: Point,
    share: i16,
    pull: i16,
) -> [i16; 2] {
    let (left, width) =
        (aside(direction, lips[0]), aside(direction, between(lips[0], lips[1])).max(1));
    floor.map(|edge| {
        let seen =
            i32::from(scale(aside(direction, edge), share)) + i32::from(pull) - i32::from(left);
        match seen {
            ..=0 => 0,
            _ if seen >= width.into() => ONE,
            _ => div(seen << 15, width),
        }
    })
}

#[inline(never)]
fn vertex(pen: &Pen, [left, right]: [u32; 2], share: i16) -> [u32; 2] {
    match share {
        0 => pen.on_plain(left),
        ONE => pen.on_plain(right),
        _ => {
            let (at, run) = (pen.place(left, 0), between(point(left), point(right)));
            let [east, north] = run.map(|part| mul(part, share) >> (15 - TO_OFFSET));
            pen.vertex(Place { x: at.x + east, y: at.y + north, z: 0 })
        }
    }
}
