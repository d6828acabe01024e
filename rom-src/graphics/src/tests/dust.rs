//! The dust behind a tank that crosses the commander's view.

use simnet83_abi::lists::Template;
use simnet83_abi::station_data::{OtherVehicle, Speed};
use simnet83_abi::units::Angle;

use super::station::{Station, tank};
use super::vehicles::plain;

/// In metres: east of the eye, above the ground, and half the width.
#[derive(Debug)]
struct Puff {
    east: f64,
    up: f64,
    radius: f64,
}

/// Makes a frame with a tank that heads east, at a place in metres from the eye.
fn puffs(station: &mut Station, [east, north]: [f64; 2], speed: f64) -> Vec<Puff> {
    let mut pose = tank(50_000.0 + east, 50_000.0 + north, 0).pose;
    (pose.heading, pose.speed) = (Angle::from_degrees(90), Speed((speed * 256.0) as i16));
    let other = OtherVehicle { pose, ..OtherVehicle::default() };
    let lists = station.frame(&tank(50_000.0, 50_000.0, 0), &[other]).1;
    let dust = lists[4].uprights.iter().filter(|entry| entry.template == Template::PUFF.0);
    dust.map(|entry| {
        let metres = north / entry.position.1;
        let (east, up) = (entry.position.0 * metres, entry.position.2 * metres + 2.3);
        Puff { east, up, radius: entry.axes[0].0 * metres }
    })
    .collect()
}

/// The dust after two seconds at a speed, when the tank is due north.
fn plume(station: &mut Station, north: f64, speed: f64) -> Vec<Puff> {
    let frames = (-10..=0).map(|frame| [0.2 * speed * f64::from(frame), north]);
    frames.fold(Vec::new(), |_, at| puffs(station, at, speed))
}

#[test]
fn dust_trails_a_tank_low_and_grows_with_its_speed() {
    let mut station = plain();
    let widths = [1.5, 6.0, 13.0, 20.0].map(|speed| {
        let plume = plume(&mut station, 250.0, speed);
        assert_eq!(plume.len(), if speed < 2.0 { 0 } else { 3 });
        for puff in &plume {
            assert!(puff.east + puff.radius < -2.0, "it must not hide the turret: {puff:?}");
            assert!(puff.up > 0.0 && puff.up + puff.radius / 2.0 < 3.5, "{puff:?}");
        }
        plume.iter().map(|puff| puff.radius).fold(0.0, f64::max)
    });
    assert!(widths[1] > 1.0 && widths[2] > 2.0 * widths[1] && widths[3] < 3.5, "{widths:?}");
}

#[test]
fn dust_stays_where_it_fell_and_is_gone_soon_after_the_tank_stops() {
    let mut station = plain();
    let before = plume(&mut station, 250.0, 13.0);
    let counts = [(); 7].map(|()| {
        let now = puffs(&mut station, [0.0, 250.0], 0.0);
        let has_risen = |puff: &Puff| {
            before.iter().any(|old| (old.east - puff.east).abs() < 0.1 && old.up < puff.up)
        };
        assert!(now.iter().all(has_risen), "{before:?} {now:?}");
        now.len()
    });
    assert!(counts[0] >= 2 && counts[6] == 0, "{counts:?}");
}

#[test]
fn dust_at_close_quarters_does_not_blind_the_crew() {
    let plume = plume(&mut plain(), 10.0, 13.0);
    assert!(!plume.is_empty());
    assert!(plume.iter().all(|puff| puff.radius < 0.13 * puff.east.hypot(10.0)), "{plume:?}");
}
