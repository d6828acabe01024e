//! Vectors and axes, in metres east, north and up.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vector {
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) z: f64,
}

pub(super) const fn vector(x: f64, y: f64, z: f64) -> Vector {
    Vector { x, y, z }
}

impl Vector {
    pub(super) const UP: Self = vector(0.0, 0.0, 1.0);

    /// The level unit vector on a bearing.
    pub(super) fn on_bearing(degrees: f64) -> Self {
        vector(degrees.to_radians().sin(), degrees.to_radians().cos(), 0.0)
    }

    pub(super) fn mean(points: &[Self]) -> Self {
        points.iter().fold(Self::default(), |sum, &point| sum + point) * (1.0 / points.len() as f64)
    }

    /// Square to a plane polygon, and twice its area long.
    pub(super) fn normal_to(corners: &[Self]) -> Self {
        let fan = corners.windows(2).map(|side| (side[0] - corners[0]).cross(side[1] - corners[0]));
        fan.fold(Self::default(), Add::add)
    }

    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub(super) fn cross(self, other: Self) -> Self {
        vector(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(super) fn unit(self) -> Self {
        self * (1.0 / self.length())
    }

    pub(super) fn at_height(self, z: f64) -> Self {
        Self { z, ..self }
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        vector(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        vector(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        vector(self.x * factor, self.y * factor, self.z * factor)
    }
}

/// An origin and three unit vectors at right angles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axes {
    pub(super) origin: Vector,
    pub(super) right: Vector,
    pub(super) ahead: Vector,
    pub(super) up: Vector,
}

impl Axes {
    /// Standing on a surface with this normal, and pointing the same way as `towards` on the map.
    pub(super) fn standing(origin: Vector, up: Vector, towards: Vector) -> Self {
        let ahead = towards.at_height(-towards.at_height(0.0).dot(up) / up.z).unit();
        Self { origin, right: ahead.cross(up), ahead, up }
    }

    /// The place that is so far to the right of the origin, ahead of it and above it.
    pub(super) fn place(&self, local: Vector) -> Vector {
        self.origin + self.right * local.x + self.ahead * local.y + self.up * local.z
    }

    /// The inverse of [`Self::place`].
    pub(super) fn local(&self, place: Vector) -> Vector {
        let offset = place - self.origin;
        vector(offset.dot(self.right), offset.dot(self.ahead), offset.dot(self.up))
    }

    pub(super) fn moved(self, local: Vector) -> Self {
        Self { origin: self.place(local), ..self }
    }

    pub(super) fn turned_right(self, degrees: f64) -> Self {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let ahead = self.ahead * cosine + self.right * sine;
        Self { ahead, right: ahead.cross(self.up), ..self }
    }

    pub(super) fn raised(self, degrees: f64) -> Self {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let ahead = self.ahead * cosine + self.up * sine;
        Self { ahead, up: self.right.cross(ahead), ..self }
    }
}

/// The sides of a polygon, the closing one included.
pub(super) fn sides<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Whether a place is inside a border, seen from above.
pub(super) fn encloses(border: &[Vector], place: Vector) -> bool {
    let crosses_to_the_east = |&(a, b): &(Vector, Vector)| {
        (a.y <= place.y) != (b.y <= place.y)
            && a.x + (b.x - a.x) * (place.y - a.y) / (b.y - a.y) > place.x
    };
    sides(border).filter(crosses_to_the_east).count() % 2 == 1
}
