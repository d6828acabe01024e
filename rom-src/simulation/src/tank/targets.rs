//! The vehicles that lie on a path. Each shows a hull, as wide as its heading makes it, and a turret.

use core::ops::Range;

use simnet83_abi::messages::StationId;
use simnet83_abi::surroundings::Path;
use simnet83_fixed::{scale_long, sin_cos};

use super::World;
use crate::lengths::{from_centimetres, from_height};

/// No vehicle reaches so far from its middle, in fine steps.
const WIDEST: i32 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Target {
    /// To its near side.
    pub(super) along: i32,
    pub(super) station: StationId,
}

/// The nearest whose middle is within a stretch of the path. `margin` widens the path at a distance.
#[inline(never)]
pub(super) fn first(
    path: &Path,
    stretch: Range<i32>,
    margin: fn(i32) -> i32,
    world: &World,
) -> Option<Target> {
    let (east, north) = sin_cos(path.bearing);
    let targets = world.others.vehicles().filter_map(|other| {
        let (x, y) = (other.pose.x.0 - path.from[0].0, other.pose.y.0 - path.from[1].0);
        let aside = (scale_long(x, north) - scale_long(y, east)).abs();
        let along = (aside < WIDEST).then(|| scale_long(x, east) + scale_long(y, north))?;
        if !stretch.contains(&along) {
            return None;
        }
        let make = world.catalogue.vehicle(other.kind);
        let (sine, cosine) = sin_cos(other.pose.heading - path.bearing);
        let half = |across: i16, ahead: i16| {
            let part = |length, share: i16| scale_long(from_centimetres(length), share.abs());
            (part(make.length, across) + part(make.width, ahead)) / 2
        };
        let (margin, up) = (margin(along), path.height_at(along) - from_height(other.stance.z));
        let (half_width, half_depth) = if up <= from_centimetres(make.deck_height) {
            (half(sine, cosine), half(cosine, sine))
        } else {
            (from_centimetres(make.turret_width) / 2, from_centimetres(make.turret_width) / 2)
        };
        let heights = -margin..=from_centimetres(make.height) + margin;
        (aside <= half_width + margin && heights.contains(&up))
            .then_some(Target { along: along - half_depth, station: other.station })
    });
    targets.min_by_key(|target| target.along)
}

/// The place so far along a path.
pub(super) fn place_on(path: &Path, along: i32) -> [i32; 3] {
    let (east, north) = sin_cos(path.bearing);
    let [x, y] = path.from;
    [x.0 + scale_long(along, east), y.0 + scale_long(along, north), path.height_at(along)]
}
