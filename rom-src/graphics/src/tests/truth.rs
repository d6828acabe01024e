//! The world in metres and floating point.

use core::f64::consts::TAU;
use core::ops::{Add, Mul, Sub};

use simnet83_abi::station_data::{Magnification, OwnVehicle};
use simnet83_abi::terrain::{Hill, Xyz};
use simnet83_abi::units::Angle;

/// A fine step, in metres.
pub(super) const FINE: f64 = 100_000.0 / 16_777_216.0;
pub(super) const UP: V3 = V3(0.0, 0.0, 1.0);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct V3(pub(super) f64, pub(super) f64, pub(super) f64);

impl V3 {
    pub(super) fn of(at: Xyz) -> Self {
        let grid = |steps: u16| f64::from(steps) * 256.0 * FINE;
        Self(grid(at.x.0), grid(at.y.0), f64::from(at.z.0) / 16.0)
    }

    pub(super) fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1 + self.2 * other.2
    }

    pub(super) fn cross(self, Self(x, y, z): Self) -> Self {
        Self(self.1 * z - self.2 * y, self.2 * x - self.0 * z, self.0 * y - self.1 * x)
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(super) fn unit(self) -> Self {
        self * (1.0 / self.length())
    }
}

impl Add for V3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl Sub for V3 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for V3 {
    type Output = Self;

    fn mul(self, by: f64) -> Self {
        Self(self.0 * by, self.1 * by, self.2 * by)
    }
}

pub(super) fn radians(angle: Angle) -> f64 {
    f64::from(angle.signed()) * TAU / 65_536.0
}

pub(super) struct Sphere {
    pub(super) hill: Hill,
    pub(super) centre: V3,
    pub(super) radius: f64,
}

impl Sphere {
    pub(super) fn new(hill: &Hill) -> Self {
        let radius = f64::from(hill.radius);
        let centre = V3::of(hill.position) + UP * (f64::from(hill.height.0) / 16.0 - radius);
        Self { hill: *hill, centre, radius }
    }

    /// How far along a unit ray it first meets the hill.
    pub(super) fn hit(&self, from: V3, ray: V3) -> Option<f64> {
        let to_centre = self.centre - from;
        let along = to_centre.dot(ray);
        let inside = self.radius * self.radius - to_centre.dot(to_centre) + along * along;
        let distance = along - inside.sqrt();
        (distance > 0.0 && from.2 + ray.2 * distance >= 0.0).then_some(distance)
    }
}

/// The point of the ground at a place, and its normal.
pub(super) fn ground(spheres: &[Sphere], x: f64, y: f64) -> (V3, V3) {
    let sky = V3(x, y, 3000.0);
    let tops = spheres.iter().filter_map(|sphere| {
        let point = sky - UP * sphere.hit(sky, UP * -1.0)?;
        Some((point, (point - sphere.centre).unit()))
    });
    tops.max_by(|a, b| a.0.2.total_cmp(&b.0.2)).unwrap_or((V3(x, y, 0.0), UP))
}

pub(super) struct Window {
    pub(super) eye: V3,
    pub(super) focal: f64,
    right: V3,
    ahead: V3,
    up: V3,
}

impl Window {
    /// The eight views, from the table in the manual.
    pub(super) fn all(spheres: &[Sphere], own: &OwnVehicle) -> [Self; 8] {
        let pose = own.pose;
        let (point, up) = ground(spheres, f64::from(pose.x.0) * FINE, f64::from(pose.y.0) * FINE);
        let (sine, cosine) = radians(pose.heading).sin_cos();
        let nose = up.cross(V3(cosine, -sine, 0.0)).unit();
        let window = |height: f64, turn: f64, raise: f64, across: f64| {
            let level = nose * turn.cos() + nose.cross(up) * turn.sin();
            let (ahead, right) = (level * raise.cos() + up * raise.sin(), level.cross(up));
            let focal = 256.0 / (across / 2.0).to_radians().tan();
            Self { eye: point + up * height, focal, right, ahead, up: right.cross(ahead) }
        };
        let turret = radians(pose.turret);
        let driver = |turn: f64| window(1.5, turn.to_radians(), 0.0, 60.0);
        let cupola = |turn: f64| window(2.3, turret + turn.to_radians(), 0.0, 60.0);
        let sight = if own.magnification == Magnification::Ten { 6.0 } else { 20.0 };
        let gunner = window(2.3, turret, radians(pose.elevation), sight);
        let [a, b, c] = [-60.0, 0.0, 60.0].map(driver);
        let [d, e, f, g] = [-60.0, 0.0, 60.0, -120.0].map(cupola);
        [a, b, c, d, e, f, g, gunner]
    }

    /// The unit ray through a point, in pixels right of and below the centre.
    pub(super) fn ray(&self, [x, y]: [f64; 2]) -> V3 {
        (self.ahead * self.focal + self.right * x - self.up * y).unit()
    }

    /// Where a place falls, if that is within `margin` pixels of the picture.
    pub(super) fn project(&self, place: V3, margin: f64) -> Option<[f64; 2]> {
        let to = place - self.eye;
        let depth = to.dot(self.ahead);
        let at = [to.dot(self.right), -to.dot(self.up)].map(|part| part * self.focal / depth);
        (depth > 0.0 && at[0].abs().max(at[1].abs()) < 256.0 + margin).then_some(at)
    }
}
