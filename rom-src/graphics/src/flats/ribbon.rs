//! Roads and streams, and the openings of rivers and trenches: a quadrilateral for each segment.

use simnet83_abi::lists::shade::DIRT_BY_DIRT;

use super::pen::Pen;
use super::plane::{cross, length};
use super::record::{Record, Ribbon, Segment};
use crate::lengths::TO_RANGE;
use crate::list::Pair;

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
#[inline(never)]
pub(super) fn draw(pen: &mut Pen, record: &Record, gap: u16) -> Walls {
    let ribbon = Ribbon::new(record.body);
    let (profile, sight) = (&ribbon.profile, pen.sight);
    let reach = sight.reach_lying(record.depth()).min(sight.reach_standing(profile.width));
    let reach = reach.min(sight.reach.ground);
    let gauge = Gauge { width: profile.width, reach };
    let drop = (profile.drop >> TO_RANGE) + 1;
    let wall_reach = match profile.drop {
        0 => 0,
        _ => sight.reach_standing(drop).max(sight.reach_lying(profile.bank.into())),
    };
    let wall_reach = sight.reach.shapes.shorten(wall_reach);
    let large_reach = sight.reach_standing(drop) / Walls::LARGE + pen.slack();
    let mut walls = Walls::NONE;
    if gap >= reach {
        return walls;
    }
    let mut last = None;
    for (pair, index) in ribbon.segments.iter().zip(0..u8::MAX) {
        let Some(near) = gauge.distance(pen, pair) else {
            last = None;
            continue;
        };
        let mut shade = record.shade();
        if near < wall_reach {
            shade = DIRT_BY_DIRT;
            walls.showing.extend_to(index);
            if near < large_reach {
                walls.large.extend_to(index);
            }
        }
        let section = |index: usize| ribbon.sections[index].map(|edge| pen.on_plain(edge));
        let start = last.unwrap_or_else(|| section(index.into()));
        let end = section(usize::from(index) + 1);
        last = Some(end);
        let shade = shade + pen.aim_at_segment(pair);
        pen.quadrilateral(record.layer(), shade, [start[0], end[0], end[1], start[1]]);
    }
    walls
}

/// What tells whether a ribbon's segments are a pixel thick.
struct Gauge {
    width: u16,
    /// None is from farther than this, even end on.
    reach: u16,
}

impl Gauge {
    /// The distance to a segment's nearest part, if it shows.
    #[inline(never)]
    fn distance(&self, pen: &Pen, pair: &Pair) -> Option<u16> {
        let Segment { middle, direction, radius } = Segment::new(pair);
        let way = [pen.way[0] + middle[0], pen.way[1] + middle[1]];
        let near = length(way).saturating_sub(radius);
        if near >= self.reach || !pen.sight.wants(way, radius) {
            return None;
        }
        let aside = (cross(direction, way).unsigned_abs() >> Segment::DIRECTION_BITS) as u16;
        let aside = aside.saturating_sub(self.width / 2);
        let (near, least_aside) = (near.max(aside), aside.saturating_sub(pen.slack() / 2));
        pen.sight.shows_lying(self.width, near, least_aside.max(pen.sight.height)).then_some(near)
    }
}
