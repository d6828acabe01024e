//! What every kind of feature is drawn with: the tests of what shows, and the way onto the sheet.

use simnet83_abi::lists::{Polygon, Range};
use simnet83_fixed::{atan2, mul, mulu, sqrt};

use super::beam::Beam;
use super::omitted::Reach;
use super::plane::{Point, length};
use super::record::{OFFSET_TO_RANGE, Record, Segment, TO_OFFSET, point};
use super::sheet::{self, Sectors};
use crate::lengths::{Place, TO_RANGE, haze, metres};
use crate::list::Pair;
use crate::views::Eye;
use crate::wedge::Bearings;

/// Nothing is drawn whose centre is farther east or north than this, in quarter steps: 10.7 km.
const HORIZON: u32 = 28_000;
/// No two eyes of a tank are farther apart.
const BETWEEN_SEATS: u32 = metres(1) as u32;

/// An eye, and how sharply it sees the plain. Lengths are in quarter steps.
pub(super) struct Sight {
    pub(super) eye: Place,
    pub(super) focal: u16,
    pub(super) height: u16,
    /// The focal length times the height, over 256. Level ground that is `w` deep and `d` away is
    /// 256 `w` / `d`² times this many pixels thick.
    pub(super) sharpness: u16,
    /// The only part of the map that is wanted, if this is for one view.
    pub(super) beam: Option<Beam>,
    pub(super) reach: Reach,
}

impl Sight {
    /// It sees as from `rise` fine steps higher, so as to stay good for a while.
    pub(super) fn new(eye: &Eye, rise: i32, beam: Option<Beam>) -> Self {
        let height = ((eye.place.z + rise) >> TO_RANGE).clamp(0, 3000) as u16 + 1;
        let focal = eye.lens.focal;
        let sharpness = (mulu(focal, height) >> 8) as u16 + 1;
        Self { eye: eye.place, focal, height, sharpness, beam, reach: Reach::new(&eye.detail) }
    }

    /// The way to a record's centre and the distance to its box, unless it is over the horizon.
    #[inline]
    pub(super) fn locate(&self, record: &Record) -> Option<(Point, u16)> {
        let ([x, y], half) = (record.centre(), record.half());
        let east = (i32::from(x) << 2) - (self.eye.x >> TO_RANGE);
        let north = (i32::from(y) << 2) - (self.eye.y >> TO_RANGE);
        if east.unsigned_abs() > HORIZON || north.unsigned_abs() > HORIZON {
            return None;
        }
        let way = [east as i16, north as i16];
        let gap = [(way[0].abs() - half[0]).max(0), (way[1].abs() - half[1]).max(0)];
        Some((way, length(gap)))
    }

    /// Whether any of a record can be a pixel thick from a distance.
    #[inline]
    pub(super) fn reaches(&self, record: &Record, gap: u16) -> bool {
        let height = record.height();
        self.shows_lying(record.depth(), gap, gap)
            || (height > 0 && self.shows_standing(height, gap))
    }

    /// The distance from which a depth of the plain is a pixel thick.
    pub(super) fn reach_lying(&self, depth: u16) -> u16 {
        sqrt(mulu(depth, self.sharpness).min(0xFF_FFFF) << 8)
    }

    /// The distance from which a length that is square to the line of sight is a pixel long.
    pub(super) fn reach_standing(&self, size: u16) -> u16 {
        mulu(size, self.focal).min(0x7FFF) as u16
    }

    /// Whether a strip of the plain is a pixel thick, if its line passes `aside` from the eye.
    #[inline]
    pub(super) fn shows_lying(&self, width: u16, distance: u16, aside: u16) -> bool {
        mulu(distance, aside) >> 8 <= mulu(width, self.sharpness)
    }

    /// Whether a length that is square to the line of sight is a pixel long.
    #[inline]
    pub(super) fn shows_standing(&self, size: u16, distance: u16) -> bool {
        u32::from(distance) <= mulu(size, self.focal)
    }

    /// Whether moving a border on the plain by a fine length may move it half a pixel.
    pub(super) fn resolves(&self, error: u32, distance: u16) -> bool {
        let error = error.min(0xFFFF) as u16;
        mulu(error, self.sharpness) >= mulu(distance, distance) >> 5
            && mulu(error, self.focal) >= u32::from(distance.max(self.height)) << 5
    }

    /// Whether a circle may be wanted.
    #[inline]
    pub(super) fn wants(&self, way: Point, radius: u16) -> bool {
        self.beam.as_ref().is_none_or(|beam| beam.touches_circle(way, radius))
    }
}

/// Draws one record.
pub(super) struct Pen<'a> {
    pub(super) sight: &'a Sight,
    /// From the eye to the record's centre, in quarter steps.
    pub(super) way: Point,
    /// The centre on the map, in fine steps.
    centre: [i32; 2],
    /// How far any eye may be from the sight's while the drawing lasts, in fine steps.
    pub(super) leeway: u32,
    /// Where the next polygons lie.
    aim: Sectors,
    room: &'a mut [Pair],
    pub(super) strokes: Strokes,
}

/// What a pen has done.
#[derive(Clone, Copy)]
pub(super) struct Strokes {
    pub(super) sectors: Sectors,
    pub(super) pairs: u16,
    /// Entries for which there was no room.
    pub(super) shed: u16,
}

impl<'a> Pen<'a> {
    /// `allowance` is how far the tank may go before the record is drawn again.
    #[inline]
    pub(super) fn new(
        sight: &'a Sight,
        record: &Record,
        way: Point,
        allowance: u32,
        room: &'a mut [Pair],
    ) -> Self {
        Self {
            sight,
            way,
            centre: record.centre().map(|at| i32::from(at) << 8),
            leeway: if allowance == 0 { 0 } else { allowance + BETWEEN_SEATS },
            aim: Sectors::ALL,
            room,
            strokes: Strokes { sectors: Sectors::NONE, pairs: 0, shed: 0 },
        }
    }

    /// The leeway in quarter steps.
    #[inline]
    pub(super) fn slack(&self) -> u16 {
        (self.leeway >> TO_RANGE) as u16
    }

    /// From the eye to an offset, in quarter steps.
    #[inline]
    pub(super) fn way_to(&self, offset: Point) -> Point {
        [self.way[0] + (offset[0] >> OFFSET_TO_RANGE), self.way[1] + (offset[1] >> OFFSET_TO_RANGE)]
    }

    /// The place at a packed offset and a height.
    #[inline]
    pub(super) fn place(&self, offset: u32, z: i32) -> Place {
        let [x, y] = point(offset).map(|part| i32::from(part) << TO_OFFSET);
        Place { x: self.centre[0] + x, y: self.centre[1] + y, z }
    }

    /// From the eye to a place, in quarter steps.
    #[inline]
    pub(super) fn way_to_place(&self, at: Place) -> [i16; 3] {
        let way = at - self.sight.eye;
        [way.x, way.y, way.z].map(|part| (part >> TO_RANGE) as i16)
    }

    /// The square of the distance to a place, in quarter steps.
    pub(super) fn distance_squared(&self, at: Place) -> u32 {
        self.way_to_place(at).into_iter().map(|part| mul(part, part) as u32).sum()
    }

    pub(super) fn range_of(&self, at: Place) -> Range {
        Range(sqrt(self.distance_squared(at))).min(Range::FARTHEST)
    }

    #[inline(never)]
    pub(super) fn vertex(&self, at: Place) -> Pair {
        sheet::vertex(at, sheet::unit_for((at - self.sight.eye).extent() + self.leeway))
    }

    /// The vertex at a packed offset on the plain.
    #[inline(never)]
    pub(super) fn on_plain(&self, offset: u32) -> Pair {
        let at = self.place(offset, 0);
        sheet::vertex(at, sheet::unit_for((at - self.sight.eye).extent() + self.leeway))
    }

    /// Says that the next polygons lie within a circle.
    #[inline(never)]
    pub(super) fn aim(&mut self, way: Point, radius: u16) {
        if self.sight.beam.is_none() {
            let (distance, radius) = (length(way), radius + self.slack() + 2);
            self.aim = if radius >= distance {
                Sectors::ALL
            } else {
                let bearing = atan2(way[0].into(), way[1].into());
                Sectors::new(Bearings::of_circle(bearing, distance - (distance >> 6), radius))
            };
        }
    }

    /// Says that the next polygons lie within a ribbon's segment, and returns its haze.
    #[inline(never)]
    pub(super) fn aim_at_segment(&mut self, segment: &Pair) -> u8 {
        let Segment { middle, radius, .. } = Segment::new(segment);
        let way = [self.way[0] + middle[0], self.way[1] + middle[1]];
        self.aim(way, radius);
        haze(length(way))
    }

    /// Claims room for one entry.
    #[inline]
    pub(super) fn claim(&mut self, pairs: usize) -> Option<&mut [Pair]> {
        let start = usize::from(self.strokes.pairs);
        let Some(room) = self.room.get_mut(start..start + pairs) else {
            self.strokes.shed = self.strokes.shed.saturating_add(1);
            return None;
        };
        self.strokes.pairs += pairs as u16;
        self.strokes.sectors.0 |= self.aim.0;
        Some(room)
    }

    #[inline]
    pub(super) fn quadrilateral(&mut self, range: Range, shade: u8, [a, b, c, d]: [Pair; 4]) {
        let head = sheet::polygon_head(self.aim, Polygon { range, shade, vertices: 4 });
        if let Some([first, second, third, fourth, fifth]) = self.claim(5) {
            (*first, *second, *third, *fourth, *fifth) = (head, a, b, c, d);
        }
    }

    /// Starts a polygon, which is whatever is [added](Self::add) until it is [closed](Self::close).
    #[inline]
    pub(super) fn open(&self) -> Outline {
        Outline { end: usize::from(self.strokes.pairs) + 1 }
    }

    #[inline]
    pub(super) fn add(&mut self, outline: &mut Outline, vertex: Pair) {
        if let Some(room) = self.room.get_mut(outline.end) {
            *room = vertex;
        }
        outline.end += 1;
    }

    /// Keeps the polygon, unless it has under three vertices.
    #[inline(never)]
    pub(super) fn close(&mut self, outline: Outline, range: Range, shade: u8) {
        let pairs = outline.end - usize::from(self.strokes.pairs);
        let polygon = Polygon { range, shade, vertices: pairs as u8 - 1 };
        let head = sheet::polygon_head(self.aim, polygon);
        if pairs > 3
            && let Some([first, ..]) = self.claim(pairs)
        {
            *first = head;
        }
    }
}

/// A polygon that is being drawn.
pub(super) struct Outline {
    end: usize,
}
