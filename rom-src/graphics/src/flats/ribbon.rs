//! Roads, streams, rivers and trenches: a quadrilateral for each segment.
//!
//! Where a channel's banks show, its opening is painted as bank. Its floor is painted later, at its
//! true depth and only in the [`FLOOR_PLANE`], so it shows through the opening and nowhere else.

use simnet83_abi::lists::shade::FLOOR_PLANE;
use simnet83_abi::lists::{MapPolygon, Range};
use simnet83_abi::terrain::GroundType;
use simnet83_abi::units::Fine;
use simnet83_fixed::{divu, mulu};

use super::pen::{Pen, Sight};
use super::plane::{Point, cross, length};
use super::record::{Record, Ribbon, Segment, above};
use crate::lengths::{TO_RANGE, haze};
use crate::list::Pair;

/// Segments are chosen this many at a time, as the bits of a word.
const BATCH: usize = u16::BITS as usize;

/// After every opening, as water may be seen through the next square's.
const WATER: Range = Range(Range::FARTHEST.0 + 1);

/// Draws the segments that are a pixel thick.
#[inline(always)]
pub(super) fn draw(pen: &mut Pen, record: &Record, gap: u16) {
    let Ribbon { profile, mut segments, .. } = Ribbon::new(record.body);
    let (sight, width) = (pen.sight, profile.width);
    let (mut seen_width, mut depth, mut farthest) = (width, record.depth(), sight.plain.farthest);
    if profile.drop > 0 {
        [seen_width, depth, farthest] =
            [width, depth, farthest].map(|length| sunken(length, sight.height, profile.drop));
    }
    let (way, margin) = (pen.way, (width + pen.slack()) / 2);
    let widest = u32::from(sight.widest_aside(seen_width, gap)) + u32::from(margin) + 1;
    let mut gauge =
        Gauge { least_aside: u32::MAX, sight, way, width: seen_width, depth, farthest, margin };
    let mut first = 0;
    while !segments.is_empty() {
        let batch;
        (batch, segments) = segments.split_at(segments.len().min(BATCH));
        let chosen = gauge.choose(batch, widest << Segment::DIRECTION_BITS);
        if chosen != 0 {
            draw_chosen(pen, record, first, chosen);
        }
        first += BATCH;
    }
    // A quarter more allows for the sharper sight, and for coming a sixteenth nearer.
    let spare = (gauge.least_aside >> Segment::DIRECTION_BITS).saturating_sub(widest + widest / 4);
    pen.idle = spare.min((gap / 16).into()) as u16;
}

/// A length, times the ratio of an eye's heights above a floor and above the plain. A floor is that
/// much farther away than the part of the plain that it is seen through.
#[inline(never)]
fn sunken(length: u16, height: u16, drop: u16) -> u16 {
    divu(mulu(length, height + (drop >> TO_RANGE) + 1), height).quotient
}

/// Draws a segment for each bit that is set, of which the lowest stands for the `first`.
#[inline(never)]
fn draw_chosen(pen: &mut Pen, record: &Record, first: usize, mut chosen: u16) {
    let (Ribbon { profile, sections, segments, floors }, sight) =
        (Ribbon::new(record.body), pen.sight);
    let (mut wall_reach, mut floor_reach) = (0, 0);
    if profile.drop > 0 {
        let standing = sight.reach_standing((profile.drop >> TO_RANGE) + 1);
        wall_reach =
            sight.reach.shapes.shorten(standing.max(sight.reach_lying(profile.bank.into())));
        // The driver's eye may be only half as high as the sight's.
        floor_reach = sunken(wall_reach, sight.height.div_ceil(2), profile.drop);
    }
    let mut index = first;
    while chosen != 0 {
        while chosen & 1 == 0 {
            (chosen, index) = (chosen >> 1, index + 1);
        }
        let (Segment { middle, direction, radius }, &[start, end, ..]) =
            (Segment::new(&segments[index]), &sections[index..])
        else {
            return;
        };
        let way = [pen.way[0] + middle[0], pen.way[1] + middle[1]];
        let (distance, mut shade) = (length(way), record.shade());
        let near = distance.saturating_sub(radius);
        if near < wall_reach {
            shade -= FLOOR_PLANE;
        }
        let half =
            |part: i16| (mulu(part.unsigned_abs() + 2, radius) >> Segment::DIRECTION_BITS) as u16;
        pen.aim_at_box(way, || direction.map(|part| half(part) + profile.width / 2));
        let corners = [start[0], end[0], end[1], start[1]].map(|corner| pen.on_grid(corner));
        pen.quadrilateral(record.layer(), shade + haze(distance), corners);
        if near.saturating_sub(2 * radius) < floor_reach
            && let [start, end, ..] = floors[index..]
        {
            let [_, sunk] = MapPolygon::vertex([0, 0, -i32::from(profile.drop)].map(Fine));
            let corners =
                [start[0], end[0], end[1], start[1]].map(|corner| [pen.on_grid(corner)[0], sunk]);
            let is_wet = record.ground() == GroundType::Water;
            pen.quadrilateral(
                if is_wet { WATER } else { above(record.layer()) },
                MapPolygon::FLOOR,
                corners,
            );
        }
        (chosen, index) = (chosen >> 1, index + 1);
    }
}

/// What tells whether a ribbon's segments are a pixel thick.
struct Gauge<'a> {
    sight: &'a Sight,
    /// From the eye to the record's centre.
    way: Point,
    width: u16,
    depth: u16,
    farthest: u16,
    /// How much nearer to the eye an edge may pass than the middle does now.
    margin: u16,
    /// How near any segment's line passes, with the direction's bits.
    least_aside: u32,
}

impl Gauge<'_> {
    /// A bit for each segment that shows. Most are turned away by one product, as their lines pass
    /// farther aside than the `widest` at which even the nearest would show.
    #[inline(never)]
    fn choose(&mut self, segments: &[Pair], widest: u32) -> u16 {
        let ([east, north], mut chosen, mut least) = (self.way, 0, self.least_aside);
        for pair in segments.iter().rev() {
            let Segment { middle, direction, radius } = Segment::new(pair);
            let way = [east + middle[0], north + middle[1]];
            let aside = cross(direction, way).unsigned_abs();
            (chosen, least) = (chosen << 1, least.min(aside));
            if aside <= widest
                && self.sight.wants(way, radius)
                && self.shows(way, radius, (aside >> Segment::DIRECTION_BITS) as u16)
            {
                chosen |= 1;
            }
        }
        self.least_aside = least;
        chosen
    }

    #[inline(always)]
    fn shows(&self, way: Point, radius: u16, aside: u16) -> bool {
        let (sight, distance) = (self.sight, length(way));
        let near = distance.saturating_sub(radius).max(aside.saturating_sub(self.width / 2));
        sight.shows_lying(self.width, near, aside.saturating_sub(self.margin).max(sight.height))
            && sight.shows_lying(self.depth, near, near)
            && near - (near >> 6) < self.farthest
            && distance + (distance >> 4) + radius >= sight.plain.nearest
    }
}
