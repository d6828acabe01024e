//! The form in which these features are kept: a head, and a body that depends on the kind.
//!
//! | Kind | Body |
//! |---|---|
//! | Ribbon, channel | a [`Ribbon`] |
//! | Area | its roughness; then for each convex piece a count, and corners with the bulge that follows |
//! | Hillside | its hill's key; its hill's last known index, and whether it is convex; corners with heights |
//! | Fence | its height; posts with heights |
//! | Cloud | its altitude and height |
//!
//! Places in a body are *offsets* from the head's centre, in sixteenths of a grid step. Heights are
//! fine. Other lengths are in the quarter steps of a [`Range`].

use simnet83_abi::lists::Range;
use simnet83_abi::terrain::GroundType;

use super::plane::{Point, length};
use super::rest::Mark;
use crate::lengths::Odometer;
use crate::list::Pair;

/// The shift from a fine length to an offset.
pub(super) const TO_OFFSET: u16 = 4;
/// The shift from an offset to quarter steps.
pub(super) const OFFSET_TO_RANGE: u16 = 2;

pub(super) const HEAD_PAIRS: usize = 3;
/// The kind shares a byte with the ground type.
const KIND_BITS: u32 = 3;
/// The gunsight shares a cloud's drawing, so a cloud has one however small it is.
pub(super) const CLOUD_HEIGHT: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A road or stream.
    Ribbon,
    /// A river or trench.
    Channel,
    /// A pond or field.
    Area,
    /// A spherical patch.
    Hillside,
    Fence,
    Cloud,
}

impl Kind {
    #[inline]
    pub(super) fn is_on_plain(self) -> bool {
        matches!(self, Self::Ribbon | Self::Channel | Self::Area)
    }
}

#[inline]
pub(super) fn join(high: u16, low: u16) -> u32 {
    simnet83_fixed::pack(high as i16, low as i16)
}

#[inline]
pub(super) const fn high(word: u32) -> u16 {
    (word >> 16) as u16
}

#[inline]
pub(super) fn pack(point: Point) -> u32 {
    join(point[0] as u16, point[1] as u16)
}

#[inline]
pub(super) const fn point(word: u32) -> Point {
    [high(word) as i16, word as i16]
}

/// What a head holds, but for the record's length, when it is next due, and its [`Mark`].
#[derive(Clone, Copy)]
pub(super) struct Head {
    pub(super) kind: Kind,
    /// On the grid.
    pub(super) centre: [u16; 2],
    /// From the centre to the sides of a box that holds it.
    pub(super) half: Point,
    /// The longest level line within it.
    pub(super) depth: u16,
    /// How much it rises. This is zero for the kinds that lie on the plain, and for no other.
    pub(super) height: u16,
    pub(super) shade: u8,
    pub(super) ground: GroundType,
    pub(super) layer: Range,
}

impl Head {
    pub(super) fn pairs(&self, body: u16) -> [Pair; HEAD_PAIRS] {
        let look =
            u16::from_be_bytes([self.kind as u8 | (self.ground as u8) << KIND_BITS, self.shade]);
        [
            [join(self.centre[0], self.centre[1]), pack(self.half)],
            [0, join(body, look)],
            [join(self.depth, self.height), join(self.layer.0, 0)],
        ]
    }
}

/// A record where it lies. See [`Head`] for its fields.
pub(super) struct Record<'a> {
    head: &'a mut [Pair; HEAD_PAIRS],
    pub(super) body: &'a mut [Pair],
}

/// The records of a square.
#[inline]
pub(super) fn records(mut rest: &mut [Pair]) -> impl Iterator<Item = Record<'_>> {
    core::iter::from_fn(move || {
        let (head, after) = core::mem::take(&mut rest).split_first_chunk_mut::<HEAD_PAIRS>()?;
        let (body, after) = after.split_at_mut_checked(high(head[1][1]).into())?;
        rest = after;
        Some(Record { head, body })
    })
}

impl Record<'_> {
    /// A copy to lend out, so that this one can stay in registers.
    #[inline(always)]
    pub(super) fn reborrow(&mut self) -> Record<'_> {
        Record { head: self.head, body: self.body }
    }

    pub(super) fn kind(&self) -> Kind {
        match (self.head[1][1] >> 8) as u8 % (1 << KIND_BITS) {
            0 => Kind::Ribbon,
            1 => Kind::Channel,
            2 => Kind::Area,
            3 => Kind::Hillside,
            4 => Kind::Fence,
            _ => Kind::Cloud,
        }
    }

    pub(super) fn centre(&self) -> [u16; 2] {
        point(self.head[0][0]).map(|at| at as u16)
    }

    pub(super) fn half(&self) -> Point {
        point(self.head[0][1])
    }

    /// The distance to its box, given the way to its centre.
    #[inline]
    pub(super) fn gap(&self, way: Point) -> u16 {
        let half = self.half();
        length([(way[0].abs() - half[0]).max(0), (way[1].abs() - half[1]).max(0)])
    }

    /// Whether it is a fence or a spherical patch.
    #[inline]
    pub(super) fn is_raised(&self) -> bool {
        (1..CLOUD_HEIGHT).contains(&self.height())
    }

    pub(super) fn due(&self) -> Odometer {
        Odometer(self.head[1][0])
    }

    pub(super) fn set_due(&mut self, due: Odometer) {
        self.head[1][0] = due.0;
    }

    pub(super) fn shade(&self) -> u8 {
        self.head[1][1] as u8
    }

    pub(super) fn depth(&self) -> u16 {
        high(self.head[2][0])
    }

    pub(super) fn height(&self) -> u16 {
        self.head[2][0] as u16
    }

    pub(super) fn layer(&self) -> Range {
        Range(high(self.head[2][1]))
    }

    pub(super) fn ground(&self) -> GroundType {
        GroundType::from_word(self.head[1][1] as u16 >> (8 + KIND_BITS)).unwrap_or_default()
    }

    #[inline]
    pub(super) fn is_resting(&self, now: Mark) -> bool {
        now < Mark(self.head[2][1] as u16)
    }

    pub(super) fn rest_until(&mut self, Mark(mark): Mark) {
        self.head[2][1] = join(self.layer().0, mark);
    }
}

/// The layer that is painted next after another. The last few share a bucket.
pub(super) fn above(layer: Range) -> Range {
    let step = if layer > Range::layer(14) { 1 << Range::BUCKET_BITS } else { 1 };
    Range((layer.0 - step).max(Range::FARTHEST.0 + 1))
}

/// The body of a ribbon or channel, which holds these fields in turn.
pub(super) struct Ribbon<'a> {
    pub(super) profile: Profile,
    /// The left and right edges at each end of a segment.
    pub(super) sections: &'a [Pair],
    pub(super) segments: &'a [Pair],
    /// The same as the sections for a channel's *floor*: its water, or else its bottom.
    pub(super) floors: &'a [Pair],
}

#[derive(Clone, Copy)]
pub(super) struct Profile {
    pub(super) segments: u8,
    /// The widest section.
    pub(super) width: u16,
    /// From the plain down to the floor, in fine steps.
    pub(super) drop: u16,
    /// The widest wall, from above.
    pub(super) bank: u8,
    pub(super) wall: GroundType,
}

impl Profile {
    pub(super) fn pair(&self) -> Pair {
        let bytes = [self.bank, self.wall as u8, 0, self.segments];
        [join(self.width, self.drop), u32::from_be_bytes(bytes)]
    }
}

impl<'a> Ribbon<'a> {
    #[inline]
    pub(super) fn new(body: &'a [Pair]) -> Self {
        let [sizes, bytes] = body[0];
        let [bank, wall, _, count] = bytes.to_be_bytes();
        let profile = Profile {
            segments: count,
            width: high(sizes),
            drop: sizes as u16,
            bank,
            wall: GroundType::from_word(wall.into()).unwrap_or_default(),
        };
        let (sections, rest) = body[1..].split_at(usize::from(count) + 1);
        let (segments, floors) = rest.split_at(count.into());
        Self { profile, sections, segments, floors }
    }
}

/// What is enough to tell whether one segment of a ribbon shows.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    /// From the record's centre, in quarter steps.
    pub(super) middle: Point,
    /// The way that it runs, about 128 long.
    pub(super) direction: Point,
    pub(super) radius: u16,
}

impl Segment {
    pub(super) const DIRECTION_BITS: u16 = 7;

    pub(super) fn pair(&self) -> Pair {
        let direction = self.direction.map(|part| part.clamp(-127, 127) as u8);
        [pack(self.middle), join(u16::from_be_bytes(direction), self.radius)]
    }

    #[inline]
    pub(super) fn new(pair: &Pair) -> Self {
        let [east, north, ..] = pair[1].to_be_bytes();
        let direction = [(east as i8).into(), (north as i8).into()];
        Self { middle: point(pair[0]), direction, radius: pair[1] as u16 }
    }
}

/// The corners of each convex piece of an area, given its body.
pub(super) fn pieces(body: &[Pair]) -> impl Iterator<Item = &[Pair]> {
    let mut rest = &body[1..];
    core::iter::from_fn(move || {
        let (count, after) = rest.split_first()?;
        let (corners, after) = after.split_at_checked(count[0] as usize)?;
        rest = after;
        Some(corners)
    })
}
