//! The other tanks.

use simnet83_abi::lists::TankModel;
use simnet83_abi::patch::Patch;
use simnet83_abi::station_data::{OtherVehicle, Stance};
use simnet83_abi::units::{Angle, Height};

use super::station::{Station, tank};
use super::truth::{FINE, UP, V3, Window, radians};

pub(super) fn plain() -> Station {
    let mut station = Station::new(1, 0.0, vec![]);
    station.load(Patch::around(50, 50));
    station
}

#[test]
fn a_muzzle_is_within_a_pixel_and_a_half_in_every_view_that_holds_it() {
    let (mut station, mut seen) = (plain(), [0; 8]);
    for choice in 0..400 {
        let own = tank(50_000.0, 50_000.0, choice);
        let windows = Window::all(&[], &own);
        let distance = [15.0, 80.0, 600.0, 3000.0, 1500.0][choice as usize % 5];
        let towards = windows[choice as usize / 5 % 8].ray([f64::from(choice) * 1.3 - 260.0, 0.0]);
        let pose =
            tank(50_000.0 + towards.0 * distance, 50_000.0 + towards.1 * distance, !choice).pose;
        let stance = Stance { z: Height(24), pitch: Angle(1500), roll: -Angle(2100) };
        let other = OtherVehicle { pose, stance, ..OtherVehicle::default() };

        let [heading, pitch, roll, turret, elevation] =
            [pose.heading, stance.pitch, stance.roll, pose.turret, pose.elevation].map(radians);
        let nose = V3(heading.sin(), heading.cos(), 0.0) * pitch.cos() + UP * pitch.sin();
        let level_right = V3(heading.cos(), -heading.sin(), 0.0);
        let up = level_right.cross(nose) * roll.cos() + level_right * roll.sin();
        let front = nose * turret.cos() + nose.cross(up) * turret.sin();
        let model = TankModel::M1;
        let trunnion = V3(f64::from(pose.x.0) * FINE, f64::from(pose.y.0) * FINE, 1.5)
            + up * (f64::from(model.deck + model.trunnion[1]) / 100.0)
            + front * (f64::from(model.trunnion[0]) / 100.0);
        let muzzle = trunnion + (front * elevation.cos() + up * elevation.sin()) * 4.0;

        let lists = station.frame(&own, &[other]).1;
        for ((list, window), seen) in lists.iter().zip(windows).zip(&mut seen) {
            let Some([x, y]) = window.project(muzzle, 0.0) else { continue };
            let barrel = list.figures.iter().find(|part| part.template == model.barrel.0).unwrap();
            let at = list.project(barrel.position + barrel.axes[1] * 0.5);
            // Near at hand, a fine step is more than a pixel.
            let tolerance = 1.5 + 2.0 * FINE * window.focal / distance;
            assert!(
                (at[0] - x).abs().max((at[1] - y).abs()) < tolerance,
                "{choice}: {at:?} {x} {y}"
            );
            let range = f64::from(barrel.range) * 64.0 * FINE;
            assert!((range - distance).abs() < 2.0 + distance / 200.0, "{range} for {distance}");
            *seen += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn the_parts_on_the_eyes_side_are_painted_last() {
    let mut station = plain();
    let own = tank(50_000.0, 50_000.0, 0);
    let TankModel { hull, turret, barrel, .. } = TankModel::M1;
    for (heading, z, last_to_first) in [
        (180, 0, [barrel, turret, hull]),
        (0, 0, [turret, barrel, hull]),
        (180, 80, [hull, barrel, turret]),
    ] {
        let mut other =
            OtherVehicle { pose: tank(50_000.0, 50_040.0, 0).pose, ..Default::default() };
        (other.pose.heading, other.stance.z) = (Angle::from_degrees(heading), Height(z));
        let lists = station.frame(&own, &[other]).1;
        let sent: Vec<u16> = lists[4].figures.iter().map(|part| part.template).collect();
        assert_eq!(sent, last_to_first.map(|template| template.0));
    }
}
