//! Roads and streams, and the openings of rivers and trenches: a quadrilateral for each segment.

use simnet83_abi::lists::shade::DIRT_BY_DIRT;
use simnet83_fixed::mulu;

use super::drawings::Manner;
use super::pen::{Pen, Sight};
use super::plane::{Point, cross, length};
use super::record::{Record, Ribbon, Segment};
use crate::lengths::{TO_RANGE, haze};
use crate::list::Pair;

/// Segments are chosen this many at a time, as the bits of a word.
const BATCH: usize = u16::BITS as usize;

/// The segments `first..end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stretch {
    pub(super) first: u8,
    pub(super) end: u8,
}

impl Stretch {
    pub(super) const NONE: Self = Self { first: 0, end: 0 };

    fn extend_to(&mut self, segment: u8) {
        *self = Self {
            first: if *self == Self::NONE { segment } else { self.first },
            end: segment + 1,
        };
    }

    pub(super) fn contains(self, segment: usize) -> bool {
        (self.first.into()..self.end.into()).contains(&segment)
    }
}

/// The segments of a channel whose walls show, and those of them whose walls are large. They are
/// all wall, until their floor is drawn on top. Any others are all floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Walls {
    pub(super) showing: Stretch,
    pub(super) large: Stretch,
}

impl Walls {
    pub(super) const NONE: Self = Self { showing: Stretch::NONE, large: Stretch::NONE };
    /// In pixels.
    const LARGE: u16 = 6;
}

/// Draws the segments that are a pixel thick.
#[inline(always)]
pub(super) fn draw(pen: &mut Pen, record: &Record, gap: u16) -> Manner {
    let Ribbon { profile, mut segments, .. } = Ribbon::new(record.body);
    let (sight, width) = (pen.sight, profile.width);
    let margin = (width + pen.slack()) / 2;
    let widest = u32::from(sight.widest_aside(width, gap)) + u32::from(margin) + 1;
    let mut gauge =
        Gauge { least_aside: u32::MAX, sight, way: pen.way, width, depth: record.depth(), margin };
    let (mut walls, mut first) = (Walls::NONE, 0);
    while !segments.is_empty() {
        let batch;
        (batch, segments) = segments.split_at(segments.len().min(BATCH));
        let chosen = gauge.choose(batch, widest << Segment::DIRECTION_BITS);
        if chosen != 0 {
            draw_chosen(pen, record, first, chosen, &mut walls);
        }
        first += BATCH;
    }
    // A quarter more allows for the sharper sight, and for coming a sixteenth nearer.
    let spare = (gauge.least_aside >> Segment::DIRECTION_BITS).saturating_sub(widest + widest / 4);
    pen.idle = spare.min((gap / 16).into()) as u16;
    if walls.showing.end == 0 { Manner::Polygons } else { Manner::Walled(walls) }
}

/// Draws a segment for each bit that is set, of which the lowest stands for the `first`.
#[inline(never)]
fn draw_chosen(pen: &mut Pen, record: &Record, first: usize, mut chosen: u16, walls: &mut Walls) {
    let (Ribbon { profile, sections, segments, .. }, sight) = (Ribbon::new(record.body), pen.sight);
    let (mut wall_reach, mut large_reach) = (0, 0);
    if profile.drop > 0 {
        let standing = sight.reach_standing((profile.drop >> TO_RANGE) + 1);
        wall_reach =
            sight.reach.shapes.shorten(standing.max(sight.reach_lying(profile.bank.into())));
        large_reach = standing / Walls::LARGE + pen.slack();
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
            shade = DIRT_BY_DIRT;
            walls.showing.extend_to(index as u8);
            if near < large_reach {
                walls.large.extend_to(index as u8);
            }
        }
        let half =
            |part: i16| (mulu(part.unsigned_abs() + 2, radius) >> Segment::DIRECTION_BITS) as u16;
        pen.aim_at_box(way, || direction.map(|part| half(part) + profile.width / 2));
        let corners = [start[0], end[0], end[1], start[1]].map(|corner| pen.on_grid(corner));
        pen.quadrilateral(record.layer(), shade + haze(distance), corners);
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
            && near - (near >> 6) < sight.plain.farthest
            && distance + (distance >> 4) + radius >= sight.plain.nearest
    }
}
