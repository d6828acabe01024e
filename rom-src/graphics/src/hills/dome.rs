//! The shape of one hill: the cap of a sphere (report §5.1.4.2).

use simnet83_abi::lists::shade::{BANDS, HILL, HILL_TONES};
use simnet83_abi::station_data::Stance;
use simnet83_abi::terrain::Hill;
use simnet83_abi::units::{Angle, Height};
use simnet83_fixed::{atan2, divu, hypot, mul, mulu, round, sin_cos, sqrt};

use super::prospect::Prospect;
use crate::lengths::{Place, coarse, from_height, from_metres, shift_to_fit, to_height};
use crate::list::Pair;
use crate::scatter::Scatter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dome {
    /// The middle of the foot.
    pub(super) x: i32,
    pub(super) y: i32,
    /// The radius of the foot.
    pub(super) foot: i32,
    pub(super) height: i32,
    /// The radius of the sphere.
    pub(super) radius: i32,
    /// The square of the foot's radius, in a unit `foot_shift` bits coarser than fine.
    pub(super) foot_squared: u32,
    pub(super) foot_shift: u16,
    /// The same for the unit in which the sphere's radius fits 15 bits.
    pub(super) sphere_shift: u16,
    pub(super) tree_line: Height,
    /// Its wooded cap's share of its height, in 256ths; zero if it is bare.
    pub(super) wooded: u8,
    /// Its shade when near.
    pub(crate) tone: u8,
}

impl Dome {
    pub(super) const FLAT: Self = Self {
        x: 0,
        y: 0,
        foot: 0,
        height: 0,
        radius: 0,
        foot_squared: 0,
        foot_shift: 0,
        sphere_shift: 0,
        tree_line: Height(0),
        wooded: 0,
        tone: 0,
    };

    /// The hill's shape, unless it has no height. No hill is more than half a sphere.
    pub(crate) fn new(hill: &Hill) -> Option<Self> {
        let radius = from_metres(hill.radius);
        let height = from_height(hill.height).min(radius);
        if height <= 0 {
            return None;
        }
        let (mut foot_squared, mut foot_shift) = (height as u64 * (2 * radius - height) as u64, 0);
        while foot_squared >= 1 << 30 {
            foot_squared >>= 2;
            foot_shift += 1;
        }
        let at = hill.position;
        let above = to_height(height).0.saturating_sub(hill.tree_line.0);
        let wooded = match hill.tree_line.0 > 0 && above > 0 {
            true => divu((above as u32) << 8, to_height(height).0 as u16).quotient.clamp(1, 255),
            false => 0,
        };
        Some(Self {
            x: at.x.fine().0,
            y: at.y.fine().0,
            foot: i32::from(sqrt(foot_squared as u32)) << foot_shift,
            height,
            radius,
            foot_squared: foot_squared as u32,
            foot_shift,
            sphere_shift: shift_to_fit::<0x8000>(radius as u32),
            tree_line: hill.tree_line,
            wooded: wooded as u8,
            tone: HILL + BANDS * Scatter::at(at.x.0, at.y.0, 0).below(HILL_TONES.into()) as u8,
        })
    }

    /// What tells it from any other hill.
    pub(crate) fn key(&self) -> Pair {
        [(self.x << 8 ^ self.y >> 8 ^ self.height) as u32, self.radius as u32]
    }

    /// The middle of the foot.
    pub(crate) fn centre(&self) -> [i32; 2] {
        [self.x, self.y]
    }

    pub(crate) fn foot(&self) -> i32 {
        self.foot
    }

    pub(crate) fn height(&self) -> i32 {
        self.height
    }

    pub(crate) fn radius(&self) -> i32 {
        self.radius
    }

    /// From an eye to where its lines of sight graze the sphere.
    pub(crate) fn tangent_from(&self, eye: Place) -> u32 {
        let prospect = Prospect::new(self, eye);
        u32::from(prospect.tangent) << prospect.shift
    }

    /// How far the sphere's centre is below the plain.
    pub(super) fn depth(&self) -> i32 {
        self.radius - self.height
    }

    /// Whether the square around the foot comes within `reach` of a place, east-west and north-south.
    #[inline]
    pub(super) fn is_within(&self, reach: i32, x: i32, y: i32) -> bool {
        let limit = (self.foot + reach) as u32;
        let is_near = |off: i32| (off as u32).wrapping_add(limit) < 2 * limit;
        is_near(self.x - x) && is_near(self.y - y)
    }

    /// The height of the surface; zero beyond the foot.
    #[inline]
    pub(crate) fn height_at(&self, x: i32, y: i32) -> i32 {
        if self.is_within(0, x, y) { self.height_off_centre(x - self.x, y - self.y) } else { 0 }
    }

    /// At s from the centre it is (foot² - s²) / (depth + √(radius² - s²)), which unlike the
    /// difference of the last two terms keeps its precision in 16 bits.
    #[inline(never)]
    fn height_off_centre(&self, east: i32, north: i32) -> i32 {
        let (east, north) = (coarse(east, self.foot_shift), coarse(north, self.foot_shift));
        let off_squared = mul(east, east) as u32 + mul(north, north) as u32;
        if off_squared >= self.foot_squared {
            return 0;
        }
        let radius = (self.radius >> self.sphere_shift) as u16;
        let off_in_sphere = off_squared >> (2 * (self.sphere_shift - self.foot_shift));
        let rise = sqrt(mulu(radius, radius).saturating_sub(off_in_sphere));
        let sum = rise + (self.depth() >> self.sphere_shift) as u16 + 1;
        let height = u32::from(divu(self.foot_squared - off_squared, sum).quotient);
        (height << self.foot_shift >> (self.sphere_shift - self.foot_shift)) as i32
    }

    /// How a hull stands that is square to the surface at a place on it.
    pub(super) fn stance(&self, at: Place, heading: Angle) -> Stance {
        let centre = Place { x: self.x, y: self.y, z: -self.depth() };
        let normal = at - centre;
        let [east, north, up] = normal.coarse(shift_to_fit::<23_000>(normal.extent()));
        let (sine, cosine) = sin_cos(heading);
        let ahead = mul(east, sine) + mul(north, cosine);
        let right = mul(east, cosine) - mul(north, sine);
        Stance {
            z: to_height(at.z),
            pitch: atan2(-ahead, i32::from(up) << 15),
            roll: atan2(right, i32::from(hypot(round(ahead), up)) << 15),
        }
    }
}
