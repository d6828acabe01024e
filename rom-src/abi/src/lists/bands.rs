//! The record from which the MA1024 makes a view's sky and ground.

use super::{Op, pack, shade};

/// One band of the background, given by its lower boundary: the straight line that has that slope
/// on the view's own bearing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Band(u32);

impl Band {
    /// In place of a slope: the band reaches the foot of the view.
    pub const BOTTOMLESS: i16 = i16::MIN;

    /// `slope` is rise over run, in 16,384ths.
    pub const fn new(slope: i16, shade: u8) -> Self {
        Self(pack(slope, shade as i16))
    }
}

/// How the horizon lies in a picture. Lengths are in sixteenths of a pixel from its centre, and
/// fractions are times 32,768.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Horizon {
    /// The unit vector towards the sky: right and down.
    pub skyward: [i16; 2],
    /// How far the farthest corner is in that direction, and two pixels more.
    pub reach: i16,
    /// The sine and cosine of the view's pitch.
    pub pitch: [i16; 2],
    /// The view's [`spread`](super::View::spread).
    pub spread: i16,
    /// Nothing is painted below this slope, which may be [`Band::BOTTOMLESS`].
    pub floor: i16,
}

impl Horizon {
    /// The bands in a record.
    pub const BANDS: usize = 2 * shade::BANDS as usize;
    const HEAD_WORDS: usize = 4;
    /// The length of a record.
    pub const WORDS: usize = Self::HEAD_WORDS + Self::BANDS;

    /// The record of an [`Op::Bands`]. They run from the top down, and one that is under a pixel
    /// deep joins the next.
    #[inline(always)]
    pub fn words(&self, bands: &[Band; Self::BANDS]) -> [u32; Self::WORDS] {
        let mut words = [0; Self::WORDS];
        words[..Self::HEAD_WORDS].copy_from_slice(&[
            Op::Bands.word(self.floor as u16),
            pack(self.skyward[0], self.skyward[1]),
            pack(self.pitch[0], self.pitch[1]),
            pack(self.reach, self.spread),
        ]);
        words[Self::HEAD_WORDS..].copy_from_slice(&bands.map(|band| band.0));
        words
    }
}
