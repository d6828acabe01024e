//! Seeded random scenes, each seen through all eight views and both powers of the sight.

use simnet83_abi::disk::VehicleKind;
use simnet83_exercise::View;

use super::compare::AGREEMENT;
use super::paint::Kind;
use super::random_scenes::{generated, one_of_everything};
use super::scenes::{MIDDLE_OF_MAP, Scene, Vehicle};
use super::space::Vector;
use super::trial::{Trial, conclude};

/// The station's count of entries may be out by this share of the reference's.
const COUNT_TOLERANCE: f64 = 0.05;
/// By this frame, a random scene's sight is at 10x and its gun is still.
const SETTLED: u32 = 4;

fn inspect(scene: &Scene) -> Trial {
    let mut trial = Trial::new(scene);
    for (frame, power, views) in [(0, 3, &View::ALL[..]), (SETTLED, 10, &[View::Gunner])] {
        trial.skip_to(frame);
        assert_eq!(trial.frame.pose.magnification, power);
        views.iter().for_each(|&view| drop(trial.judge(view)));

        let (drawn, counted) = (f64::from(trial.frame.objects.drawn), trial.entries() as f64);
        let counts = format!("{drawn} entries are drawn, and the reference has {counted}");
        println!("{} at {power}x: {counts}", scene.name);
        if (drawn - counted).abs() > COUNT_TOLERANCE * counted {
            trial.report(View::Gunner, &trial.pair(View::Gunner), &counts);
        }
    }
    trial
}

#[test]
fn every_kind_agrees_in_hand_placed_scenes() {
    let trials: Vec<_> = (1..=12).map(|seed| inspect(&one_of_everything(seed))).collect();
    let slope = |trial: &Trial| trial.own_tank().hull.up.z.acos().to_degrees();
    assert!(trials.iter().map(slope).any(|degrees| degrees > 10.0));
    conclude("hand-placed scenes", &trials, Kind::ALL);
}

#[test]
fn every_kind_agrees_in_generated_terrain() {
    let trials: Vec<_> = (1..=6).map(|seed| inspect(&generated(seed))).collect();
    // The generator places no tanks, and too few trenches for these places to have one in sight.
    let kinds = Kind::ALL.into_iter().filter(|kind| ![Kind::Tank, Kind::Trench].contains(kind));
    conclude("generated terrain", &trials, kinds);
}

#[test]
fn a_patch_follows_its_hill_up_to_the_crest_and_over() {
    // The hill's range, and how far short of its summit the patch lies.
    let places = [(350.0, 30.0), (900.0, 20.0), (900.0, 50.0), (900.0, 120.0), (2000.0, 20.0)];
    let trials = places.map(|(range, short)| {
        let own = Vehicle::new(VehicleKind::M1, MIDDLE_OF_MAP, 20.0, 0.0);
        let own = own.with_controls(&["at = 0, magnification = 10"]);
        let mut scene = Scene::new(format!("patch-{range}-{short}"), own);
        let ahead = |metres| MIDDLE_OF_MAP + Vector::on_bearing(20.0) * metres;
        scene.put(Kind::Hill, ahead(range), "radius = 190, height = 16");
        let corner = |side: u8| Vector::on_bearing(60.0 * f64::from(side)) * 34.0;
        let border: Vec<_> = (0..6).map(|side| ahead(range - short) + corner(side)).collect();
        scene.lay(Kind::Patch, &border, None);
        let mut trial = Trial::new(&scene);
        trial.skip_to(SETTLED);
        trial.judge(View::Gunner);
        assert!(trial.scores.of(Kind::Patch).painted > 0, "{} shows no patch", scene.name);
        trial
    });
    conclude("patches", &trials, [Kind::Patch]);
}

#[test]
fn a_station_that_leaves_out_any_one_kind_disagrees() {
    let scenes = [2, 4].map(one_of_everything);
    let scores = |trial: &Trial, view| trial.pair(view).compare().scores;
    let each_view = |scene| {
        let whole = Trial::new(scene);
        View::ALL.map(|view| (scene, view, scores(&whole, view)))
    };
    let views: Vec<_> = scenes.iter().flat_map(each_view).collect();
    for kind in Kind::features() {
        let (scene, view, with) =
            views.iter().max_by_key(|(.., scores)| scores.of(kind).painted).unwrap();
        let without = scores(&Trial::misled(scene, &scene.without(kind)), *view).of(kind);
        println!("{kind:?}: {} with it, and {without} without", with.of(kind));
        assert!(with.of(kind).agreement() >= AGREEMENT, "{kind:?} agrees on {}", with.of(kind));
        assert!(without.agreement() < AGREEMENT, "left out, {kind:?} agrees on {without}");
    }
}
