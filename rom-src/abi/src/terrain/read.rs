//! Reads a feature list in place. No bytes make it panic.

use core::fmt;
use core::marker::PhantomData;

use super::{
    BorderSection, Compound, CompoundProfile, Feature, Fence, FenceColour, Flat, GroundType, Hill,
    MAX_SEGMENTS, Segmented, Simple, SimpleKind, SphericalPatch, Xy, Xyz, feature_type,
};
use crate::units::{Grid, Height};

/// Why bytes are not a feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    /// The list ends inside a record.
    Truncated,
    /// No template has this feature type.
    FeatureType(u16),
    /// No ground type or fence colour has this number.
    Surface(u16),
    /// A count of segments is zero, or above [`MAX_SEGMENTS`].
    SegmentCount(u16),
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Truncated => f.write_str("the list ends inside a feature"),
            Self::FeatureType(word) => write!(f, "unknown feature type {word}"),
            Self::Surface(word) => write!(f, "unknown ground type or colour {word}"),
            Self::SegmentCount(n) => write!(f, "{n} segments, where 1 to {MAX_SEGMENTS} fit"),
        }
    }
}

impl core::error::Error for Malformed {}

/// The features of a list. It stops at a malformed record, which [`Self::rest`] then begins with.
#[derive(Clone, Debug)]
pub struct Features<'a>(&'a [u8]);

impl<'a> Features<'a> {
    /// Starts at the first of these bytes.
    pub const fn new(list: &'a [u8]) -> Self {
        Self(list)
    }

    /// The bytes not yet read.
    pub const fn rest(&self) -> &'a [u8] {
        self.0
    }

    /// Counts the features, checking that the whole list is well formed.
    pub fn validate(self) -> Result<usize, Malformed> {
        let (mut rest, mut count) = (self.0, 0);
        while !rest.is_empty() {
            rest = Feature::read(rest)?.1;
            count += 1;
        }
        Ok(count)
    }
}

impl<'a> Iterator for Features<'a> {
    type Item = Feature<'a>;

    #[inline]
    fn next(&mut self) -> Option<Feature<'a>> {
        let (feature, rest) = Feature::read(self.0).ok()?;
        self.0 = rest;
        Some(feature)
    }
}

impl Simple {
    /// The simple feature at the start of `bytes`, if that is what is there, and what follows.
    /// Most records are simple, so a scan does well to try this before [`Feature::read`].
    #[inline]
    pub fn read(bytes: &[u8]) -> Option<(Self, &[u8])> {
        let (record, rest) = bytes.split_first_chunk::<{ Self::BYTES }>()?;
        let kind = SimpleKind::from_word(word(record, 0))?;
        let position = Xyz::decode(&record[2..]);
        Some((Self { kind, position, size: record[8], variant: record[9] }, rest))
    }
}

impl<'a> Feature<'a> {
    /// The feature at the start of `bytes`, and what follows it.
    #[inline]
    pub fn read(bytes: &'a [u8]) -> Result<(Self, &'a [u8]), Malformed> {
        if let Some((simple, rest)) = Simple::read(bytes) {
            return Ok((Self::Simple(simple), rest));
        }
        let mut cursor = Cursor(bytes);
        Ok((cursor.large_feature()?, cursor.0))
    }
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn large_feature(&mut self) -> Result<Feature<'a>, Malformed> {
        Ok(match self.word()? {
            feature_type::FLAT => {
                let (ground, sections) = (self.ground()?, self.segments()?);
                Feature::Flat(Flat { ground, start: self.one()?, border: self.many(sections)? })
            }
            feature_type::SEGMENTED => {
                let (ground, points) = (self.ground()?, self.segments()? + 1);
                let (left, right) = (self.many(points)?, self.many(points)?);
                Feature::Segmented(Segmented { ground, left, right })
            }
            feature_type::FENCE => {
                let colour = self.word()?;
                let colour = FenceColour::from_word(colour).ok_or(Malformed::Surface(colour))?;
                let (height, points) = (self.height()?, self.segments()? + 1);
                Feature::Fence(Fence { colour, height, posts: self.many(points)? })
            }
            feature_type::COMPOUND => Feature::Compound(self.compound()?),
            feature_type::HILL => Feature::Hill(Hill {
                radius: self.word()?,
                foot_radius: self.word()?,
                height: self.height()?,
                tree_line: self.height()?,
                position: self.one()?,
            }),
            feature_type::SPHERICAL_PATCH => {
                let (ground, points) = (self.ground()?, self.segments()? + 1);
                Feature::SphericalPatch(SphericalPatch { ground, vertices: self.many(points)? })
            }
            simple if SimpleKind::from_word(simple).is_some() => return Err(Malformed::Truncated),
            unknown => return Err(Malformed::FeatureType(unknown)),
        })
    }

    fn compound(&mut self) -> Result<Compound<'a>, Malformed> {
        let profile = CompoundProfile {
            wall: self.ground()?,
            bottom: self.ground()?,
            bottom_depth: self.height()?,
            water_depth: self.height()?,
        };
        let points = self.segments()? + 1;
        let mut lines = [self.many(0)?; 6];
        for line in &mut lines {
            *line = self.many(points)?;
        }
        Ok(Compound { profile, lines })
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8], Malformed> {
        let (taken, rest) = self.0.split_at_checked(length).ok_or(Malformed::Truncated)?;
        self.0 = rest;
        Ok(taken)
    }

    fn word(&mut self) -> Result<u16, Malformed> {
        Ok(word(self.take(2)?, 0))
    }

    fn height(&mut self) -> Result<Height, Malformed> {
        Ok(Height(self.word()? as i16))
    }

    fn ground(&mut self) -> Result<GroundType, Malformed> {
        let word = self.word()?;
        GroundType::from_word(word).ok_or(Malformed::Surface(word))
    }

    fn segments(&mut self) -> Result<u16, Malformed> {
        let count = self.word()?;
        let allowed = (1..=MAX_SEGMENTS).contains(&usize::from(count));
        if allowed { Ok(count) } else { Err(Malformed::SegmentCount(count)) }
    }

    fn one<T: Record>(&mut self) -> Result<T, Malformed> {
        Ok(T::decode(self.take(T::BYTES)?))
    }

    fn many<T: Record>(&mut self, count: u16) -> Result<Records<'a, T>, Malformed> {
        Ok(Records { bytes: self.take(usize::from(count) * T::BYTES)?, count, item: PhantomData })
    }
}

#[inline]
fn word(bytes: &[u8], index: usize) -> u16 {
    bytes.as_chunks().0.get(index).map_or(0, |&pair| u16::from_be_bytes(pair))
}

/// An element of an array inside a feature.
pub trait Record: Copy {
    /// Its length.
    const BYTES: usize;

    /// Reads one from the start of `bytes`; missing words read as zero.
    fn decode(bytes: &[u8]) -> Self;
}

impl Record for Xy {
    const BYTES: usize = 4;

    #[inline]
    fn decode(bytes: &[u8]) -> Self {
        Self { x: Grid(word(bytes, 0)), y: Grid(word(bytes, 1)) }
    }
}

impl Record for Xyz {
    const BYTES: usize = 6;

    #[inline]
    fn decode(bytes: &[u8]) -> Self {
        Xy::decode(bytes).at(Height(word(bytes, 2) as i16))
    }
}

impl Record for BorderSection {
    const BYTES: usize = 6;

    #[inline]
    fn decode(bytes: &[u8]) -> Self {
        let end = Xy { x: Grid(word(bytes, 1)), y: Grid(word(bytes, 2)) };
        Self { radius: word(bytes, 0) as i16, end }
    }
}

/// An array inside a feature, decoded as it is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Records<'a, T> {
    bytes: &'a [u8],
    // Kept so that the 68000 need not divide.
    count: u16,
    item: PhantomData<T>,
}

impl<'a, T: Record> Records<'a, T> {
    /// How many there are.
    pub const fn len(&self) -> usize {
        self.count as usize
    }

    /// Whether there are none.
    pub const fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// One of them, counting from zero.
    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        if index >= self.len() {
            return None;
        }
        self.bytes.get(index * T::BYTES..)?.get(..T::BYTES).map(T::decode)
    }

    /// All of them in order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = T> + Clone + use<'a, T> {
        let mut rest = self.bytes;
        core::iter::from_fn(move || {
            let (record, after) = rest.split_at_checked(T::BYTES)?;
            rest = after;
            Some(T::decode(record))
        })
    }
}
