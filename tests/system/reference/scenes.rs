//! Scenes for the tests: features and tanks, placed by hand or at random, as exercise files.

use std::fmt::Write;

use fastrand::Rng;
use simnet83_abi::disk::VehicleKind;
use simnet83_exercise::{Exercise, Pose};
use simnet83_terrain::Terrain;

use super::paint::Kind;
use super::space::{Vector, vector};
use super::world::World;

pub(super) const MIDDLE_OF_MAP: Vector = vector(50_000.0, 50_000.0, 0.0);

#[derive(Clone, Debug)]
pub(super) struct Vehicle {
    pub(super) kind: VehicleKind,
    pub(super) start: Pose,
    /// Each is the inside of a `[[tank.control]]` table.
    pub(super) controls: Vec<String>,
}

impl Vehicle {
    pub(super) fn new(kind: VehicleKind, at: Vector, heading: f64, turret: f64) -> Self {
        let [heading, turret] = [heading, turret].map(|angle| angle.rem_euclid(360.0));
        let start = Pose { x: at.x, y: at.y, heading, turret, ..Pose::default() };
        Self { kind, start, controls: Vec::new() }
    }

    pub(super) fn with_controls(self, controls: &[&str]) -> Self {
        Self { controls: controls.iter().map(|&control| control.to_owned()).collect(), ..self }
    }

    pub(super) fn place(&self) -> Vector {
        vector(self.start.x, self.start.y, 0.0)
    }

    /// The corner of the kilometre grid that its first patch is centred on.
    pub(super) fn first_patch(&self) -> [u8; 2] {
        [self.start.x, self.start.y].map(|metres| (metres / 1000.0).round() as u8)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub(super) name: String,
    pub(super) seed: u64,
    pub(super) density: f64,
    /// Each with the inside of its `[[terrain.feature]]` table.
    pub(super) features: Vec<(Kind, String)>,
    /// The tank that the pictures are from.
    pub(super) own: Vehicle,
    pub(super) others: Vec<Vehicle>,
}

impl Scene {
    /// A bare plain.
    pub(super) fn new(name: impl Into<String>, own: Vehicle) -> Self {
        let (features, others) = (Vec::new(), Vec::new());
        Self { name: name.into(), seed: 1, density: 0.0, features, own, others }
    }

    /// Adds a feature with a position. `sizes` are its other keys.
    pub(super) fn put(&mut self, kind: Kind, at: Vector, sizes: &str) {
        self.features.push((kind, format!("position = {}, {sizes}", toml_place(at))));
    }

    /// Adds a line, or an area with a border.
    pub(super) fn lay(&mut self, kind: Kind, points: &[Vector], sizes: Option<String>) {
        let points: Vec<_> = points.iter().copied().map(toml_place).collect();
        let sizes = sizes.map(|sizes| format!(", {sizes}")).unwrap_or_default();
        self.features.push((kind, format!("points = [{}]{sizes}", points.join(", "))));
    }

    /// The same scene with none of one kind. Tree lines and patches go with their hills.
    pub(super) fn without(&self, kind: Kind) -> Self {
        let mut scene = Self { name: format!("{}-without-{kind:?}", self.name), ..self.clone() };
        match kind {
            Kind::Tank => scene.others.clear(),
            Kind::Hill => {
                let on_hills = [Kind::Hill, Kind::TreeLine, Kind::Patch];
                scene.features.retain(|(kind, _)| !on_hills.contains(kind));
            }
            Kind::TreeLine => {
                for (_, keys) in &mut scene.features {
                    keys.truncate(keys.find(", tree_line").unwrap_or(keys.len()));
                }
            }
            _ => scene.features.retain(|&(other, _)| other != kind),
        }
        scene
    }

    /// The exercise file. A tank with controls has displays, so that its poses are recorded.
    pub(super) fn text(&self) -> String {
        let mut text = format!("seed = {}\nterrain.density = {}\n", self.seed, self.density);
        text += "terrain.feature = [\n";
        for (kind, keys) in &self.features {
            let kind = if *kind == Kind::TreeLine { Kind::Hill } else { *kind };
            writeln!(text, "  {{ kind = '{kind:?}', {keys} }},").unwrap();
        }
        text += "]\n";
        for (number, tank) in [&self.own].into_iter().chain(&self.others).enumerate() {
            let side = if tank.kind == VehicleKind::M1 { "blue" } else { "red" };
            let (Pose { heading, turret, .. }, at) = (tank.start, toml_place(tank.place()));
            let displays = number == 0 || !tank.controls.is_empty();
            let controls: Vec<_> =
                tank.controls.iter().map(|keys| format!("{{ {keys} }}")).collect();
            writeln!(
                text,
                "\n[[tank]]\nname = 'T{number}'\nside = '{side}'\nposition = {at}\n\
                 heading = {heading:.3}\nturret = {turret:.3}\ndisplays = {displays}\n\
                 control = [{}]",
                controls.join(", ")
            )
            .unwrap();
        }
        text
    }

    pub(super) fn terrain(&self) -> Terrain {
        let exercise = Exercise::parse(&self.name, &self.text(), &[]);
        Terrain::new(exercise.unwrap_or_else(|error| panic!("{error}")).terrain()).unwrap()
    }

    pub(super) fn world(&self) -> World {
        World::around(&self.terrain(), self.own.first_patch())
    }

    /// Makes a random change until it is one that an exercise may have, such as a road off the hills.
    fn change_lawfully(&mut self, mut change: impl FnMut(&mut Self)) {
        for _ in 0..200 {
            let mut changed = self.clone();
            change(&mut changed);
            if Exercise::parse(&self.name, &changed.text(), &[]).is_ok() {
                *self = changed;
                return;
            }
        }
        panic!("{} has no room for another feature", self.name);
    }
}

fn toml_place(at: Vector) -> String {
    format!("[{:.3}, {:.3}]", at.x, at.y)
}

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
    let standing =
        [(Tree, 30, 1500.0), (Bush, 30, 500.0), (Rock, 30, 300.0), (Building, 8, 2000.0)];
    for (kind, count, farthest) in standing.into_iter().chain([(Silo, 6, 3000.0)]) {
        for _ in 0..count {
            let at = dice.near(here, farthest / 40.0, farthest);
            dice.furnish(&mut scene, kind, at);
        }
        for _ in 0..count / 2 {
            let way = Vector::on_bearing(sight + dice.between(-4.0, 8.0));
            let at = here + way * dice.spread(farthest / 5.0, 4000.0);
            dice.furnish(&mut scene, kind, at);
        }
    }
    for _ in 0..6 {
        let at = dice.near(here, 1200.0, 4000.0);
        dice.furnish(&mut scene, Cloud, at);
    }
    let in_sight = here + Vector::on_bearing(sight + 2.0) * dice.spread(150.0, 1200.0);
    for at in [dice.near(here, 12.0, 80.0), in_sight] {
        scene.others.push(dice.tank(at));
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
