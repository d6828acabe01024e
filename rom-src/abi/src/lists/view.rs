//! The record that starts a view.

use super::{Feature, MapPolygon, Op, Vector, pack};
use crate::units::Fine;

/// Where a view looks from and how. Directions are unit vectors times 32,767.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// Which display, from 0 to 7.
    pub number: u8,
    /// The eye: east, north, and up in the same unit.
    pub eye: [Fine; 3],
    /// Towards the right of the picture.
    pub right: Vector,
    /// Towards the bottom of the picture.
    pub down: Vector,
    /// Through the centre of the picture.
    pub ahead: Vector,
    /// A level direction across the view to the right, along which flat trees and rocks are spread.
    pub across: [i16; 2],
    /// The tangent of half the field of view, times 32,768: from 1,400 (4.9° across) to 18,919 (60°).
    pub spread: i16,
    /// The least height of a [`Feature`] that is drawn as an icon, in sixteenths of a pixel:
    /// [`Self::ONE_PIXEL`] or more.
    pub least_height: u8,
}

/// A step of [`Height`](crate::units::Height) in grid steps, times 65,536.
const HEIGHT_STEP: i32 = 2684;

impl View {
    /// The [`Self::least_height`] of the report (§5.1.3.4).
    pub const ONE_PIXEL: u8 = 16;

    /// The record: a row of coefficients each for X, Y and W, what ranges are found from, and
    /// the eye as a [`MapPolygon`] needs it.
    pub fn words(&self) -> [u32; 17] {
        let spread = i32::from(self.spread);
        // Narrowing W, rather than widening X and Y, puts the picture's edges at X = ±W in any view.
        let depth = self.ahead.map(|part| ((i32::from(part) * spread + 0x4000) >> 15) as i16);
        let [x, y, w] = [self.right, self.down, depth].map(|axis| self.row(axis));
        let quarter_steps = |at: Fine| ((at.0 + 32) >> 6) as i16;
        // The MA1024 shifts W to between a half and one unit of range, and multiplies by a secant,
        // taken as 1 + 0.46 tan², which is within 0.3% along the horizon.
        let doublings = (self.spread as u16).leading_zeros() - 1;
        let secant = (1 << 28) / (spread << doublings);
        let secant_slope = (((spread * spread) >> 15) * (secant * 368 / 100)) >> 15;
        // The range, times 16, at which an eighth of a metre is the least height.
        let reach_per_size = 703_687_442 / spread / i32::from(self.least_height);
        let [eye_on_grid, eye_fractions] = MapPolygon::vertex(self.eye);
        [
            Op::View.word(self.number.into()),
            x[0],
            x[1],
            x[2],
            y[0],
            y[1],
            y[2],
            w[0],
            w[1],
            w[2],
            pack(13 - doublings as i16, reach_per_size as i16),
            pack(secant as i16, secant_slope as i16),
            pack(quarter_steps(self.eye[0]), quarter_steps(self.eye[1])),
            pack((self.eye_height() >> 8) as i16, eye_fractions as i16),
            pack(self.across[0], self.across[1]),
            eye_on_grid,
            ((MapPolygon::DATUM << MapPolygon::HEIGHT_SHIFT) - self.eye[2].0) as u32,
        ]
    }

    /// The eye's [`Height`](crate::units::Height), with eight more bits.
    fn eye_height(&self) -> i32 {
        self.eye[2].0.wrapping_mul(3125) >> 7
    }

    /// Coefficients for east, north, up and height, and the sum that takes the eye away. The sum
    /// wraps, as the MA1024's accumulator does, and the two wraps cancel.
    fn row(&self, axis: Vector) -> [u32; 3] {
        let per_height = ((i32::from(axis[2]) * HEIGHT_STEP + 0x8000) >> 16) as i16;
        let middle = i32::from(Feature::MIDDLE) << Fine::FRACTION_BITS;
        let product = |coefficient: i16, at: i32| {
            let coefficient = i32::from(coefficient);
            coefficient * i32::from((at >> 8) as i16) + ((coefficient * i32::from(at as u8)) >> 8)
        };
        let eye = product(axis[0], self.eye[0].0 - middle)
            .wrapping_add(product(axis[1], self.eye[1].0 - middle))
            .wrapping_add(product(per_height, self.eye_height()));
        [pack(axis[0], axis[1]), pack(axis[2], per_height), eye.wrapping_neg() as u32]
    }
}
