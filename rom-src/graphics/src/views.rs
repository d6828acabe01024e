//! The eight views: where each looks from, which way and how widely (report §5.2.3, step 1).

use simnet83_abi::lists::View;
use simnet83_abi::station_data::Magnification;
use simnet83_abi::units::Angle;
use simnet83_fixed::{atan2, scale, sin_cos};

use crate::attitude::{Attitude, Mounts};
use crate::lengths::{Place, centimetres};
use crate::scene::{Coarseness, Detail};
use crate::wedge::{Bearings, Wedge};

const DRIVER_EYE: i16 = centimetres(150) as i16;
const TURRET_EYE: i16 = centimetres(230) as i16;

/// A field of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lens {
    /// The tangent of half the field, as a fraction.
    pub(crate) spread: i16,
    /// Pixels to a radian, at the centre of the picture.
    pub(crate) focal: u16,
    /// The square root of that, rounded up.
    pub(crate) focal_root: u16,
}

impl Lens {
    /// The vision blocks: 60° across.
    pub(crate) const UNITY: Self = Self::new(18_919);
    /// 20° across.
    const THREE_POWER: Self = Self::new(5_778);
    /// 6° across.
    const TEN_POWER: Self = Self::new(1_717);

    const fn new(spread: i16) -> Self {
        let focal = (256_u32 << 15).div_ceil(spread as u32) as u16;
        Self { spread, focal, focal_root: focal.isqrt() + 1 }
    }

    /// The same field, as if it had fewer pixels. It goes by halves, as each change of lens makes
    /// whatever was kept for the old one useless.
    #[inline]
    pub(crate) fn coarsened(mut self, Coarseness(mut by): Coarseness) -> Self {
        const ROOT_OF_A_HALF: i16 = 23_171;
        while by >= 2 * Coarseness::NONE.0 {
            (self.focal, by) = (self.focal / 2, by / 2);
            self.focal_root = scale(self.focal_root as i16, ROOT_OF_A_HALF) as u16;
        }
        self
    }

    /// How far the eye may travel before the range of a hill this far off is found anew. A range that
    /// is out by d misplaces the skyline by about d² over the sphere's diameter: under half a pixel.
    pub(crate) fn allowance(&self, distance: u16) -> u16 {
        distance / (self.focal_root + self.focal_root / 2) + 1
    }
}

/// What a crew member looks through. Views of one kind share whatever depends only on the lens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Optics {
    VisionBlock,
    Gunsight,
}

/// A place to look from, with a lens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Eye {
    pub(crate) place: Place,
    pub(crate) optics: Optics,
    pub(crate) lens: Lens,
    pub(crate) detail: Detail,
}

impl Eye {
    #[inline]
    pub(crate) fn coarsened(&self, by: Coarseness) -> Self {
        Self { lens: self.lens.coarsened(by), ..*self }
    }
}

/// An eye, and the views that share it.
pub(crate) struct Seat {
    pub(crate) eye: Eye,
    mount: Attitude,
    first_view: u8,
    /// How far each view is turned from the mount.
    turns: &'static [Angle],
}

/// The driver's seat, the commander's and loader's, and the gunner's.
pub(crate) fn seats(ground: Place, mounts: &Mounts, sight: Magnification) -> [Seat; 3] {
    const LEFT: Angle = Angle::from_degrees(-60);
    const RIGHT: Angle = Angle::from_degrees(60);
    const LOADER: Angle = Angle::from_degrees(-120);
    let vision_block = |height| Eye {
        place: ground.moved(mounts.hull.up, height),
        optics: Optics::VisionBlock,
        lens: Lens::UNITY,
        detail: Detail::FULL,
    };
    let (driver, commander) = (vision_block(DRIVER_EYE), vision_block(TURRET_EYE));
    let lens = match sight {
        Magnification::Three => Lens::THREE_POWER,
        Magnification::Ten => Lens::TEN_POWER,
    };
    let gunner = Eye { optics: Optics::Gunsight, lens, ..commander };
    [
        Seat { eye: driver, mount: mounts.hull, first_view: 0, turns: &[LEFT, Angle(0), RIGHT] },
        Seat {
            eye: commander,
            mount: mounts.turret,
            first_view: 3,
            turns: &[LEFT, Angle(0), RIGHT, LOADER],
        },
        Seat { eye: gunner, mount: mounts.gun, first_view: 7, turns: &[Angle(0)] },
    ]
}

impl Seat {
    pub(crate) fn cameras(&self) -> impl Iterator<Item = Camera> {
        let numbered = self.turns.iter().zip(self.first_view..);
        numbered.map(|(&turn, number)| Camera::new(number, self.eye, self.mount.turned(turn)))
    }
}

/// One view in one frame.
pub(crate) struct Camera {
    pub(crate) eye: Eye,
    pub(crate) view: View,
    pub(crate) wedge: Wedge,
}

impl Camera {
    #[inline(never)]
    pub(crate) fn new(number: u8, eye: Eye, attitude: Attitude) -> Self {
        let Attitude { right, ahead, up } = attitude;
        let bearing = atan2(ahead[0].into(), ahead[1].into());
        let (east, north) = sin_cos(bearing);
        let view = View {
            number,
            eye: eye.place.fine(),
            right,
            down: [-up[0], -up[1], -up[2]],
            ahead,
            across: [north, -east],
            spread: eye.lens.spread,
            least_height: View::ONE_PIXEL,
        };
        let wedge = bearings_of_corners(&view, bearing).map_or(Wedge::ALL, Wedge::new);
        Self { eye, view, wedge }
    }
}

/// The bearings between the picture's corners, unless it tilts so far as to look all round.
fn bearings_of_corners(view: &View, centre: Angle) -> Option<Bearings> {
    const WIDEST: i16 = Angle::from_degrees(80).signed();
    /// Covers the rounding of the corners.
    const MARGIN: i16 = 8;
    let [x, y] = [0, 1].map(|axis| {
        let to_edge = |direction: i16| i32::from(scale(direction, view.spread));
        let (right, down) = (to_edge(view.right[axis]), to_edge(view.down[axis]));
        let (top, bottom) =
            (i32::from(view.ahead[axis]) - down, i32::from(view.ahead[axis]) + down);
        [top - right, top + right, bottom - right, bottom + right]
    });
    let (mut left, mut right) = (0, 0);
    for (east, north) in x.into_iter().zip(y) {
        let turn = (atan2(east, north) - centre).signed();
        (left, right) = (left.min(turn), right.max(turn));
    }
    (left > -WIDEST && right < WIDEST).then(|| Bearings {
        first: centre + Angle((left - MARGIN) as u16),
        width: (right - left + 2 * MARGIN) as u16,
    })
}
