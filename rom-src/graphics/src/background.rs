//! The graded sky and ground (report §3.2): bands parallel to the horizon that cover the view.
//!
//! A boundary is the straight line that has the right elevation on the view's own bearing.

use simnet83_abi::lists::shade::{BANDS, GROUND, SKY};
use simnet83_abi::lists::{Op, Polygon, Range};
use simnet83_fixed::{ONE, div, divu, hypot, mul, pack, round, scale};

use crate::lengths::metres;
use crate::list::{List, Pair, Sink};
use crate::views::Camera;

/// Rise over run, in 16,384ths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Slope(pub(crate) i16);

impl Slope {
    const LEVEL: Self = Self(0);

    /// The slope to a point `rise` above the eye and `run` away, or the steepest that fits.
    pub(crate) fn new(rise: i32, run: i32) -> Self {
        let shift = crate::lengths::shift_to_fit::<0x8000>(run as u32);
        let limit = 2 * run;
        Self(div(rise.clamp(-limit, limit) << (14 - shift), (run >> shift) as i16))
    }
}

const BOUNDARIES: usize = BANDS as usize - 1;

/// The tops of the sky's bands: 1.2°, 3°, 5.5°, 9°, 13.5°, 19° and 26°.
const SKY_SLOPES: [Slope; BOUNDARIES] =
    [Slope(343), Slope(859), Slope(1578), Slope(2595), Slope(3933), Slope(5641), Slope(7991)];

/// The near edges of the ground's bands, from the horizon in.
const GROUND_DISTANCES: [i32; BOUNDARIES] =
    [metres(1500), metres(600), metres(250), metres(110), metres(50), metres(22), metres(10)];

/// The vertices' W, which makes their X and Y sixteenths of a pixel.
const HALF_VIEW: i16 = 4096;
const PIXEL: i16 = HALF_VIEW / 256;

/// The bands as one eye sees them.
pub(crate) struct Background {
    ground_slopes: [Slope; BOUNDARIES],
}

impl Background {
    pub(crate) fn new(eye_height: i32) -> Self {
        Self { ground_slopes: GROUND_DISTANCES.map(|distance| Slope::new(-eye_height, distance)) }
    }

    /// Covers the view, but for whatever is surely `hidden` at and below a slope.
    #[inline(never)]
    pub(crate) fn send(&self, camera: &Camera, hidden: Option<Slope>, list: &mut List<impl Sink>) {
        let horizon = Horizon::new(camera);
        let level = horizon.offset(Slope::LEVEL);
        let floor = hidden.map_or(-horizon.reach, |slope| horizon.offset(slope));

        let mut from = horizon.boundary(level.max(floor));
        let mut slopes = SKY_SLOPES.iter();
        let mut shade = SKY;
        while from.offset < horizon.reach {
            let top = slopes.next().map_or(horizon.reach, |&slope| horizon.offset(slope));
            if top >= from.offset + PIXEL || top == horizon.reach {
                let to = horizon.boundary(top);
                band(shade, &to, &from, list);
                from = to;
            }
            shade += 1;
        }

        let mut from = horizon.boundary(level);
        let mut slopes = self.ground_slopes.iter();
        let mut shade = GROUND + BANDS;
        while from.offset > floor {
            shade -= 1;
            let bottom = slopes.next().map_or(floor, |&slope| horizon.offset(slope).max(floor));
            if bottom <= from.offset - PIXEL || bottom == floor {
                let to = horizon.boundary(bottom);
                band(shade, &from, &to, list);
                from = to;
            }
        }
    }
}

/// A line between two bands.
#[derive(Clone, Copy)]
struct Boundary {
    offset: i16,
    /// The X and Y of its ends.
    left: u32,
    right: u32,
}

#[inline(always)]
fn band(shade: u8, top: &Boundary, bottom: &Boundary, list: &mut List<impl Sink>) {
    const HEAD: Pair = Polygon { range: Range::layer(0), shade: 0, vertices: 4 }.words(Op::Overlay);
    const W: u32 = Polygon::vertex([0, 0, HALF_VIEW])[1];
    let look = pack(shade.into(), HEAD[1] as i16);
    list.record([HEAD[0], look, top.left, W, top.right, W, bottom.right, W, bottom.left, W]);
}

/// How the horizon lies in a picture. An *offset* is a distance from the picture's centre, square
/// to the horizon and towards the sky, in sixteenths of a pixel.
struct Horizon {
    /// Towards the sky: right and down.
    skyward: [i16; 2],
    /// The offset of the farthest corner, and a little more.
    reach: i16,
    /// From the middle of a boundary to its right end.
    along: [i16; 2],
    /// The sine and cosine of the view's pitch.
    pitch: [i16; 2],
    /// The same, times the view's spread.
    spread_pitch: [i16; 2],
}

impl Horizon {
    fn new(camera: &Camera) -> Self {
        let view = &camera.view;
        let (right, down) = (view.right[2], view.down[2]);
        let length = hypot(right, down);
        let unit = |part: i16| {
            let size = divu(u32::from(part.unsigned_abs()) << 15, length).quotient.min(0x7FFF);
            size as i16 * part.signum()
        };
        // Looking straight up or down, any direction will do.
        let skyward = if length < 256 { [0, -ONE] } else { [unit(right), unit(down)] };
        let reach = scale(HALF_VIEW, skyward[0].abs()) + scale(HALF_VIEW, skyward[1].abs());
        let reach = reach + 2 * PIXEL;
        let pitch = [view.ahead[2], length.min(0x7FFF) as i16];
        Self {
            skyward,
            reach,
            along: [scale(reach, -skyward[1]), scale(reach, skyward[0])],
            pitch,
            spread_pitch: pitch.map(|part| scale(part, view.spread)),
        }
    }

    /// The offset of the line at a slope, or of the picture's edge if it lies beyond.
    fn offset(&self, Slope(slope): Slope) -> i16 {
        // The tangent of a difference of angles, over the spread.
        let above = mul(slope, self.pitch[1]) - (i32::from(self.pitch[0]) << 14);
        let ahead =
            round(mul(slope, self.spread_pitch[0]) + (i32::from(self.spread_pitch[1]) << 14));
        if ahead > 0 {
            div(above >> 3, ahead).clamp(-self.reach, self.reach)
        } else if above > 0 {
            self.reach
        } else {
            -self.reach
        }
    }

    #[inline(always)]
    fn boundary(&self, offset: i16) -> Boundary {
        let (x, y) = (scale(offset, self.skyward[0]), scale(offset, self.skyward[1]));
        let [right, down] = self.along;
        Boundary { offset, left: pack(x - right, y - down), right: pack(x + right, y + down) }
    }
}
