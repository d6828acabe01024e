//! A patch of terrain in metres, read from its feature lists, and the tanks that stand on it.

use std::collections::BTreeSet;

use simnet83_abi::disk::VehicleKind;
use simnet83_abi::terrain::{self as lists, Feature, Features, GroundType, Xy, Xyz};
use simnet83_abi::units::{Height, Square};
use simnet83_exercise::Pose;
use simnet83_terrain::Terrain;

use super::paint::{Kind, Paint};
use super::shapes::{Make, Polygon, Upright, rings};
use super::space::{Axes, Vector, encloses, sides, vector};

pub(super) const METRES_A_GRID_STEP: f64 = 100_000.0 / 65_536.0;
/// An arc cut into this many chords is true to a few millimetres.
const CHORDS: u32 = 48;

/// The cap of a sphere.
#[derive(Clone, Debug)]
pub(super) struct Hill {
    pub(super) centre: Vector,
    pub(super) radius: f64,
    /// Infinite on a bare hill.
    pub(super) tree_line: f64,
    pub(super) patches: Vec<Sheet>,
}

impl Hill {
    fn new(hill: &lists::Hill) -> Self {
        let radius = f64::from(hill.radius);
        let centre = place(hill.position).at_height(metres(hill.height) - radius);
        let tree_line = if hill.tree_line.0 == 0 { f64::INFINITY } else { metres(hill.tree_line) };
        Self { centre, radius, tree_line, patches: Vec::new() }
    }

    pub(super) fn height(&self) -> f64 {
        self.centre.z + self.radius
    }

    /// The square of the distance from an eye to its crest.
    pub(super) fn tangent_squared(&self, eye: Vector) -> f64 {
        (self.centre - eye).dot(self.centre - eye) - self.radius.powi(2)
    }

    /// The radius of its cross-section at a height.
    pub(super) fn girth(&self, z: f64) -> f64 {
        (self.radius.powi(2) - (z - self.centre.z).powi(2)).sqrt()
    }

    /// The height of the sphere's upper half at a place, which is negative beyond the foot.
    fn height_at(&self, place: Vector) -> f64 {
        let off = (place - self.centre).at_height(0.0);
        self.centre.z + (self.radius.powi(2) - off.dot(off)).max(0.0).sqrt() - 1e-9
    }

    /// What covers a point of its surface.
    pub(super) fn paint_at(&self, point: Vector) -> Paint {
        match self.patches.iter().rfind(|patch| encloses(&patch.corners, point)) {
            Some(patch) => patch.paint,
            None if point.z > self.tree_line => Paint::of(Kind::TreeLine),
            None => Paint::of(Kind::Hill),
        }
    }
}

/// A polygon of one paint, which looks the same from both sides.
#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub(super) paint: Paint,
    pub(super) corners: Polygon,
}

impl Sheet {
    /// The centre and radius of a ball that holds it.
    pub(super) fn ball(&self) -> (Vector, f64) {
        let middle = Vector::mean(&self.corners);
        (middle, self.corners.iter().map(|&corner| (corner - middle).length()).fold(0.0, f64::max))
    }
}

/// One segment of a river or trench.
#[derive(Clone, Debug)]
pub(super) struct Channel {
    /// The gap in the plain, with the paint of the walls.
    pub(super) opening: Sheet,
    /// The left wall, the water or the floor, and the right wall.
    pub(super) lining: [Sheet; 3],
}

impl Channel {
    pub(super) fn floor(&self) -> &Sheet {
        &self.lining[1]
    }

    /// A lip on a square's side has no wall: there the channel goes on in the next square.
    pub(super) fn walls(&self) -> impl Iterator<Item = &Sheet> {
        let is_side = |from: f64, to: f64| {
            from == to && (from - (from / 1000.0).round() * 1000.0).abs() < METRES_A_GRID_STEP
        };
        let [left, _, right] = &self.lining;
        [(left, &left.corners[..2]), (right, &right.corners[2..])]
            .into_iter()
            .filter(move |(_, lip)| !is_side(lip[0].x, lip[1].x) && !is_side(lip[0].y, lip[1].y))
            .map(|(wall, _)| wall)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct World {
    pub(super) hills: Vec<Hill>,
    pub(super) uprights: Vec<Upright>,
    /// Ponds, fields and the segments of streams. The later lies on top.
    pub(super) flats: Vec<Sheet>,
    /// Two rivers that cross join, as do two trenches. A river lies on top of a trench.
    pub(super) channels: Vec<Channel>,
    /// Segments, which bridge the channels.
    pub(super) roads: Vec<Sheet>,
    /// Panels.
    pub(super) fences: Vec<Sheet>,
}

impl World {
    /// The 10 x 10 squares around a corner of the kilometre grid, and their distant background.
    pub(super) fn around(terrain: &Terrain, kilometres: [u8; 2]) -> Self {
        let [west, south] = kilometres.map(|centre| centre.clamp(5, 95) - 5);
        let square = |n: u8| Square { column: west + n % 10, row: south + n / 10 };
        let squares = (0..100).map(|n| terrain.square(square(n)).unwrap());
        let lists: Vec<_> = squares.chain([terrain.background(square(0)).unwrap()]).collect();
        let features = || lists.iter().flat_map(|list| Features::new(list));

        let hills: BTreeSet<_> = features()
            .filter_map(|feature| if let Feature::Hill(hill) = feature { Some(hill) } else { None })
            .collect();
        let mut world = Self { hills: hills.iter().map(Hill::new).collect(), ..Self::default() };
        features().for_each(|feature| world.add(feature));
        world
    }

    fn add(&mut self, feature: Feature) {
        match feature {
            Feature::Hill(_) => {}
            Feature::Simple(simple) => self.uprights.push(Upright {
                kind: simple.kind,
                base: place(simple.position),
                height: metres(simple.height()),
                variant: simple.variant,
            }),
            Feature::Flat(flat) => {
                let kind = if flat.ground == GroundType::Water { Kind::Pond } else { Kind::Field };
                let paint = Paint::ground(kind, flat.ground);
                self.flats.push(Sheet { paint, corners: border(&flat) });
            }
            Feature::Segmented(way) => {
                let (kind, sheets) = match way.ground {
                    GroundType::Water => (Kind::Stream, &mut self.flats),
                    _ => (Kind::Road, &mut self.roads),
                };
                let [left, right] = [way.left, way.right].map(|edge| line(edge.iter(), 0.0));
                sheets.extend(strip(Paint::ground(kind, way.ground), &left, &right));
            }
            Feature::Fence(fence) => {
                let feet: Vec<_> = fence.posts.iter().map(place).collect();
                let rise = Vector::UP * metres(fence.height);
                let tops: Vec<_> = feet.iter().map(|&foot| foot + rise).collect();
                self.fences.extend(strip(Paint::of(Kind::Fence), &feet, &tops));
            }
            Feature::Compound(compound) => self.channels.extend(channels(&compound)),
            Feature::SphericalPatch(patch) => {
                let corners: Polygon = patch.vertices.iter().skip(1).map(place).collect();
                let misfit = |hill: &Hill| -> f64 {
                    corners.iter().map(|&corner| (hill.height_at(corner) - corner.z).abs()).sum()
                };
                let hill = self.hills.iter_mut().min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
                let paint = Paint::ground(Kind::Patch, patch.ground);
                hill.expect("a patch lies on a hill").patches.push(Sheet { paint, corners });
            }
        }
    }

    /// The point of the ground at a place, and the normal there.
    pub(super) fn ground(&self, place: Vector) -> (Vector, Vector) {
        let mut highest = (place.at_height(0.0), Vector::UP);
        for hill in &self.hills {
            let point = place.at_height(hill.height_at(place));
            if point.z > highest.0.z {
                highest = (point, (point - hill.centre).unit());
            }
        }
        highest
    }

    /// A tank that stands square to the ground under its middle. The pose's own height is not used.
    pub(super) fn stand(&self, kind: VehicleKind, pose: &Pose) -> Tank {
        let make = Make::of(kind);
        let (ground, normal) = self.ground(vector(pose.x, pose.y, 0.0));
        let hull = Axes::standing(ground, normal, Vector::on_bearing(pose.heading));
        let turret = hull.moved(Vector::UP * make.deck()).turned_right(pose.turret);
        Tank { make, hull, turret, gun: turret.moved(make.trunnion).raised(pose.elevation) }
    }
}

pub(super) struct Tank {
    pub(super) make: &'static Make,
    pub(super) hull: Axes,
    pub(super) turret: Axes,
    pub(super) gun: Axes,
}

impl Tank {
    /// The tank as other stations know it: a state vector has its height in sixteenths of a metre.
    pub(super) fn into_reported(mut self) -> Self {
        let height = self.hull.origin.z;
        for mount in [&mut self.hull, &mut self.turret, &mut self.gun] {
            mount.origin.z += (height * 16.0).round() / 16.0 - height;
        }
        self
    }

    /// The rings of the hull, the turret and the barrel.
    pub(super) fn parts(&self) -> [Vec<Polygon>; 3] {
        [
            rings(&self.make.hull, &self.hull),
            rings(&self.make.turret, &self.turret),
            rings(&self.make.barrel, &self.gun),
        ]
    }
}

fn metres(height: Height) -> f64 {
    f64::from(height.0) / 16.0
}

fn place(at: Xyz) -> Vector {
    let [x, y] = [at.x, at.y].map(|steps| f64::from(steps.0) * METRES_A_GRID_STEP);
    vector(x, y, metres(at.z))
}

fn line(points: impl Iterator<Item = Xy>, z: f64) -> Vec<Vector> {
    points.map(|point| place(point.at(Height(0))).at_height(z)).collect()
}

/// The quadrilaterals between two lines.
fn strip(paint: Paint, left: &[Vector], right: &[Vector]) -> Vec<Sheet> {
    let ends = left.windows(2).zip(right.windows(2));
    ends.map(|(a, b)| Sheet { paint, corners: vec![a[0], a[1], b[1], b[0]] }).collect()
}

fn channels(compound: &lists::Compound) -> Vec<Channel> {
    let profile = compound.profile;
    let (kind, ground, [left, right]) = match profile.water_depth {
        Height(0) => (Kind::Trench, profile.bottom, [2, 3]),
        _ => (Kind::River, GroundType::Water, [1, 4]),
    };
    let level = metres(profile.water_depth) - metres(profile.bottom_depth);
    let [left_top, left, right, right_top] = [(0, 0.0), (left, level), (right, level), (5, 0.0)]
        .map(|(index, z)| line(compound.lines[index].iter(), z));
    let wall = Paint::ground(kind, profile.wall);
    let linings = [
        strip(wall, &left_top, &left),
        strip(Paint::ground(kind, ground), &left, &right),
        strip(wall, &right, &right_top),
    ];
    let channel = |(index, opening): (usize, Sheet)| Channel {
        opening,
        lining: linings.each_ref().map(|sheets| sheets[index].clone()),
    };
    strip(wall, &left_top, &right_top).into_iter().enumerate().map(channel).collect()
}

fn border(flat: &lists::Flat) -> Polygon {
    let ends = line([flat.start].into_iter().chain(flat.border.iter().map(|side| side.end)), 0.0);
    let section = |((from, to), side): ((Vector, Vector), lists::BorderSection)| match side.radius {
        0 => vec![from],
        radius => arc(from, to, radius.into()),
    };
    sides(&ends).zip(flat.border.iter()).flat_map(section).collect()
}

/// Points along the shorter arc, but for its end. It runs clockwise if the radius is positive.
fn arc(from: Vector, to: Vector, radius: f64) -> Vec<Vector> {
    let half_chord = (to - from).length() / 2.0;
    if half_chord == 0.0 {
        return vec![from];
    }
    let size = radius.abs().max(half_chord);
    let half_angle = (half_chord / size).asin();
    let along = (to - from).unit();
    let outward = Vector::UP.cross(along) * radius.signum();
    let centre = Vector::mean(&[from, to]) - outward * (size * half_angle.cos());
    let point = |chord| {
        let angle = half_angle * (2.0 * f64::from(chord) / f64::from(CHORDS) - 1.0);
        centre + (outward * angle.cos() + along * angle.sin()) * size
    };
    (0..CHORDS).map(point).collect()
}
