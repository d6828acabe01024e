//! The water of a river or the bottom of a trench, as far as one eye sees it between the walls.
//!
//! A line of sight to the floor crosses the plain at a fixed share of its way. So the floor looks
//! like a copy of itself on the plain, shrunk towards the point under the eye. What shows is the
//! part of that copy within the channel's opening, which is found segment by segment.

use simnet83_fixed::{mul, scale};

use super::pen::Pen;
use super::plane::{Point, ample_length, between, cross, length, part_way, share_inside, side};
use super::record::{Record, Ribbon, Segment, above, point};
use super::ribbon::Stretch;
use crate::lengths::{Place, TO_RANGE, coarse, shift_to_fit};

const EYE: Point = [0; 2];
/// The most segments beyond a stretch whose floor is looked for in its opening.
const MOST_BEYOND: usize = 6;

/// A convex polygon.
#[derive(Clone, Copy)]
struct Piece {
    count: usize,
    corners: [Point; 10],
}

impl Piece {
    const EMPTY: Self = Self { count: 0, corners: [EYE; 10] };

    #[inline]
    fn push(&mut self, corner: Point) {
        if let Some(room) = self.corners.get_mut(self.count) {
            *room = corner;
            self.count += 1;
        }
    }

    /// Keeps what is to the right of a line, and adds the rest to `rest`.
    #[inline(never)]
    fn cut(&mut self, [from, to]: [Point; 2], mut rest: Option<&mut Self>) {
        // Of the two products in a corner's side of the line, the line's own is found once.
        let run = between(from, to);
        let level = cross(run, from);
        let depth = |corner: Point| cross(run, corner).wrapping_sub(level);
        if self.corners[..self.count].iter().all(|&corner| depth(corner) >= 0) {
            return;
        }
        let (corners, count) = (self.corners, core::mem::take(&mut self.count));
        let mut last = (corners[count - 1], depth(corners[count - 1]));
        for &corner in &corners[..count] {
            let this = (corner, depth(corner));
            if (this.1 < 0) != (last.1 < 0) {
                // Always from the inside out, so that pieces which share a side cut it alike.
                let (inside, outside) = if this.1 < 0 { (last, this) } else { (this, last) };
                let crossing = part_way(inside.0, outside.0, share_inside(inside.1, outside.1));
                self.push(crossing);
                rest.iter_mut().for_each(|rest| rest.push(crossing));
            }
            if this.1 >= 0 {
                self.push(corner);
            } else if let Some(rest) = &mut rest {
                rest.push(corner);
            }
            last = this;
        }
    }
}

/// A channel as one eye sees it. Points are from the eye, in a unit `shift` bits coarser than fine.
struct Channel<'a, 'p> {
    pen: &'a mut Pen<'p>,
    record: &'a Record<'a>,
    ribbon: Ribbon<'a>,
    stretch: Stretch,
    shift: u16,
    /// How much the floor shrinks.
    share: i16,
}

/// Draws the floor that shows in the opening of a stretch.
#[inline(never)]
pub(super) fn draw(pen: &mut Pen, record: &Record, stretch: Stretch) {
    let ribbon = Ribbon::new(record.body);
    let (profile, segments) = (ribbon.profile, ribbon.segments.len());
    if stretch == Stretch::NONE || ribbon.floors.is_empty() || usize::from(stretch.end) > segments {
        return;
    }
    let share = share_inside(pen.sight.eye.z.max(1), -i32::from(profile.drop));
    let distance = |index: usize| ample_length(pen.way_to(point(ribbon.sections[index][0])));
    // Only from the near side of a section does a line of sight go on through it.
    let is_inside = |section: usize, onwards: bool| {
        let [left, right] = ribbon.sections[section].map(|edge| pen.way_to(point(edge)));
        (cross(left, right) > 0) == onwards
    };
    // Goes outwards from one end, for as long as the floor there shrinks into the stretch.
    let outermost = |end: usize, step: isize| {
        let (limit, mut section) = (distance(end) + profile.width, end);
        while let Some(next) = section.checked_add_signed(step).filter(|&next| next <= segments)
            && section.abs_diff(end) < MOST_BEYOND
            && is_inside(section, step > 0)
            && (mul((distance(section) / 2) as i16, share) >> 14) < limit.into()
        {
            section = next;
        }
        section
    };
    let (first, last) = (outermost(stretch.first.into(), -1), outermost(stretch.end.into(), 1));
    let farthest = u32::from((first..=last).map(distance).max().unwrap_or(0) + profile.width + 2);
    let shift = shift_to_fit::<16_000>(farthest << TO_RANGE);
    let mut channel = Channel { pen, record, ribbon, stretch, shift, share };

    let mut start = channel.floor(first);
    for segment in first..last {
        let end = channel.floor(segment + 1);
        channel.show(segment, [start, end]);
        start = end;
    }
}

impl Channel<'_, '_> {
    #[inline(never)]
    fn point(&self, offset: u32) -> Point {
        let way = self.pen.place(offset, 0) - self.pen.sight.eye;
        [coarse(way.x, self.shift), coarse(way.y, self.shift)]
    }

    /// The left and right lips at a section.
    fn lips(&self, section: usize) -> [Point; 2] {
        self.ribbon.sections[section].map(|offset| self.point(offset))
    }

    /// The shrunken floor at a section. At an open end it runs on, in place of the next square's.
    #[inline(never)]
    fn floor(&self, section: usize) -> [Point; 2] {
        let Ribbon { profile, segments, floors, .. } = &self.ribbon;
        let onward = match section {
            0 if profile.open[0] => Segment::new(&segments[0]).direction.map(|part| -part),
            _ if section == segments.len() && profile.open[1] => {
                Segment::new(&segments[section - 1]).direction
            }
            _ => EYE,
        };
        let edges = floors[section].map(|offset| self.point(offset));
        // This is nearly as far as it shrinks, so it stays in the unit's reach.
        let run = scale(length(edges[0]).min(length(edges[1])) as i16, i16::MAX - self.share);
        let [east, north] = onward.map(|part| scale(run, part << 8));
        edges.map(|[x, y]| [scale(x, self.share) + east, scale(y, self.share) + north])
    }

    /// Draws one segment's floor, in its own opening and in those on the way to the eye.
    #[inline(never)]
    fn show(&mut self, segment: usize, [start, end]: [[Point; 2]; 2]) {
        let mut piece = Piece::EMPTY;
        [start[0], end[0], end[1], start[1]].into_iter().for_each(|corner| piece.push(corner));
        let lips = [self.lips(segment), self.lips(segment + 1)];
        let mut beyond = [Piece::EMPTY; 2];
        let last = self.ribbon.segments.len() - 1;
        for (onwards, rest) in [false, true].into_iter().zip(&mut beyond) {
            let is_end = segment == if onwards { last } else { 0 };
            if is_end && self.ribbon.profile.open[usize::from(onwards)] {
                piece.cut(gate(lips, onwards), None);
            } else {
                pass(&mut piece, gate(lips, onwards), rest);
            }
        }
        self.paint(&mut piece, segment, lips);
        for (onwards, rest) in [false, true].into_iter().zip(&mut beyond) {
            if rest.count > 0 {
                self.follow(rest, segment, onwards);
            }
        }
    }

    /// Draws a piece that has left a segment's opening through one of its ends.
    #[inline(never)]
    fn follow(&mut self, piece: &mut Piece, mut segment: usize, onwards: bool) {
        let Stretch { first, end } = self.stretch;
        while piece.count > 0
            && if onwards { segment + 1 < end.into() } else { segment > first.into() }
        {
            segment = if onwards { segment + 1 } else { segment - 1 };
            let lips = [self.lips(segment), self.lips(segment + 1)];
            let mut rest = Piece::EMPTY;
            pass(piece, gate(lips, onwards), &mut rest);
            self.paint(piece, segment, lips);
            *piece = rest;
        }
    }

    /// Draws what the lips of a segment do not hide.
    #[inline(never)]
    fn paint(&mut self, piece: &mut Piece, segment: usize, [start, end]: [[Point; 2]; 2]) {
        if !self.stretch.contains(segment) {
            return;
        }
        for [from, to] in [[start[0], end[0]], [end[1], start[1]]] {
            if side(from, to, EYE) < 0 {
                piece.cut([from, to], None);
            }
        }
        if piece.count == 0 {
            return;
        }
        let shade = self.record.shade() + self.pen.aim_at_segment(&self.ribbon.segments[segment]);
        let (eye, mut outline) = (self.pen.sight.eye, self.pen.open());
        for corner in &piece.corners[..piece.count] {
            let [x, y] = corner.map(|part| i32::from(part) << self.shift);
            let vertex = self.pen.vertex(Place { x: eye.x + x, y: eye.y + y, z: 0 });
            self.pen.add(&mut outline, vertex);
        }
        self.pen.close(outline, above(self.record.layer()), shade);
    }
}

/// One end of a segment's opening, which is to its right.
fn gate([start, end]: [[Point; 2]; 2], onwards: bool) -> [Point; 2] {
    if onwards { end } else { [start[1], start[0]] }
}

/// Moves to `rest` the part of a piece that lies beyond a gate and is seen through it.
#[inline(never)]
fn pass(piece: &mut Piece, [from, to]: [Point; 2], rest: &mut Piece) {
    if side(from, to, EYE) < 0 {
        piece.cut([from, to], Some(rest));
        if rest.count > 0 {
            rest.cut([EYE, to], None);
            rest.cut([from, EYE], None);
        }
    }
}
