//! The graded sky and ground (report §3.2): bands parallel to the horizon that cover the view.
//!
//! The MA1024 makes them from the slopes of their boundaries and the lie of the horizon.

use simnet83_abi::lists::shade::{BANDS, GROUND, SKY};
use simnet83_abi::lists::{Band, Horizon, View};
use simnet83_fixed::{ONE, div, divu, hypot, scale};

use crate::lengths::metres;
use crate::list::{List, Sink};
use crate::views::Camera;

/// Rise over run, in 16,384ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slope(pub(crate) i16);

impl Slope {
    /// The slope to a point `rise` above the eye and `run` away, or the steepest that fits.
    pub(crate) fn new(rise: i32, run: i32) -> Self {
        let shift = crate::lengths::shift_to_fit::<0x8000>(run as u32);
        let limit = 2 * run;
        Self(div(rise.clamp(-limit, limit) << (14 - shift), (run >> shift) as i16))
    }
}

/// The foot of each of the sky's bands, from the top down: 26°, 19°, 13.5°, 9°, 5.5°, 3°, 1.2° and 0°.
const SKY_SLOPES: [i16; BANDS as usize] = [7991, 5641, 3933, 2595, 1578, 859, 343, 0];

/// The near edges of the ground's bands, from the horizon in. The last band has none.
const GROUND_DISTANCES: [i32; BANDS as usize - 1] =
    [metres(1500), metres(600), metres(250), metres(110), metres(50), metres(22), metres(10)];

/// In sixteenths of a pixel.
const HALF_VIEW: i16 = 4096;
const PIXEL: i16 = HALF_VIEW / 256;

/// The bands as one eye sees them.
pub(crate) struct Background {
    bands: [Band; Horizon::BANDS],
}

impl Background {
    pub(crate) fn new(eye_height: i32) -> Self {
        let mut bands = [Band::new(Band::BOTTOMLESS, GROUND); Horizon::BANDS];
        let (sky, ground) = bands.split_at_mut(BANDS.into());
        for ((band, slope), step) in sky.iter_mut().zip(SKY_SLOPES).zip(1..) {
            *band = Band::new(slope, SKY + BANDS - step);
        }
        for ((band, distance), step) in ground.iter_mut().zip(GROUND_DISTANCES).zip(1..) {
            *band = Band::new(Slope::new(-eye_height, distance).0, GROUND + BANDS - step);
        }
        Self { bands }
    }

    /// Covers the view, but for whatever is surely `hidden` at and below a slope.
    #[inline(never)]
    pub(crate) fn send(&self, camera: &Camera, hidden: Option<Slope>, list: &mut List<impl Sink>) {
        let floor = hidden.map_or(Band::BOTTOMLESS, |Slope(slope)| slope);
        list.record(horizon(&camera.view, floor).words(&self.bands));
    }
}

fn horizon(view: &View, floor: i16) -> Horizon {
    let (right, down) = (view.right[2], view.down[2]);
    let length = hypot(right, down);
    let unit = |part: i16| {
        let size = divu(u32::from(part.unsigned_abs()) << 15, length).quotient.min(0x7FFF);
        size as i16 * part.signum()
    };
    // Looking straight up or down, any direction will do.
    let skyward = if length < 256 { [0, -ONE] } else { [unit(right), unit(down)] };
    let reach = scale(HALF_VIEW, skyward[0].abs()) + scale(HALF_VIEW, skyward[1].abs());
    Horizon {
        skyward,
        reach: reach + 2 * PIXEL,
        pitch: [view.ahead[2], length.min(0x7FFF) as i16],
        spread: view.spread,
        floor,
    }
}
