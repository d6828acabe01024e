//! The hill under an eye, which spares the rasterizer much of the background.

use simnet83_abi::units::Angle;
use simnet83_fixed::{atan2, sin_cos};

use super::{Dome, Hills};
use crate::background::Slope;
use crate::lengths::{Place, metres};
use crate::views::Camera;

pub(crate) struct Underfoot<'a> {
    dome: &'a Dome,
    /// The bearing on which its skyline is lowest.
    downhill: Angle,
}

impl<'a> Underfoot<'a> {
    pub(crate) fn new(hills: &'a Hills, eye: Place) -> Option<Self> {
        let dome = hills.ground(eye.x, eye.y).1?;
        Some(Self { dome, downhill: atan2(eye.x - dome.x, eye.y - dome.y) })
    }

    /// A boundary of the background below which the hill surely covers the whole view: the slope to
    /// a point of its surface on the view's lowest bearing, less a margin.
    #[inline(never)]
    pub(crate) fn hides(&self, camera: &Camera) -> Option<Slope> {
        const RUNS: [i16; 2] = [metres(60) as i16, metres(15) as i16];
        /// For the sag of the hill's sides: 0.6°.
        const MARGIN: i16 = 170;
        let (bearings, eye) = (camera.wedge.bearings, camera.eye.place);
        if bearings.width > Angle::from_degrees(80).0 {
            return None;
        }
        let turn = |edge: Angle| (edge - self.downhill).signed().unsigned_abs();
        let lowest = if bearings.contains(self.downhill) {
            self.downhill
        } else {
            core::cmp::min_by_key(bearings.first, bearings.last(), |&edge| turn(edge))
        };
        let (east, north) = sin_cos(lowest);
        let Slope(slope) = RUNS.into_iter().find_map(|run| {
            let point = eye.moved([east, north, 0], run);
            let height = self.dome.height_at(point.x, point.y);
            (height > 0).then(|| Slope::new(height - eye.z, run.into()))
        })?;
        // A straight boundary is nearer to level at the picture's sides than in its middle.
        Some(Slope(slope.checked_add(slope.min(0) / 2)?.checked_sub(MARGIN)?))
    }
}
