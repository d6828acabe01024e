//! Scenes for the tests: features and tanks, as exercise files.

use std::fmt::Write;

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
        // So that a film can cross a trench.
        text += "vehicles.m1.steepest = 200\nterrain.feature = [\n";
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

    /// Makes a random change until it is one that an exercise may have: no road on a hill, say.
    pub(super) fn change_lawfully(&mut self, mut change: impl FnMut(&mut Self)) {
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
