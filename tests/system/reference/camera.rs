//! Where each view looks from, and its perspective. Pixel (0, 0) spans 0 to 1 from the top left.

use std::ops::Range;

use simnet83_exercise::View;

use super::space::{Axes, Vector, sides, vector};
use super::world::Tank;

pub(super) const SIDE: usize = View::SIDE;
const HALF: f64 = SIDE as f64 / 2.0;
/// Nothing nearer than this is seen.
const NEAR: f64 = 0.001;

/// A column and a row.
pub(super) type Spot = [f64; 2];

pub(super) struct Camera {
    pub(super) axes: Axes,
    /// Pixels to a radian, at the centre.
    pub(super) focal: f64,
}

impl Camera {
    pub(super) fn new(tank: &Tank, view: View, magnification: u8) -> Self {
        let (mount, height, turn, across) = match (view, magnification) {
            (View::DriverLeft, _) => (tank.hull, 1.5, -60.0, 60.0),
            (View::DriverCenter, _) => (tank.hull, 1.5, 0.0, 60.0),
            (View::DriverRight, _) => (tank.hull, 1.5, 60.0, 60.0),
            (View::CommanderLeft, _) => (tank.turret, 2.3, -60.0, 60.0),
            (View::CommanderCenter, _) => (tank.turret, 2.3, 0.0, 60.0),
            (View::CommanderRight, _) => (tank.turret, 2.3, 60.0, 60.0),
            (View::Loader, _) => (tank.turret, 2.3, -120.0, 60.0),
            (View::Gunner, 3) => (tank.gun, 2.3, 0.0, 20.0),
            (View::Gunner, 10) => (tank.gun, 2.3, 0.0, 6.0_f64),
            (View::Gunner, power) => panic!("the sight has no {power}x"),
        };
        let origin = tank.hull.place(Vector::UP * height);
        let focal = HALF / (across / 2.0).to_radians().tan();
        Self { axes: Axes { origin, ..mount.turned_right(turn) }, focal }
    }

    pub(super) fn eye(&self) -> Vector {
        self.axes.origin
    }

    /// The ray through a pixel's centre, scaled to reach a depth of one metre.
    pub(super) fn ray(&self, column: usize, row: usize) -> Vector {
        let [right, down] = [column, row].map(|at| (at as f64 + 0.5 - HALF) / self.focal);
        self.axes.ahead + self.axes.right * right - self.axes.up * down
    }

    /// From one pixel's ray to that of the next on its right.
    pub(super) fn ray_step(&self) -> Vector {
        self.axes.right * (1.0 / self.focal)
    }

    /// The pixels that a length would span, square on at the range of a place.
    pub(super) fn pixels(&self, length: f64, place: Vector) -> f64 {
        length * self.focal / (place - self.eye()).length()
    }

    /// False if a ball is surely out of view.
    pub(super) fn may_see(&self, centre: Vector, radius: f64) -> bool {
        let at = self.axes.local(centre);
        at.x.abs().max(at.z.abs()) < at.y * HALF / self.focal + 1.2 * radius
    }

    /// The pixel that a place is in.
    pub(super) fn pixel(&self, place: Vector) -> Option<[usize; 2]> {
        let local = self.axes.local(place);
        let spot = self.project(local);
        let in_view = local.y > NEAR && spot.iter().all(|at| (0.0..SIDE as f64).contains(at));
        in_view.then(|| spot.map(|at| at as usize))
    }

    /// The part of a polygon that is in view.
    pub(super) fn outline(&self, corners: &[Vector]) -> Vec<Spot> {
        let spread = HALF / self.focal;
        let walls = [
            (vector(0.0, 1.0, 0.0), NEAR),
            (vector(1.0, spread, 0.0), 0.0),
            (vector(-1.0, spread, 0.0), 0.0),
            (vector(0.0, spread, 1.0), 0.0),
            (vector(0.0, spread, -1.0), 0.0),
        ];
        let local = corners.iter().map(|&corner| self.axes.local(corner)).collect();
        let inside = walls.into_iter().fold(local, cut);
        inside.into_iter().map(|corner| self.project(corner)).collect()
    }

    fn project(&self, local: Vector) -> Spot {
        [local.x, -local.z].map(|off| HALF + off * self.focal / local.y)
    }
}

/// What is left of a polygon on the inner side of a wall.
fn cut(corners: Vec<Vector>, (inward, offset): (Vector, f64)) -> Vec<Vector> {
    let mut kept = Vec::new();
    for (from, to) in sides(&corners) {
        let [before, after] = [from, to].map(|corner| corner.dot(inward) - offset);
        if before >= 0.0 {
            kept.push(from);
        }
        if (before >= 0.0) != (after >= 0.0) {
            kept.push(from + (to - from) * (before / (before - after)));
        }
    }
    kept
}

/// The least and greatest column, and the same of rows.
pub(super) fn bounds(spots: &[Spot]) -> [[f64; 2]; 2] {
    [0, 1].map(|axis| {
        let widen =
            |[least, most]: [f64; 2], spot: &Spot| [least.min(spot[axis]), most.max(spot[axis])];
        spots.iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen)
    })
}

/// The least width of a strip that holds an outline and runs along one of its sides.
pub(super) fn thickness(outline: &[Spot]) -> f64 {
    let across = |(from, to): (Spot, Spot)| {
        let [right, down] = [to[0] - from[0], to[1] - from[1]];
        let offsets = outline.iter().map(|spot| spot[0] * down - spot[1] * right);
        let (least, most) = (offsets.clone().reduce(f64::min)?, offsets.reduce(f64::max)?);
        (right.hypot(down) > 1e-6).then(|| (most - least) / right.hypot(down))
    };
    sides(outline).filter_map(across).reduce(f64::min).unwrap_or(0.0)
}

/// The columns or rows whose centres lie between two bounds.
pub(super) fn centres([least, most]: [f64; 2]) -> Range<usize> {
    let first_from = |bound: f64| ((bound - 0.5).ceil() as usize).min(SIDE);
    first_from(least)..first_from(most).max(first_from(least))
}
