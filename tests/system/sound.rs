//! `run --wav`, held to the driver's gauge and the run's events.

use std::f64::consts::TAU;

use simnet83_abi::panel::Indicator;
use simnet83_exercise::{Goal, time_of_seconds};

use crate::support::{Scratch, assert_has, session};

const RATE: f64 = 44_100.0;
const EXERCISE: &str = r#"
duration = 14
terrain.density = 0

[[tank]]
name = "A11"
position = [50000, 50000]
displays = false
control = [{ at = 0, load = "sabot" }, { at = 10, fire = true }, { at = 2, gear = "neutral", throttle = 1 }]

[[tank]]
name = "Far"
position = [50000, 52000]
displays = false
"#;

/// Reads the file as the RIFF standard lays it out.
fn samples(wav: &[u8]) -> Vec<f64> {
    let long = |at: usize| u32::from_le_bytes(wav[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!(
        (&wav[..4], &wav[8..16], &wav[36..40]),
        (&b"RIFF"[..], &b"WAVEfmt "[..], &b"data"[..])
    );
    assert_eq!([4, 20, 24, 40].map(long), [wav.len() - 8, 0x1_0001, RATE as usize, wav.len() - 44]);
    wav[44..]
        .as_chunks()
        .0
        .iter()
        .map(|&pair| f64::from(i16::from_le_bytes(pair)) / 32768.0)
        .collect()
}

fn span(samples: &[f64], from: f64, to: f64) -> &[f64] {
    &samples[(from * RATE) as usize..(to * RATE) as usize]
}

fn peak(samples: &[f64]) -> f64 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The strongest frequency, to 5 Hz.
fn pitch(samples: &[f64]) -> u32 {
    let power = |hertz: u32| {
        let weight = 2.0 * (TAU * f64::from(hertz) / RATE).cos();
        let (a, b) = samples.iter().fold((0.0, 0.0), |(a, b), x| (x + weight * a - b, a));
        a * a + b * b - weight * a * b
    };
    let powers = (200..2000).step_by(5).map(|hertz| (power(hertz), hertz));
    powers.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

#[test]
fn the_pitch_follows_the_rpm_gauge_and_the_gun_is_heard_when_it_fires() {
    let scratch = Scratch::with_exercise(EXERCISE);
    scratch.simnet83("run x.toml --wav near.wav", 0);
    let sound = samples(&scratch.bytes("near.wav"));
    assert!((sound.len() as f64 / RATE - 14.0).abs() < 0.001);

    let mut session = session(EXERCISE);
    let [idling, racing] = [2.0, 14.0].map(|at| {
        session.run_to(Goal::AfterStart(time_of_seconds(at))).unwrap();
        let gauge = u32::from(session.indicator(0, Indicator::RPM));
        assert_eq!(pitch(span(&sound, at - 0.2, at - 0.001)), 40 * gauge, "at {at} s");
        gauge
    });
    assert!(racing > 2 * idling);

    let fired = session.news(0).find(|event| event.event == "fired").unwrap().t;
    let heard = sound.iter().position(|sample| sample.abs() > 0.7).unwrap() as f64 / RATE;
    // The code crosses a 2400-baud line, behind any lamps.
    let delay = heard - fired;
    assert!((0.0..0.1).contains(&delay), "{delay} s late");
    assert!(peak(span(&sound, fired + 2.0, 13.9)) < 0.35);

    scratch.simnet83("run x.toml --wav far.wav --wav-tank far --set duration=11", 0);
    assert!(peak(&samples(&scratch.bytes("far.wav"))) < 0.35);
}

#[test]
fn either_scheduler_writes_the_same_sound_and_an_unknown_tank_writes_none() {
    let scratch = Scratch::with_exercise(EXERCISE);
    scratch.simnet83("run x.toml --frames 3 --wav a.wav", 0);
    scratch.simnet83("run x.toml --frames 3 --wav b.wav --reference", 0);
    assert!(scratch.bytes("a.wav") == scratch.bytes("b.wav"));
    assert!(peak(&samples(&scratch.bytes("a.wav"))) > 0.01);
    assert_has(&scratch.simnet83("run x.toml --wav c.wav --wav-tank A12", 2).errors, "`A11`?");
    assert_eq!(scratch.files(""), ["a.wav", "b.wav", "x.toml"]);
}
