//! Which tanks can be seen: in the open, hull-down and behind hills.

use simnet83_abi::disk::VehicleKind;
use simnet83_exercise::View;

use super::camera::{Camera, SIDE, bounds, centres};
use super::compare::{Pair, around};
use super::paint::{Kind, Surfaces};
use super::random_scenes::Dice;
use super::render::Object;
use super::scenes::{MIDDLE_OF_MAP, Scene, Vehicle};
use super::space::Vector;
use super::trial::{Trial, conclude};
use super::world::{Tank, World};

/// How much of a tank the reference shows in a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exposure {
    Open,
    HullDown,
    /// Something nearer covers it, and a pixel all round it.
    Hidden,
    /// It is under a pixel high, or within a pixel of being hidden.
    Marginal,
}

/// The reference's view of a tank, and whether the station shows it. `None` if it is out of view.
fn sighting(pair: &Pair, camera: &Camera, tank: &Tank, number: u8) -> Option<(Exposure, bool)> {
    let corners = tank.parts().concat().concat();
    let pixels: Option<Vec<_>> = corners.iter().map(|&corner| camera.pixel(corner)).collect();
    let spots: Vec<_> = pixels?.iter().map(|pixel| pixel.map(|at| at as f64 + 0.5)).collect();
    let [columns, rows] = bounds(&spots).map(|[least, most]| centres([least, most + 1.0]));
    let frame =
        || rows.clone().flat_map(|row| columns.clone().map(move |column| row * SIDE + column));

    let nearest = corners.iter().map(|&at| 1.0 / camera.axes.local(at).y).fold(0.0, f64::max);
    let is_covered = |at: usize| f64::from(pair.reference.pixels[at].nearness) > nearest;
    let clear = pair.objects_in_the_clear();
    let is_clear = |part| clear.contains_key(&Object::TankPart(number, part));
    let shows_hull =
        frame().any(|at| pair.reference.pixels[at].object == Some(Object::TankPart(number, 0)));
    let exposure = if frame().flat_map(|at| around(at, 1)).all(is_covered) {
        Exposure::Hidden
    } else if camera.pixels(tank.make.height(), tank.hull.origin) < 1.0 {
        Exposure::Marginal
    } else if is_clear(0) {
        Exposure::Open
    } else if is_clear(1) && !shows_hull {
        Exposure::HullDown
    } else {
        Exposure::Marginal
    };
    Some((exposure, frame().any(|at| pair.station_shows(at, Surfaces::of(Kind::Tank)))))
}

/// The first place on a bearing at which hills hide a tank up to this height above its tracks.
fn covered_to(world: &World, eye: Vector, bearing: f64, height: f64) -> Option<Vector> {
    let mut skyline = f64::NEG_INFINITY;
    (40..12_000).map(|quarters| f64::from(quarters) / 4.0).find_map(|range| {
        let (ground, _) = world.ground(eye + Vector::on_bearing(bearing) * range);
        skyline = skyline.max((ground.z - eye.z) / range);
        (eye.z + skyline * range - ground.z >= height).then_some(ground)
    })
}

/// A low hill, with tanks before it, on its skyline and behind it. The sight sweeps over them.
fn ambush(seed: u64) -> Scene {
    let mut dice = Dice::new(seed);
    let (here, heading) = (dice.near(MIDDLE_OF_MAP, 100.0, 40_000.0), dice.bearing());
    let controls = ["at = 0, traverse = 0.3", "at = 0.9, magnification = 10"];
    let own = Vehicle::new(VehicleKind::M1, here, heading, -8.0).with_controls(&controls);
    let mut scene = Scene::new(format!("ambush-{seed}"), own);
    let range = dice.spread(250.0, 1200.0);
    let sizes = format!("radius = {:.0}, height = {:.1}", 0.35 * range, 2.0 + 0.025 * range);
    scene.put(Kind::Hill, here + Vector::on_bearing(heading) * range, &sizes);

    let (world, eye) = (scene.world(), here.at_height(2.3));
    for (place, cover) in [0.0, 1.7, 6.0, 0.5, 1.7, 2.4].into_iter().enumerate() {
        let bearing = heading + 3.0 * (place as f64 - 2.5);
        let at = match cover {
            0.0 => here + Vector::on_bearing(bearing) * (0.8 * range),
            _ => covered_to(&world, eye, bearing, cover).expect("the hill is high enough"),
        };
        // Broadside to the eye, a hull lies level along the skyline.
        let tank = Vehicle::new(dice.tank(at).kind, at, bearing + 90.0, dice.bearing());
        scene.others.push(tank);
    }
    scene
}

#[test]
fn the_same_tanks_can_be_seen_in_the_open_hull_down_and_behind_hills() {
    let mut sightings = Vec::new();
    let mut trials: Vec<_> = (1..=4).map(|seed| Trial::new(&ambush(seed))).collect();
    for trial in &mut trials {
        let blocks = [(0, View::DriverCenter), (0, View::CommanderCenter)];
        for (frame, view) in blocks.into_iter().chain((0..9).map(|frame| (frame, View::Gunner))) {
            trial.skip_to(frame);
            let (pair, camera) = (trial.judge(view), trial.camera(view));
            for (tank, number) in trial.other_tanks().iter().zip(0..) {
                let Some(seen) = sighting(&pair, &camera, tank, number) else { continue };
                if let (Exposure::Open | Exposure::HullDown, false) | (Exposure::Hidden, true) =
                    seen
                {
                    trial.report(view, &pair, &format!("tank {number} is {seen:?}"));
                }
                sightings.push(seen);
            }
        }
    }
    for exposure in [Exposure::Open, Exposure::HullDown, Exposure::Hidden, Exposure::Marginal] {
        let count = |shown| sightings.iter().filter(|&&seen| seen == (exposure, shown)).count();
        println!("{exposure:?}: the station shows {} and not {}", count(true), count(false));
        assert!(exposure == Exposure::Marginal || count(true) + count(false) >= 10);
    }
    conclude("tanks among hills", &trials, [Kind::Tank, Kind::Hill]);
}

#[test]
fn a_tank_is_drawn_as_it_has_moved_and_turned_and_raised_its_gun() {
    let trials = [VehicleKind::M1, VehicleKind::T72].map(|kind| {
        let own = Vehicle::new(VehicleKind::M1, MIDDLE_OF_MAP, 0.0, 0.0);
        let mut scene = Scene::new(format!("moved-{kind:?}"), own);
        let ahead = |metres| MIDDLE_OF_MAP + Vector::on_bearing(0.0) * metres;
        scene.put(Kind::Hill, ahead(125.0), "radius = 100, height = 15");
        scene.others.push(Vehicle::new(kind, ahead(32.0), 50.0, 20.0).with_controls(&[
            "at = 0, throttle = 1, steer = 0.5, traverse = 1, elevate = 1",
            "at = 1.2, brake = 1, steer = 0, traverse = 0, elevate = 0",
        ]));
        let mut trial = Trial::new(&scene);
        trial.skip_to(16);
        let tank = &trial.other_tanks()[0];
        assert!(tank.gun.ahead.dot(tank.turret.up) > 0.15 && tank.hull.up.z < 0.98);
        for view in [View::DriverCenter, View::Gunner] {
            trial.judge(view);
        }
        trial
    });
    conclude("a tank that has moved", &trials, [Kind::Tank]);
}
