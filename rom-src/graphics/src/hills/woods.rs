//! The wooded cap above a hill's tree line.
//!
//! The cap is a smaller hill of the same sphere. From below, its near edge arches upwards, which no
//! convex polygon can show. So a *lip* follows it: the disc at the tree line, in the hill's shade.

use simnet83_abi::lists::{Range, Wood};
use simnet83_fixed::{div, mulu};

use super::look::{HALF_PIXEL, outline};
use crate::lengths::haze;

/// How much nearer than its hill a cap is taken to be, and its lip, and a spherical patch.
pub(super) const CAP: u16 = 1;
pub(super) const LIP: u16 = 2;
pub(super) const PATCH: u16 = 3;

pub(super) fn nearer(range: Range, by: u16) -> Range {
    Range(range.0.saturating_sub(by))
}

/// The width of a paraboloid's cap in 128ths of its own, for each share of its height.
static WIDTHS: [u8; 256] = {
    let mut widths = [0; 256];
    let mut share = 0;
    while share < widths.len() {
        let width = ((share as u32) << 8).isqrt().div_ceil(2);
        widths[share] = if width > 127 { 127 } else { width as u8 };
        share += 1;
    }
    widths
};

/// A hill that is drawn as an outline. Sizes in the picture are in eighths of a pixel.
pub(super) struct Seen {
    /// How far beyond its centre the line of sight grazes it, in 8,192ths of its radius.
    pub(super) crest: i16,
    pub(super) tall: u16,
    /// The eye's height, at the hill's distance.
    pub(super) eye: u16,
    /// Its radius over its distance, in 65,536ths.
    pub(super) nearness: u16,
}

/// Gives an outline's record the cap that has a share of its height, in 256ths, if that shows.
#[inline(never)]
pub(super) fn add(share: u8, hill: &Seen, record: &mut [u32; 6]) {
    let width = WIDTHS[usize::from(share)];
    let tall = (mulu(hill.tall, share.into()) >> 8) as u16;
    let line = hill.tall - tall;
    let nearness = (mulu(hill.nearness, width.into()) >> 7) as u16;
    // Half the height of the ellipse that the tree line makes.
    let deep = (mulu(hill.eye.abs_diff(line), nearness) >> 16) as u16;
    let is_from_below = hill.eye < line;
    if tall + if is_from_below { 0 } else { deep } < HALF_PIXEL {
        return;
    }
    let (outline, has_lip) = if is_from_below {
        (outline(0, tall, 0), deep > HALF_PIXEL)
    } else {
        let crest = (div(hill.crest.into(), width.into()) + 8) >> 4;
        (outline(crest.clamp(0, 4) as i8, tall, deep), false)
    };
    Wood { width, outline, haze: haze(record[0] as u16), has_lip }.add_to(record);
}
