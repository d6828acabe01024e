//! The sound, judged by its spectrum and its envelope.

use std::f64::consts::TAU;

use simnet83_abi::panel::{Indicator, Noise, Panel};
use simnet83_sound::{Cue, Drone, Synthesiser};

const RATE: u32 = 22_050;

fn listen(synthesiser: &mut Synthesiser, samples: u32) -> Vec<f64> {
    (0..samples).map(|_| synthesiser.sample().into()).collect()
}

/// Half a second of a drone, once it has settled.
fn steady(drone: Drone, level: u8, rate: u32) -> Vec<f64> {
    let mut synthesiser = Synthesiser::new(rate);
    synthesiser.cue(Cue::Level(drone, level));
    listen(&mut synthesiser, rate);
    listen(&mut synthesiser, rate / 2)
}

/// By Goertzel's recurrence, in steps of 2 Hz.
fn strongest(samples: &[f64], rate: u32, lowest: u32, highest: u32) -> u32 {
    let power = |hertz: &u32| {
        let weight = 2.0 * (TAU * f64::from(*hertz) / f64::from(rate)).cos();
        let (a, b) = samples.iter().fold((0.0, 0.0), |(a, b), x| (x + weight * a - b, a));
        a * a + b * b - weight * a * b
    };
    let powers = (lowest..=highest).step_by(2).map(|hertz| (power(&hertz), hertz));
    powers.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

fn loudness(samples: &[f64]) -> f64 {
    (samples.iter().map(|x| x * x).sum::<f64>() / samples.len() as f64).sqrt()
}

#[test]
fn the_turbine_whines_at_forty_hertz_for_each_hundred_revolutions_at_any_sample_rate() {
    for (hundreds, rate) in [(9, RATE), (20, 48_000), (31, RATE)] {
        let samples = steady(Drone::Turbine, hundreds, rate);
        assert_eq!(strongest(&samples, rate, 50, 2000), 40 * u32::from(hundreds));
    }
}

#[test]
fn the_tracks_clank_once_for_each_link_that_passes() {
    for speed in [11, 41] {
        let envelope: Vec<_> = steady(Drone::Tracks, speed, RATE).iter().map(|x| x.abs()).collect();
        let links_a_second = f64::from(speed) / 3.6 / 0.19;
        let heard = strongest(&envelope, RATE, 4, 200);
        assert!((f64::from(heard) - links_a_second).abs() <= 2.0, "{heard} Hz at {speed} km/h");
    }
}

#[test]
fn the_turret_hums_higher_the_faster_it_turns() {
    let pitch = |rate| strongest(&steady(Drone::Turret, rate, RATE), RATE, 50, 1000);
    assert_eq!([5, 40].map(pitch), [180, 390]);
}

#[test]
fn each_drone_is_heard_until_its_level_is_zero() {
    for drone in Drone::ALL {
        let mut synthesiser = Synthesiser::new(RATE);
        synthesiser.cue(Cue::Level(drone, 10));
        assert!(loudness(&listen(&mut synthesiser, RATE)) > 0.01, "{drone:?}");
        synthesiser.cue(Cue::Level(drone, 0));
        listen(&mut synthesiser, 2 * RATE);
        assert_eq!(loudness(&listen(&mut synthesiser, RATE)), 0.0, "{drone:?}");
    }
}

#[test]
fn each_noise_code_makes_its_own_sound_which_dies_away() {
    let mut sounds = Vec::new();
    for value in 1..=6 {
        let mut synthesiser = Synthesiser::new(RATE);
        synthesiser.cue(Cue::of(Panel::Commander, Indicator::NOISE.code(), value).unwrap());
        let sound = listen(&mut synthesiser, RATE / 2);
        assert!(loudness(&sound) > 0.02 && !sounds.contains(&sound), "noise {value}");
        sounds.push(sound);
        listen(&mut synthesiser, 4 * RATE);
        assert_eq!(loudness(&listen(&mut synthesiser, RATE)), 0.0, "noise {value}");
    }
    assert_eq!(Cue::of(Panel::Driver, Indicator::NOISE.code(), 1), None);
}

#[test]
fn everything_at_once_stays_in_range() {
    let mut synthesiser = Synthesiser::new(RATE);
    Drone::ALL.into_iter().for_each(|drone| synthesiser.cue(Cue::Level(drone, u8::MAX)));
    (0..1000).for_each(|_| synthesiser.cue(Cue::Strike(Noise::Gun)));
    assert!(listen(&mut synthesiser, RATE).iter().all(|sample| sample.abs() <= 1.0));
}
