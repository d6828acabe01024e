//! The shapes of the features that stand, as `microcode/profiles.mc` draws them.

use simnet83_abi::battle::Thing;
use simnet83_abi::lists::{Feature, Shape};
use simnet83_abi::units::{Angle, Height};
use simnet83_fixed::{mul, mul_div, mulu, scale, sin_cos, sqrt};

use crate::lengths::{Place, from_height};

/// Heights, and the half-widths there, in thousandths of the whole height.
type Profile = &'static [[i16; 2]];

const BROADLEAF: Profile =
    &[[0, 50], [229, 50], [230, 170], [360, 340], [560, 400], [840, 320], [1000, 120]];
const CONIFER: Profile = &[[0, 50], [139, 50], [140, 300], [519, 120], [520, 190], [1000, 10]];
const POPLAR: Profile = &[[0, 50], [130, 50], [260, 150], [450, 175], [780, 130], [1000, 30]];
const BUSH: Profile = &[[0, 520], [180, 690], [400, 750], [790, 590], [1000, 230]];
const ROCK: Profile = &[[0, 700], [400, 640], [850, 420], [1000, 150]];
const SILO: Profile = &[[0, 200], [1000, 200]];
/// Across its ridge.
const BUILDING: Profile = &[[0, 600], [600, 600], [1000, 0]];
const BUILDING_HALF_LENGTH: i16 = 900;

pub(super) struct Solid {
    pub(super) thing: Thing,
    /// The middle of its foot.
    pub(super) foot: Place,
    /// In fine steps, as are the lengths below.
    pub(super) height: i16,
    profile: Profile,
    /// A building's ridge.
    pub(super) heading: Angle,
}

#[inline]
fn kind(feature: Feature) -> (Thing, Profile) {
    match feature.shape() {
        Shape::BROADLEAF => (Thing::Tree, BROADLEAF),
        Shape::CONIFER => (Thing::Tree, CONIFER),
        Shape::POPLAR => (Thing::Tree, POPLAR),
        Shape::BUSH => (Thing::Bush, BUSH),
        Shape::ROCK => (Thing::Rock, ROCK),
        Shape::SILO => (Thing::Silo, SILO),
        _ => (Thing::Building, BUILDING),
    }
}

impl Solid {
    /// What a feature is, and the radius of its foot in the unit of a list of obstacles.
    #[inline]
    pub(super) fn foot_of(feature: Feature) -> (Thing, u16) {
        // A thousandth of a size is 86 65,536ths of that unit.
        let (thing, profile) = kind(feature);
        (thing, ((mulu(feature.size(), 86 * profile[0][1] as u16) + 0x8000) >> 16) as u16)
    }

    #[inline(never)]
    pub(super) fn new(feature: Feature) -> Self {
        let ((x, y), size) = (feature.position(), feature.size() as i16);
        let (thing, profile) = kind(feature);
        let z = from_height(Height(((feature.0[1] >> 16) as i16).wrapping_sub(size)));
        let heading = Angle(u16::from(feature.shape().0 % Shape::BUILDING_HEADINGS) << 10);
        let (foot, height) =
            (Place { x: x.fine().0, y: y.fine().0, z }, from_height(Height(2 * size)) as i16);
        Self { thing, foot, height, profile, heading }
    }

    /// Half its width and half its length, so far above its foot.
    pub(super) fn halves(&self, up: i32) -> Option<[i16; 2]> {
        let up = (0..=self.height.into())
            .contains(&up)
            .then(|| mul_div(up as i16, 1000, self.height.max(1)))?;
        let &[[low, below], [high, above]] =
            self.profile.array_windows().find(|[_, [top, _]]| up <= *top)?;
        let width = below + mul_div(above - below, up - low, high - low);
        let length = if self.thing == Thing::Building { BUILDING_HALF_LENGTH } else { width };
        Some([width, length].map(|share| mul_div(share, self.height, 1000)))
    }

    /// Where a level line enters it and leaves it, from the point that is nearest to its middle. The
    /// middle is so far to the right of the line.
    pub(super) fn crossing(&self, up: i32, aside: i32, bearing: Angle) -> Option<[i32; 2]> {
        let ([width, length], aside) = (self.halves(up)?, i16::try_from(aside).ok()?);
        if self.thing != Thing::Building {
            let square = u32::try_from(mul(width, width) - mul(aside, aside)).ok()?;
            return Some([-1, 1].map(|sign| sign * i32::from(sqrt(square))));
        }
        let (sine, cosine) = sin_cos(bearing - self.heading);
        let (mut enters, mut leaves) = (i32::MIN, i32::MAX);
        for (half, start, run) in
            [(width, -scale(aside, cosine), sine), (length, scale(aside, sine), cosine)]
        {
            let run = if run == 0 { 1 } else { i32::from(run) };
            let [first, second] =
                [-half, half].map(|wall| ((i32::from(wall) - i32::from(start)) << 15) / run);
            (enters, leaves) = (enters.max(first.min(second)), leaves.min(first.max(second)));
        }
        (enters <= leaves).then_some([enters, leaves])
    }
}
