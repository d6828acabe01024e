//! Writes a feature list.

use core::fmt;

use super::{
    BorderSection, CompoundProfile, FenceColour, GroundType, Hill, MAX_SEGMENTS, Simple, Xy, Xyz,
    feature_type,
};
use crate::units::Height;

/// A feature had this many segments: none, or more than [`MAX_SEGMENTS`]. Nothing was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadSegmentCount(pub usize);

impl fmt::Display for BadSegmentCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a feature has {} segments, where 1 to {MAX_SEGMENTS} fit", self.0)
    }
}

impl core::error::Error for BadSegmentCount {}

/// Appends records to a sink of bytes, such as a `Vec<u8>`.
#[derive(Debug)]
pub struct Writer<'a, S>(pub &'a mut S);

impl<S: Extend<u8>> Writer<'_, S> {
    /// Appends a simple vertical feature.
    pub fn simple(&mut self, simple: &Simple) {
        self.words([simple.kind as u16]);
        self.xyz(simple.position);
        self.0.extend([simple.size, simple.variant]);
    }

    /// Appends a hill.
    pub fn hill(&mut self, hill: &Hill) {
        self.words([feature_type::HILL, hill.radius, hill.foot_radius]);
        self.words([hill.height.0 as u16, hill.tree_line.0 as u16]);
        self.xyz(hill.position);
    }

    /// Appends a pond or field. Its border starts where the last section ends.
    pub fn flat(
        &mut self,
        ground: GroundType,
        border: &[BorderSection],
    ) -> Result<(), BadSegmentCount> {
        self.words([feature_type::FLAT, ground as u16, segments(border.len())?]);
        self.xy(border[border.len() - 1].end);
        for section in border {
            self.words([section.radius as u16]);
            self.xy(section.end);
        }
        Ok(())
    }

    /// Appends a road or stream, given the left and right points of each segment end.
    pub fn segmented(
        &mut self,
        ground: GroundType,
        ends: &[[Xy; 2]],
    ) -> Result<(), BadSegmentCount> {
        self.words([feature_type::SEGMENTED, ground as u16, segments_between(ends)?]);
        self.lines(ends);
        Ok(())
    }

    /// Appends a fence.
    pub fn fence(
        &mut self,
        colour: FenceColour,
        height: Height,
        posts: &[Xyz],
    ) -> Result<(), BadSegmentCount> {
        self.words([feature_type::FENCE, colour as u16, height.0 as u16, segments_between(posts)?]);
        posts.iter().for_each(|&post| self.xyz(post));
        Ok(())
    }

    /// Appends a river or trench, given the six points of each segment end from left to right.
    pub fn compound(
        &mut self,
        profile: CompoundProfile,
        ends: &[[Xy; 6]],
    ) -> Result<(), BadSegmentCount> {
        let count = segments_between(ends)?;
        self.words([feature_type::COMPOUND, profile.wall as u16, profile.bottom as u16]);
        self.words([profile.bottom_depth.0 as u16, profile.water_depth.0 as u16, count]);
        self.lines(ends);
        Ok(())
    }

    /// Appends a spherical patch, repeating the first corner to close it.
    pub fn spherical_patch(
        &mut self,
        ground: GroundType,
        corners: &[Xyz],
    ) -> Result<(), BadSegmentCount> {
        self.words([feature_type::SPHERICAL_PATCH, ground as u16, segments(corners.len())?]);
        corners.iter().chain(corners.first()).for_each(|&corner| self.xyz(corner));
        Ok(())
    }

    fn lines<const LINES: usize>(&mut self, ends: &[[Xy; LINES]]) {
        for line in 0..LINES {
            ends.iter().for_each(|end| self.xy(end[line]));
        }
    }

    fn xy(&mut self, place: Xy) {
        self.words([place.x.0, place.y.0]);
    }

    fn xyz(&mut self, place: Xyz) {
        self.words([place.x.0, place.y.0, place.z.0 as u16]);
    }

    fn words<const N: usize>(&mut self, words: [u16; N]) {
        words.into_iter().for_each(|word| self.0.extend(word.to_be_bytes()));
    }
}

fn segments(count: usize) -> Result<u16, BadSegmentCount> {
    if (1..=MAX_SEGMENTS).contains(&count) { Ok(count as u16) } else { Err(BadSegmentCount(count)) }
}

fn segments_between<T>(ends: &[T]) -> Result<u16, BadSegmentCount> {
    segments(ends.len().saturating_sub(1))
}
