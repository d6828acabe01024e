//! Moving pictures. Every frame must agree with the reference, so nothing can flicker, crack, wrap
//! or pop; and every pixel of all eight views must be painted anew.

use simnet83_abi::disk::VehicleKind;
use simnet83_exercise::{Pose, View};

use super::paint::Kind;
use super::random_scenes::{Dice, Plots, generated, one_of_everything};
use super::scenes::{MIDDLE_OF_MAP, Scene, Vehicle};
use super::space::{Axes, Vector, vector};
use super::trial::{Trial, conclude};

const FULL_AHEAD: &str = "at = 0, throttle = 1";

/// Judges every frame until the trial `is_over`: in the `main` view, and one other in rotation.
fn film(scene: &Scene, main: View, mut is_over: impl FnMut(&Trial) -> bool) -> Trial {
    const MOST_FRAMES: usize = 200;
    let is_thorough = std::env::var_os("SIMNET83_TEST_EVERY_VIEW").is_some();
    let mut trial = Trial::new(scene);
    for other in View::ALL.into_iter().filter(|&view| view != main).cycle().take(MOST_FRAMES) {
        trial.judge(main);
        let is_judged = |&view: &View| view == other || is_thorough && view != main;
        View::ALL.into_iter().filter(is_judged).for_each(|view| drop(trial.judge(view)));
        if is_over(&trial) {
            return trial;
        }
        trial.next_frame();
    }
    panic!("{} did not end", scene.name);
}

/// A scene in which the tank drives straight on, and the axes of its track.
fn drive(name: &str, heading: f64) -> (Scene, Axes) {
    let own = Vehicle::new(VehicleKind::M1, MIDDLE_OF_MAP, heading, 0.0);
    let track = Axes::standing(MIDDLE_OF_MAP, Vector::UP, Vector::on_bearing(heading));
    (Scene::new(name, own.with_controls(&[FULL_AHEAD])), track)
}

fn has_gone(metres: f64, track: Axes) -> impl Fn(&Trial) -> bool {
    move |trial| track.local(trial.own_tank().hull.origin).y > metres
}

#[test]
fn driving_past_through_and_up_against_whatever_stands() {
    use Kind::*;
    let (mut scene, track) = drive("standing", 33.0);
    let at = |right, ahead| track.place(vector(right, ahead, 0.0));
    let mut dice = Dice::new(1);
    // The tank begins in the tree, goes through the bush and brushes past the rest.
    let course = [
        (Tree, 0.0, 2.0),
        (Bush, 0.0, 7.0),
        (Rock, 4.0, 11.0),
        (Silo, -6.5, 20.0),
        (Building, -12.0, 38.0),
    ];
    for (kind, aside, ahead) in course {
        for (right, beyond) in [(aside, 0.0), (aside - 12.0, 3.0), (14.0, 10.0)] {
            dice.furnish(&mut scene, kind, at(right, ahead + beyond));
        }
    }
    let fence = [at(-20.0, 50.0), at(3.0, 53.0), at(9.0, 62.0), at(1.0, 80.0), at(25.0, 90.0)];
    scene.lay(Fence, &fence, Some("height = 2".into()));
    scene.put(Cloud, at(100.0, 900.0), "height = 80, altitude = 250");
    scene.put(Cloud, at(0.0, 60.0), "height = 60, altitude = 300");
    scene.others.push(Vehicle::new(VehicleKind::T72, at(-0.5, 64.0), 100.0, 30.0));
    scene.others.push(Vehicle::new(VehicleKind::M1, at(5.0, 28.0), 20.0, 300.0));
    let trial = film(&scene, View::DriverCenter, |trial| {
        has_gone(50.0, track)(trial) && trial.frame.pose.speed == 0.0
    });
    let kinds = [Tree, Bush, Rock, Silo, Building, Fence, Cloud, Tank];
    conclude("driving among what stands", &[trial], kinds);
}

#[test]
fn driving_along_and_across_whatever_lies_flat() {
    use Kind::*;
    let (mut scene, track) = drive("flat", 250.0);
    let at = |right, ahead| track.place(vector(right, ahead, 0.0));
    for (kind, width, ahead) in [(Stream, 4, 6.0), (Trench, 6, 16.0), (River, 18, 38.0)] {
        let line =
            [at(-150.0, ahead - 30.0), at(-10.0, ahead), at(30.0, ahead + 4.0), at(90.0, ahead)];
        scene.lay(kind, &line, Some(format!("width = {width}")));
    }
    let road = [at(6.0, -60.0), at(9.0, 50.0), at(-2.0, 62.0), at(-40.0, 300.0)];
    scene.lay(Road, &road, Some("width = 7".into()));
    scene.put(Pond, at(-12.0, 66.0), "radius = 14");
    let field =
        [at(-20.0, 76.0), at(-30.0, 160.0), at(10.0, 120.0), at(70.0, 150.0), at(40.0, 70.0)];
    scene.lay(Field, &field, None);
    let trial = film(&scene, View::DriverCenter, has_gone(82.0, track));
    conclude("driving over what lies flat", &[trial], [Stream, Trench, River, Road, Pond, Field]);
}

#[test]
fn driving_onto_a_hill_over_its_patch_and_wood_and_onto_the_next() {
    use Kind::*;
    let (mut scene, track) = drive("hills", 140.0);
    let at = |right, ahead| track.place(vector(right, ahead, 0.0));
    scene.put(TreeLine, at(12.0, 62.0), "radius = 60, height = 10, tree_line = 8");
    scene.put(Hill, at(-30.0, 190.0), "radius = 110, height = 22");
    scene.put(Hill, at(200.0, 900.0), "radius = 300, height = 50");
    scene.lay(Patch, &[at(-6.0, 12.0), at(-9.0, 28.0), at(12.0, 26.0), at(10.0, 10.0)], None);
    let mut dice = Dice::new(1);
    let mut plots = Plots::default();
    for kind in [Tree, Bush, Rock].repeat(15) {
        let clear_of_track = |right: f64| right + 4.0_f64.copysign(right);
        let place = plots
            .take(4.0, || at(clear_of_track(dice.between(-56.0, 56.0)), dice.between(10.0, 250.0)));
        dice.furnish(&mut scene, kind, place);
    }
    let trial = film(&scene, View::DriverCenter, has_gone(115.0, track));
    conclude("driving over hills", &[trial], [Hill, TreeLine, Patch, Tree, Bush, Rock]);
}

/// Ends a film when an angle has gone through so many degrees.
fn has_turned(degrees: f64, angle: fn(&Pose) -> f64) -> impl FnMut(&Trial) -> bool {
    let (mut last, mut turned) = (None, 0.0);
    move |trial| {
        let now = angle(&trial.frame.pose);
        turned += (now - last.replace(now).unwrap_or(now) + 180.0).rem_euclid(360.0) - 180.0;
        f64::abs(turned) >= degrees
    }
}

#[test]
fn a_full_turn_of_the_hull_on_a_slope() {
    let mut scene = Scene { name: "hull-turn".into(), ..one_of_everything(5) };
    scene.own = scene.own.with_controls(&["at = 0, steer = 1"]);
    let trial = film(&scene, View::DriverCenter, has_turned(360.0, |pose| pose.heading));
    conclude("a turn of the hull", &[trial], [Kind::Hill, Kind::Tree, Kind::Building, Kind::Tank]);
}

#[test]
fn a_full_turn_of_the_turret_with_the_gun_rising() {
    let mut scene = Scene { name: "turret-turn".into(), ..one_of_everything(4) };
    scene.own = scene.own.with_controls(&["at = 0, traverse = -1, elevate = 0.1"]);
    let trial = film(&scene, View::Gunner, has_turned(360.0, |pose| pose.turret));
    conclude("a turn of the turret", &[trial], [Kind::Hill, Kind::Tree, Kind::Building]);
}

#[test]
fn a_slewing_sight_misses_nothing_in_any_frame() {
    let mut scene = Scene { name: "slew".into(), ..generated(4) };
    scene.own = scene.own.with_controls(&["at = 0, traverse = 1, magnification = 10"]);
    let trial = film(&scene, View::Gunner, has_turned(120.0, |pose| pose.turret));
    assert_eq!(trial.frame.pose.magnification, 10);
    conclude("a slewing sight", &[trial], [Kind::Hill, Kind::Tree, Kind::Bush, Kind::Rock]);
}

#[test]
fn a_patch_update_leaves_no_hole() {
    // The tank starts at the corner that its patch is centred on, or within half a kilometre of it.
    let own = Vehicle::new(VehicleKind::M1, vector(50_499.0, 50_499.0, 0.0), 45.0, 0.0);
    let own = own.with_controls(&["at = 0, throttle = 1, magnification = 10"]);
    let mut scene = Scene { density: 0.3, ..Scene::new("update", own) };
    scene.lay(
        Kind::Road,
        &[vector(50_490.0, 50_490.0, 0.0), vector(51_300.0, 51_300.0, 0.0)],
        None,
    );
    let mut trial = Trial::new(&scene);
    while trial.frame.pose.x < 50_990.0 {
        trial.next_frame();
    }
    let before = trial.frame.objects.patch;
    let mut others = View::ALL.into_iter().cycle();
    while !trial.has_new_patch() {
        trial.next_frame();
        trial.judge(View::Gunner);
        trial.judge(others.next().unwrap());
    }
    View::ALL.into_iter().for_each(|view| drop(trial.judge(view)));
    assert_ne!(trial.frame.objects.patch, before);
    conclude("a patch update", &[trial], [Kind::Hill, Kind::Tree]);
}

#[test]
fn nothing_wraps_round_at_the_corners_of_the_terrain() {
    let corners = [(8.0, 5.0, 230.0), (99_993.0, 99_995.0, 60.0)];
    let trials = corners.map(|(east, north, heading)| {
        let own = Vehicle::new(VehicleKind::M1, vector(east, north, 0.0), heading, 90.0);
        let own = own.with_controls(&["at = 0, throttle = 1, traverse = 1"]);
        let scene = Scene { density: 0.3, ..Scene::new(format!("corner-{east}"), own) };
        let is_stopped = |trial: &Trial| trial.frame.index > 5 && trial.frame.pose.speed < 1.0;
        film(&scene, View::CommanderCenter, is_stopped)
    });
    conclude("the corners of the terrain", &trials, [Kind::Plain, Kind::Hill, Kind::Tree]);
}
