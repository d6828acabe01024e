//! What every kind of feature is drawn with: the tests of what shows, and the way onto the sheet.

use simnet83_abi::lists::{MapPolygon, Range};
use simnet83_abi::units::Fine;
use simnet83_fixed::{divu, mul, mulu, sqrt};

use super::beam::{Band, Beam};
use super::omitted::Reach;
use super::plane::Point;
use super::record::{Record, TO_OFFSET, join, point};
use super::sectors::Sectors;
use crate::lengths::{Place, TO_RANGE, metres};
use crate::list::Pair;
use crate::views::Eye;

/// Nothing is drawn whose centre is farther east or north than this, in quarter steps: 10.7 km.
const HORIZON: u32 = 28_000;
/// No two eyes of a tank are farther apart.
const BETWEEN_SEATS: u32 = metres(1) as u32;
/// The second word of a vertex at a grid point of the plain.
const ON_PLAIN: u32 = MapPolygon::vertex([Fine(0); 3])[1];
/// Makes both halves of an offset positive, so that they can be shifted and added as one.
const OFFSET_BIAS: u32 = 0x8000_8000;

/// An eye, and how sharply it sees the plain. Lengths are in quarter steps.
pub(super) struct Sight {
    pub(super) eye: Place,
    /// The same on the map, in quarter steps.
    on_map: [i32; 2],
    pub(super) focal: u16,
    pub(super) height: u16,
    /// The focal length times the height, over 256. Level ground that is `w` deep and `d` away is
    /// 256 `w` / `d`² times this many pixels thick.
    pub(super) sharpness: u16,
    /// The only part of the map that is wanted, if this is for one view.
    pub(super) beam: Option<Beam>,
    pub(super) reach: Reach,
    laxity: u16,
    pub(super) plain: Band,
}

impl Sight {
    /// It sees as from `rise` fine steps higher, so as to stay good for a while.
    pub(super) fn new(eye: &Eye, rise: i32, beam: Option<Beam>) -> Self {
        let height = ((eye.place.z + rise) >> TO_RANGE).clamp(0, 3000) as u16 + 1;
        let focal = eye.lens.focal;
        let sharpness = (mulu(focal, height) >> 8) as u16 + 1;
        let (reach, on_map) =
            (Reach::new(&eye.detail), [eye.place.x, eye.place.y].map(|at| at >> TO_RANGE));
        let mut plain = beam.as_ref().map_or(Band::ALL, |beam| beam.band(height));
        plain.farthest = plain.farthest.min(reach.ground);
        let laxity = reach.laxity();
        Self { eye: eye.place, on_map, focal, height, sharpness, beam, reach, laxity, plain }
    }

    /// The way to a record's centre, unless it is over the horizon.
    #[inline]
    pub(super) fn way_to(&self, record: &Record) -> Option<Point> {
        let [x, y] = record.centre();
        let (east, north) = (4 * i32::from(x) - self.on_map[0], 4 * i32::from(y) - self.on_map[1]);
        let is_near = |way: i32| (way as u32).wrapping_add(HORIZON) <= 2 * HORIZON;
        (is_near(east) && is_near(north)).then_some([east as i16, north as i16])
    }

    /// What lies on the plain, at least this far away, must be deeper than this to show.
    #[inline]
    pub(super) fn least_depth(&self, distance: u16) -> u16 {
        if distance >= self.plain.farthest {
            return u16::MAX;
        }
        divu(mulu(distance, distance) >> 8, self.sharpness).quotient.saturating_sub(1)
    }

    /// How far aside of the eye a strip may pass and be a pixel thick, at least this far away.
    #[inline]
    pub(super) fn widest_aside(&self, width: u16, distance: u16) -> u16 {
        match mulu(width, self.sharpness) {
            area @ ..0xFF_FFFF => divu((area + 1) << 8, distance | 1).quotient,
            _ => u16::MAX,
        }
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
        let error = error.min(0xFFFF) as u16 >> self.laxity;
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
    /// The centre on the grid, packed.
    centre: u32,
    /// How far any eye may be from the sight's while the drawing lasts, in fine steps.
    pub(super) leeway: u32,
    /// Where the next polygons lie.
    aim: Sectors,
    room: &'a mut [Pair],
    /// None of a ribbon shows until the eye has moved this far, even to a sight an eighth sharper.
    pub(super) idle: u16,
    pub(super) strokes: Strokes,
}

/// What a pen has done.
#[derive(Clone, Copy)]
#[repr(C)]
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
            centre: join(record.centre()[0], record.centre()[1]),
            leeway: if allowance == 0 { 0 } else { allowance + BETWEEN_SEATS },
            aim: Sectors::ALL,
            room,
            idle: 0,
            strokes: Strokes { sectors: Sectors::NONE, pairs: 0, shed: 0 },
        }
    }

    /// The leeway in quarter steps.
    #[inline]
    pub(super) fn slack(&self) -> u16 {
        (self.leeway >> TO_RANGE) as u16
    }

    /// The place at a packed offset and a height.
    #[inline]
    pub(super) fn place(&self, offset: u32, z: i32) -> Place {
        let [x, y] = point(offset).map(|part| i32::from(part) << TO_OFFSET);
        let [east, north] = point(self.centre).map(|at| i32::from(at as u16) << 8);
        Place { x: east + x, y: north + y, z }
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

    #[inline]
    pub(super) fn vertex(&self, at: Place) -> Pair {
        MapPolygon::vertex(at.fine())
    }

    /// The vertex at a packed offset on the plain.
    #[inline]
    pub(super) fn on_plain(&self, offset: u32) -> Pair {
        const FRACTIONS: u32 = 0x000F_000F;
        let [east, north] = point(offset & FRACTIONS);
        [
            self.on_grid(offset & !FRACTIONS)[0],
            ON_PLAIN | u32::from((east << 12 | north << 4) as u16),
        ]
    }

    /// The same, if it is a whole number of grid steps.
    #[inline(always)]
    pub(super) fn on_grid(&self, offset: u32) -> Pair {
        let least = self.centre.wrapping_sub(OFFSET_BIAS >> 4);
        [least.wrapping_add((offset ^ OFFSET_BIAS) >> 4), ON_PLAIN]
    }

    /// Says that the next polygons lie within a circle.
    #[inline(always)]
    pub(super) fn aim(&mut self, way: Point, radius: u16) {
        self.aim_at_box(way, || [radius; 2]);
    }

    /// The same for a box, given the way from its centre to its north-east corner.
    #[inline(always)]
    pub(super) fn aim_at_box(&mut self, way: Point, half: impl FnOnce() -> [u16; 2]) {
        if self.sight.beam.is_none() {
            let [east, north] = half().map(|half| half + self.slack() + 2);
            self.aim = Sectors::of_box(way[0], way[1], east, north);
        }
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

    /// `colour` is a shade, or [`MapPolygon::FLOOR`].
    #[inline]
    pub(super) fn quadrilateral(
        &mut self,
        range: Range,
        colour: impl Into<u16>,
        [a, b, c, d]: [Pair; 4],
    ) {
        let (label, head) =
            (self.label(4), MapPolygon { range, colour: colour.into(), vertices: 4 });
        if let Some([first, second, third, fourth, fifth, sixth]) = self.claim(6) {
            (*first, *second, *third, *fourth, *fifth, *sixth) = (label, head.words(), a, b, c, d);
        }
    }

    /// What comes before a polygon's record on the sheet.
    #[inline]
    fn label(&self, vertices: u16) -> Pair {
        [self.aim.0, vertices.into()]
    }

    /// Starts a polygon, which is whatever is [added](Self::add) until it is [closed](Self::close).
    #[inline]
    pub(super) fn open(&self) -> Outline {
        Outline { end: usize::from(self.strokes.pairs) + 2 }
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
        let vertices = pairs as u16 - 2;
        let (label, head) =
            (self.label(vertices), MapPolygon { range, colour: shade.into(), vertices });
        if vertices >= 3
            && let Some([first, second, ..]) = self.claim(pairs)
        {
            (*first, *second) = (label, head.words());
        }
    }
}

/// A polygon that is being drawn.
pub(super) struct Outline {
    end: usize,
}
