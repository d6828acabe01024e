//! A view that is wholly above or below the horizon, as the gunsight often is on a slope, holds
//! only near hills.

use simnet83_abi::lists::View;
use simnet83_fixed::{mulu, scale};

use super::dome::Dome;
use super::look::UNIT;
use crate::lengths::Place;

pub(super) struct Tilt {
    is_upwards: bool,
    /// No line of sight is less steep than this fraction.
    slope: u16,
}

impl Tilt {
    /// `None` if the horizon may be in a view, which is at most 20° across.
    pub(super) fn new(view: &View) -> Option<Self> {
        let to_edge = |part: i16| scale(part, view.spread).unsigned_abs() + 1;
        let to_corner = to_edge(view.right[2]) + to_edge(view.down[2]);
        let rise = view.ahead[2].unsigned_abs().checked_sub(to_corner)?;
        // The way to a corner is a little longer than a unit.
        Some(Self { is_upwards: view.ahead[2] > 0, slope: rise - rise / 16 })
    }

    /// Whether every line of sight has passed above the summit, or met the plain, short of the hill.
    #[inline(never)]
    pub(super) fn misses(&self, dome: &Dome, eye: &Place) -> bool {
        let distance = dome.x.abs_diff(eye.x).max(dome.y.abs_diff(eye.y));
        let Some(gap) = distance.checked_sub(dome.foot as u32) else {
            return false;
        };
        let rise = mulu((gap >> UNIT).min(0xFFFF) as u16, self.slope) >> (15 - UNIT);
        rise as i32 > if self.is_upwards { dome.height - eye.z } else { eye.z }
    }
}
