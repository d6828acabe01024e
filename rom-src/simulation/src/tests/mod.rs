//! Stations and the support station together, on the host, over a cable that can misbehave.

mod driving;
mod exercise;
mod stand_ins;
mod start_up;
mod vectors;

use proptest::test_runner::{Config, RngSeed};
use simnet83_abi::disk::StationRecord;
use simnet83_abi::units::Fine;

const FINE_A_METRE: f64 = (1 << 24) as f64 / 100_000.0;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1983), failure_persistence: None, ..Config::default() }
}

fn metres(fine: Fine) -> f64 {
    f64::from(fine.0) / FINE_A_METRE
}

/// A blue M1 that faces north.
fn tank_at(number: u16, east: f64, north: f64) -> StationRecord {
    let fine = |metres: f64| Fine((metres * FINE_A_METRE) as i32);
    StationRecord { number, x: fine(east), y: fine(north), ..StationRecord::default() }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
