//! Scenes that follow from a seed.

use fastrand::Rng;
use simnet83_abi::disk::VehicleKind;

use super::paint::Kind;
use super::scenes::{MIDDLE_OF_MAP, Scene, Vehicle};
use super::space::Vector;
use super::world::{Sheet, World};

/// Seeded choices of sizes and places.
pub(super) struct Dice(Rng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub(super) fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * self.0.f64()
    }

    /// As likely to be in one octave as another.
    pub(super) fn spread(&mut self, least: f64, most: f64) -> f64 {
        self.between(least.ln(), most.ln()).exp()
    }

    pub(super) fn bearing(&mut self) -> f64 {
        self.between(0.0, 360.0)
    }

    pub(super) fn near(&mut self, place: Vector, least: f64, most: f64) -> Vector {
        place + Vector::on_bearing(self.bearing()) * self.spread(least, most)
    }

    pub(super) fn tank(&mut self, at: Vector) -> Vehicle {
        let kind = if self.0.bool() { VehicleKind::M1 } else { VehicleKind::T72 };
        Vehicle::new(kind, at, self.bearing(), self.bearing())
    }

    /// A line of a few segments, through or close by a place.
    fn winding_line(&mut self, place: Vector, segment: f64) -> Vec<Vector> {
        let mut bearing = self.bearing();
        let mut points = vec![place - Vector::on_bearing(bearing) * (1.5 * segment)];
        for last in 0..4 {
            points.push(points[last] + Vector::on_bearing(bearing) * segment);
            bearing += self.between(-30.0, 30.0);
        }
        points
    }

    /// A border with a dent or two.
    fn ragged_border(&mut self, middle: Vector, radius: f64) -> Vec<Vector> {
        let first = self.bearing();
        let way = |side: u8| Vector::on_bearing(first + 360.0 / 7.0 * f64::from(side));
        (0..7).map(|side| middle + way(side) * (radius * self.between(0.5, 1.0))).collect()
    }

    /// Adds a feature of any kind but a hill's, with sizes like the generator's.
    pub(super) fn furnish(&mut self, scene: &mut Scene, kind: Kind, at: Vector) {
        let mut size = |key, least, most| format!("{key} = {:.2}", self.between(least, most));
        let sizes = match kind {
            Kind::Tree => size("height", 3.0, 16.0),
            Kind::Bush | Kind::Fence => size("height", 1.0, 2.0),
            Kind::Rock => size("height", 0.5, 1.5),
            Kind::Silo => size("height", 10.0, 18.0),
            Kind::Building => size("height", 4.0, 9.0) + ", " + &size("heading", 0.0, 360.0),
            Kind::Cloud => size("height", 40.0, 160.0) + ", " + &size("altitude", 200.0, 900.0),
            Kind::Road | Kind::Trench => size("width", 6.0, 9.0),
            Kind::Stream => size("width", 3.5, 5.0),
            Kind::River => size("width", 18.0, 28.0),
            Kind::Pond | Kind::Field => size("radius", 15.0, 70.0),
            _ => unreachable!("{kind:?} is not furniture"),
        };
        match kind {
            Kind::Fence => scene.lay(kind, &self.winding_line(at, 20.0), Some(sizes)),
            Kind::Road | Kind::Stream | Kind::River | Kind::Trench => {
                scene.lay(kind, &self.winding_line(at, 70.0), Some(sizes));
            }
            Kind::Pond | Kind::Field if self.0.bool() => {
                scene.lay(kind, &self.ragged_border(at, 60.0), None);
            }
            _ => scene.put(kind, at, &sizes),
        }
    }

    /// Adds a hill. A wooded one has a bare patch on the side that faces the own tank.
    fn raise_hill(&mut self, scene: &mut Scene, at: Vector, radius: f64, is_wooded: bool) {
        let height = (radius * self.between(0.08, 0.27)).clamp(10.0, 60.0);
        let sizes = format!("radius = {radius:.1}, height = {height:.1}");
        if !is_wooded {
            return scene.put(Kind::Hill, at, &sizes);
        }
        let tree_line = height * self.between(0.65, 0.85);
        scene.put(Kind::TreeLine, at, &format!("{sizes}, tree_line = {tree_line:.1}"));
        let patch = at + (scene.own.place() - at).unit() * (0.8 * radius);
        scene.lay(Kind::Patch, &self.ragged_border(patch, 0.17 * radius), None);
    }
}

/// Circles of ground that are taken. The station paints each thing whole, so it cannot show two
/// that pass through each other.
#[derive(Default)]
pub(super) struct Plots(Vec<(Vector, f64)>);

impl Plots {
    fn between_fences(world: &World) -> Self {
        let along = |panel: &Sheet| {
            let [from, to] = [0, 1].map(|post| panel.corners[post].at_height(0.0));
            (0..=10).map(move |tenths| (from + (to - from) * (f64::from(tenths) / 10.0), 1.0))
        };
        Self(world.fences.iter().flat_map(along).collect())
    }

    /// The first of the places offered that has room, even when it has snapped to the grid.
    pub(super) fn take(&mut self, radius: f64, offer: impl FnMut() -> Vector) -> Vector {
        let radius = radius + 1.1;
        let has_room = |&at: &Vector| {
            self.0.iter().all(|&(other, size)| (other - at).length() > size + radius)
        };
        let at = std::iter::repeat_with(offer).take(1000).find(has_room).expect("there is room");
        self.0.push((at, radius));
        at
    }
}

/// The sight starts at 3x, and is at 10x within a few frames, in which the turret turns and dips.
const CHANGE_OF_SIGHT: [&str; 2] = [
    "at = 0.2, magnification = 10, traverse = 0.2, elevate = -0.2",
    "at = 0.5, traverse = 0, elevate = 0",
];

/// Some of every kind of feature, near and far. With an odd seed, the tank stands on a slope.
pub(super) fn one_of_everything(seed: u64) -> Scene {
    use Kind::*;
    let mut dice = Dice::new(seed);
    let here = dice.near(MIDDLE_OF_MAP, 100.0, 40_000.0);
    let own = dice.tank(here).with_controls(&CHANGE_OF_SIGHT);
    let sight = own.start.heading + own.start.turret;
    let mut scene = Scene::new(format!("placed-{seed}"), own);

    if seed % 2 == 1 {
        // The gun looks along the slope, so that its sight rolls but keeps the horizon in view.
        let radius = dice.between(100.0, 200.0);
        let summit = here + Vector::on_bearing(sight + 90.0) * (radius * dice.between(0.6, 0.95));
        dice.raise_hill(&mut scene, summit, radius, false);
    }
    for (number, range) in [450.0, 700.0, 1200.0, 2200.0, 3800.0].into_iter().enumerate() {
        let bearing = if number < 3 { dice.bearing() } else { sight + dice.between(-6.0, 6.0) };
        let (summit, radius) =
            (here + Vector::on_bearing(bearing) * range, dice.between(100.0, 300.0));
        scene.change_lawfully(|scene| dice.raise_hill(scene, summit, radius, number % 3 == 0));
    }
    for kind in [Pond, Field, Road, Stream, River, Trench, Fence] {
        for (least, most) in [(15.0, 200.0), (100.0, 600.0)] {
            scene.change_lawfully(|scene| {
                let at = dice.near(here, least, most);
                dice.furnish(scene, kind, at);
            });
        }
    }
    let mut plots = Plots::between_fences(&scene.world());
    let on_sight = |dice: &mut Dice, least, most| {
        here + Vector::on_bearing(sight + dice.between(-2.0, 6.0)) * dice.spread(least, most)
    };
    for at in [
        plots.take(7.0, || dice.near(here, 12.0, 80.0)),
        plots.take(7.0, || on_sight(&mut dice, 150.0, 1200.0)),
    ] {
        scene.others.push(dice.tank(at));
    }
    // Each kind's count, the radius that holds one, and about where it shrinks to a pixel.
    let standing = [
        (Building, 8, 10.0, 2000.0),
        (Silo, 6, 4.0, 3000.0),
        (Tree, 30, 6.5, 1500.0),
        (Bush, 30, 1.5, 500.0),
        (Rock, 30, 1.0, 300.0),
    ];
    for (kind, count, radius, farthest) in standing {
        for _ in 0..count {
            let at = plots.take(radius, || dice.near(here, farthest / 40.0, farthest));
            dice.furnish(&mut scene, kind, at);
        }
        for _ in 0..count / 2 {
            let at = plots.take(radius, || on_sight(&mut dice, farthest / 5.0, 4000.0));
            dice.furnish(&mut scene, kind, at);
        }
    }
    for _ in 0..6 {
        let at = dice.near(here, 1200.0, 4000.0);
        dice.furnish(&mut scene, Cloud, at);
    }
    scene
}

/// A tank somewhere in generated terrain of the report's density.
pub(super) fn generated(seed: u64) -> Scene {
    let mut dice = Dice::new(seed);
    let here = dice.near(MIDDLE_OF_MAP, 100.0, 40_000.0);
    let own = dice.tank(here).with_controls(&CHANGE_OF_SIGHT);
    Scene { seed, density: 1.0, ..Scene::new(format!("generated-{seed}"), own) }
}
