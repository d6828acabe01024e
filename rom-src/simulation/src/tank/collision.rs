//! What a hull runs into. Seen from above, every body is a line with a thickness.
//!
//! A move is refused if it ends in contact and makes that contact deeper. So nothing is ever
//! entered, and a tank that begins inside something can drive out of it.

use simnet83_abi::battle::Thing;
use simnet83_abi::catalogue::{Catalogue, Vehicle};
use simnet83_abi::station_data::Pose;
use simnet83_abi::surroundings::Surroundings;
use simnet83_abi::units::Fine;
use simnet83_fixed::{divu, hypot, mul, scale, sin_cos};

use crate::lengths::from_centimetres;
use crate::others::Others;

/// From the surroundings' centre, in their unit.
type Point = [i16; 2];
type Line = [Point; 2];

/// No two vehicles touch whose middles are this far apart, in fine steps: 12 m.
const APART: u32 = 2048;

/// No tank drives so deep into what stands still, so it must have begun there.
const INSIDE: i16 = 3;

/// A hull from above.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    half_line: i16,
    radius: i16,
}

/// What comes of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passage {
    Free,
    Slowed,
    Blocked(Thing),
    /// The graphics 68000 has yet to say what is there.
    Unknown,
}

/// Everything that may be in a hull's way.
pub(super) struct Obstacles<'a> {
    pub(super) surroundings: &'a Surroundings,
    pub(super) others: &'a Others,
    pub(super) catalogue: &'a Catalogue,
    /// The steepest bank that can be crossed, in per cent.
    pub(super) steepest: u8,
}

impl Footprint {
    pub(super) fn of(make: &Vehicle) -> Self {
        let half =
            |centimetres| (from_centimetres(centimetres) >> (Surroundings::SHIFT + 1)) as i16;
        Self { half_line: half(make.length - make.width), radius: half(make.width) }
    }

    fn line(self, pose: &Pose, [x, y]: [Fine; 2]) -> Line {
        let [x, y] =
            [pose.x.0 - x.0, pose.y.0 - y.0].map(|part| (part >> Surroundings::SHIFT) as i16);
        let (east, north) = sin_cos(pose.heading);
        let (east, north) = (scale(self.half_line, east), scale(self.half_line, north));
        [[x - east, y - north], [x + east, y + north]]
    }
}

impl Obstacles<'_> {
    #[inline(never)]
    pub(super) fn judge(&self, hull: Footprint, from: &Pose, to: &Pose) -> Passage {
        let &Surroundings { serial, centre, reach, .. } = self.surroundings;
        let strayed = to.x.0.abs_diff(centre[0].0).max(to.y.0.abs_diff(centre[1].0));
        let span = hull.half_line + hull.radius + 2;
        if (strayed >> Surroundings::SHIFT) + span as u32 > reach.into() {
            // A list with no reach means that there is too much here to list.
            return if serial != 0 && reach == 0 {
                Passage::Blocked(Thing::Tree)
            } else {
                Passage::Unknown
            };
        }
        let after = hull.line(to, centre);
        let overlap = |line: &Line, other: &Line, radius: i16| {
            (hull.radius + radius).saturating_sub_unsigned(gap(line, other)).max(0)
        };
        let deepens = |other: &Line, radius: i16, from_at_most: i16| {
            let depth = overlap(&after, other, radius);
            depth > 0 && overlap(&hull.line(from, centre), other, radius) < depth.min(from_at_most)
        };

        let middle = [0, 1].map(|axis| (after[0][axis] + after[1][axis]) >> 1);
        let mut passage = Passage::Free;
        for obstacle in self.surroundings.obstacles() {
            let (ends, radius) = (&obstacle.ends, obstacle.radius as i16);
            let is_clear = |axis: usize| {
                let (first, second, margin) = (ends[0][axis], ends[1][axis], span + radius);
                first.min(second) > middle[axis] + margin
                    || first.max(second) < middle[axis] - margin
            };
            match obstacle.thing {
                _ if is_clear(0) || is_clear(1) => {}
                Thing::Bank if obstacle.slope <= self.steepest => {}
                Thing::Bush if overlap(&after, ends, radius) > 0 => passage = Passage::Slowed,
                Thing::Bush => {}
                thing if deepens(ends, radius, INSIDE) => return Passage::Blocked(thing),
                _ => {}
            }
        }
        for other in self.others.vehicles() {
            if other.pose.x.0.abs_diff(to.x.0) < APART && other.pose.y.0.abs_diff(to.y.0) < APART {
                let body = Footprint::of(self.catalogue.vehicle(other.kind));
                if deepens(&body.line(&other.pose, centre), body.radius, i16::MAX) {
                    return Passage::Blocked(Thing::Vehicle);
                }
            }
        }
        passage
    }
}

/// The least distance between two lines that do not cross.
#[inline(never)]
fn gap(line: &Line, other: &Line) -> u16 {
    let to_first = distance(other[0], line);
    if other[0] == other[1] {
        return to_first;
    }
    to_first
        .min(distance(other[1], line))
        .min(distance(line[0], other))
        .min(distance(line[1], other))
}

#[inline(never)]
fn distance([x, y]: Point, &[start, end]: &Line) -> u16 {
    let [along_x, along_y] = [end[0] - start[0], end[1] - start[1]];
    let [off_x, off_y] = [x - start[0], y - start[1]];
    let dot = mul(off_x, along_x) + mul(off_y, along_y);
    if dot <= 0 {
        hypot(off_x, off_y)
    } else if dot >= mul(along_x, along_x) + mul(along_y, along_y) {
        hypot(x - end[0], y - end[1])
    } else {
        let cross = mul(off_x, along_y) - mul(off_y, along_x);
        divu(cross.unsigned_abs(), hypot(along_x, along_y)).quotient
    }
}
