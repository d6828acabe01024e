//! The dimensions of features and tanks, and the polygons that they make.

use simnet83_abi::disk::VehicleKind;
use simnet83_abi::terrain::SimpleKind;

use super::space::{Axes, Vector, sides, vector};

pub(super) type Polygon = Vec<Vector>;

/// Heights and half-widths from the ground up, as shares of the whole height.
type Profile = &'static [(f64, f64)];

#[rustfmt::skip]
const BROADLEAF: Profile = &[
    (0.0, 0.05), (0.23, 0.05), (0.23, 0.17), (0.36, 0.34), (0.56, 0.4), (0.84, 0.32), (1.0, 0.12),
];
#[rustfmt::skip]
const CONIFER: Profile = &[
    (0.0, 0.05), (0.14, 0.05), (0.14, 0.3), (0.33, 0.215), (0.52, 0.12), (0.52, 0.19), (0.76, 0.1),
    (1.0, 0.01),
];
#[rustfmt::skip]
const POPLAR: Profile = &[
    (0.0, 0.05), (0.13, 0.05), (0.13, 0.07), (0.26, 0.15), (0.45, 0.175), (0.78, 0.13), (1.0, 0.03),
];
const BUSH: Profile = &[(0.0, 0.52), (0.18, 0.69), (0.4, 0.75), (0.79, 0.59), (1.0, 0.23)];
const ROCK: Profile = &[(0.0, 0.7), (0.2, 0.69), (0.4, 0.64), (0.85, 0.42), (1.0, 0.15)];

/// Across and up, as shares of a cloud's half-width and height.
#[rustfmt::skip]
const CLOUD: &[(f64, f64)] = &[
    (0.8, 0.0), (-0.8, 0.0), (-1.0, 0.2), (-0.88, 0.52), (-0.56, 0.7), (-0.327, 0.648),
    (-0.28, 0.8), (0.1, 1.0), (0.48, 0.88), (0.85, 0.5), (1.0, 0.2),
];
const CLOUD_HALF_WIDTH: f64 = 1.5;
/// An octagon with these corners is 0.4 across, on average.
const SILO_CORNER: f64 = 0.205;
/// The station has a building's template at this many headings in a turn.
const BUILDING_HEADINGS: f64 = 64.0;

/// No simple feature reaches farther from its middle than this many times its height.
pub(super) const REACH: f64 = 1.7;

/// A simple feature: a tree, bush, rock, building, silo or cloud.
#[derive(Clone, Copy, Debug)]
pub(super) struct Upright {
    pub(super) kind: SimpleKind,
    pub(super) base: Vector,
    pub(super) height: f64,
    pub(super) variant: u8,
}

impl Upright {
    pub(super) fn middle(&self) -> Vector {
        self.base + Vector::UP * (self.height / 2.0)
    }

    /// The polygons that face a camera.
    pub(super) fn faces(&self, camera: &Axes) -> Vec<Polygon> {
        let place = |towards: Vector, shares: Vec<Vector>| -> Polygon {
            let axes = Axes::standing(self.base, Vector::UP, towards);
            shares.into_iter().map(|share| axes.place(share * self.height)).collect()
        };
        let flat = |profile: Profile| {
            let right = profile.iter().map(|&(z, half)| vector(half, 0.0, z));
            let left = profile.iter().rev().map(|&(z, half)| vector(-half, 0.0, z));
            vec![place(camera.ahead, right.chain(left).collect())]
        };
        match self.kind {
            SimpleKind::Tree if self.variant % 2 == 1 => flat(CONIFER),
            SimpleKind::Tree if self.variant % 8 == 6 => flat(POPLAR),
            SimpleKind::Tree => flat(BROADLEAF),
            SimpleKind::Bush => flat(BUSH),
            SimpleKind::Rock => flat(ROCK),
            SimpleKind::Cloud => {
                let outline = CLOUD.iter().map(|&(x, z)| vector(x * CLOUD_HALF_WIDTH, 0.0, z));
                vec![place(self.base - camera.origin, outline.collect())]
            }
            SimpleKind::Silo => {
                let corner = |eighth| Vector::on_bearing(45.0 * f64::from(eighth)) * SILO_CORNER;
                let ring = |z| (0..8).map(|eighth| corner(eighth).at_height(z)).collect();
                let north = Vector::on_bearing(0.0);
                solid(&[0.0, 1.0].map(|z| place(north, ring(z))), camera.origin)
            }
            SimpleKind::Building => {
                let steps = (f64::from(self.variant) / 256.0 * BUILDING_HEADINGS).round();
                let ridge = Vector::on_bearing(steps / BUILDING_HEADINGS * 360.0);
                let gable = [(-0.6, 0.0), (-0.6, 0.6), (0.0, 1.0), (0.6, 0.6), (0.6, 0.0)];
                let end = |y| place(ridge, gable.map(|(x, z)| vector(x, y, z)).to_vec());
                solid(&[-0.9, 0.9].map(end), camera.origin)
            }
        }
    }
}

/// The faces that show their outsides to an eye, of the convex solid that joins these rings.
pub(super) fn solid(rings: &[Polygon], eye: Vector) -> Vec<Polygon> {
    let inside = Vector::mean(&rings.concat());
    let mut faces = vec![rings[0].clone(), rings[rings.len() - 1].clone()];
    for pair in rings.windows(2) {
        faces.extend(sides(&pair[0]).zip(sides(&pair[1])).map(|((a, b), (d, c))| vec![a, b, c, d]));
    }
    faces.retain(|face| {
        let normal = Vector::normal_to(face);
        normal.dot(eye - face[0]) * normal.dot(inside - face[0]) < 0.0
    });
    faces
}

/// A level slice of part of a tank: its height, and the corners of its right half from the front.
pub(super) type Slice = (f64, &'static [(f64, f64)]);

/// A make of tank, in metres.
pub(super) struct Make {
    /// From the ground under the turret's pivot. The last slice is the deck.
    pub(super) hull: [Slice; 3],
    /// From the pivot, on the deck.
    pub(super) turret: [Slice; 2],
    /// From the pivot.
    pub(super) trunnion: Vector,
    /// From the trunnion.
    pub(super) barrel: [Slice; 2],
}

impl Make {
    pub(super) fn of(kind: VehicleKind) -> &'static Self {
        match kind {
            VehicleKind::M1 => &M1,
            VehicleKind::T72 => &T72,
            VehicleKind::Supply | VehicleKind::Repair => unreachable!("no scene has one"),
        }
    }

    pub(super) fn deck(&self) -> f64 {
        self.hull[2].0
    }

    pub(super) fn height(&self) -> f64 {
        self.deck() + self.turret[1].0
    }
}

const M1: Make = Make {
    hull: [
        (0.0, &[(1.83, 3.0), (1.83, -3.1)]),
        (0.85, &[(1.83, 3.92), (1.83, -4.0)]),
        (1.5, &[(1.83, 2.3), (1.83, -4.0)]),
    ],
    turret: [
        (0.0, &[(0.6, 1.95), (1.7, 1.1), (1.5, -2.6)]),
        (0.87, &[(0.5, 1.5), (1.42, 0.79), (1.25, -2.4)]),
    ],
    trunnion: vector(0.0, 1.7, 0.42),
    barrel: [(-0.09, &[(0.09, 4.07), (0.09, 0.0)]), (0.09, &[(0.09, 4.07), (0.09, 0.0)])],
};

const T72: Make = Make {
    hull: [
        (0.0, &[(1.79, 2.6), (1.79, -2.7)]),
        (0.9, &[(1.79, 3.45), (1.79, -3.5)]),
        (1.4, &[(1.79, 2.0), (1.79, -3.3)]),
    ],
    turret: [
        (0.0, &[(0.7, 1.4), (1.4, 0.0), (0.8, -1.4)]),
        (0.83, &[(0.42, 0.84), (0.84, 0.0), (0.48, -0.84)]),
    ],
    trunnion: vector(0.0, 1.2, 0.34),
    barrel: [(-0.09, &[(0.09, 4.83), (0.09, 0.0)]), (0.09, &[(0.09, 4.83), (0.09, 0.0)])],
};

/// The rings of a part that is mounted on these axes.
pub(super) fn rings(slices: &[Slice], mount: &Axes) -> Vec<Polygon> {
    let ring = |&(z, half): &Slice| {
        let right = half.iter().map(|&(x, y)| vector(x, y, z));
        let left = half.iter().rev().map(|&(x, y)| vector(-x, y, z));
        right.chain(left).map(|corner| mount.place(corner)).collect()
    };
    slices.iter().map(ring).collect()
}
