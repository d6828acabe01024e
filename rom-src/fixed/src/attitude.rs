//! Which way a hull, a turret, a gun or a view points.

use simnet83_abi::lists::Vector;
use simnet83_abi::station_data::{Pose, Stance};
use simnet83_abi::units::Angle;

use crate::{ONE, mul, round, sin_cos};

/// Three unit vectors at right angles, each as fractions east, north and up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attitude {
    /// To its right.
    pub right: Vector,
    /// The way that it points.
    pub ahead: Vector,
    /// Its own vertical.
    pub up: Vector,
}

/// The attitudes of a tank's parts, each carried by the one before.
#[derive(Clone, Copy, Debug)]
pub struct Mounts {
    /// On the ground.
    pub hull: Attitude,
    /// On the hull.
    pub turret: Attitude,
    /// In the turret.
    pub gun: Attitude,
}

impl Mounts {
    /// Those of a tank that points and stands so.
    pub fn new(pose: &Pose, stance: &Stance) -> Self {
        let (east, north) = sin_cos(pose.heading);
        let mut hull =
            Attitude { right: [north, -east, 0], ahead: [east, north, 0], up: [0, 0, ONE] };
        rotate(&mut hull.ahead, &mut hull.up, stance.pitch);
        rotate(&mut hull.up, &mut hull.right, stance.roll);
        let turret = hull.turned(pose.turret);
        let mut gun = turret;
        rotate(&mut gun.ahead, &mut gun.up, pose.elevation);
        Self { hull, turret, gun }
    }
}

impl Attitude {
    /// Turned to the right about its own vertical axis.
    pub fn turned(mut self, angle: Angle) -> Self {
        rotate(&mut self.ahead, &mut self.right, angle);
        self
    }
}

/// How far a hull's lean raises a turret that is turned so far from ahead. It is exact for a small lean.
pub fn tilt(stance: &Stance, turret: Angle) -> Angle {
    let (sine, cosine) = sin_cos(turret);
    Angle(round(mul(stance.pitch.signed(), cosine) - mul(stance.roll.signed(), sine)) as u16)
}

/// Turns two axes in their plane, the first towards the second.
#[inline(never)]
fn rotate(first: &mut Vector, second: &mut Vector, angle: Angle) {
    if angle == Angle(0) {
        return;
    }
    // Rounding errors could carry a part past 1, where it would wrap.
    let part = |sum: i32| round(sum.clamp(-(0x7FFF << 15), 0x7FFF << 15));
    let (sine, cosine) = sin_cos(angle);
    for (a, b) in first.iter_mut().zip(second) {
        (*a, *b) = (part(mul(*a, cosine) + mul(*b, sine)), part(mul(*b, cosine) - mul(*a, sine)));
    }
}
