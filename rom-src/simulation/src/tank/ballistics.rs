//! How a round falls and slows, by the flat-fire approximation: steps of even length over the ground.

use simnet83_abi::catalogue::Flight;
use simnet83_abi::surroundings::{Path, interpolate};
use simnet83_fixed::{divu, mulu};

/// A step is 195 m, so a round flies 3,906 m at the most.
pub(super) const STEP_BITS: u16 = 15;
/// The parts of a tick that times are counted in.
pub(super) const TICK: i32 = 256;

/// A step's length over a speed in sixteenths of a metre a second, as a time.
const STEP_TIME: u32 = 40_000_000;
/// A step's time squared, over this, is the slope that gravity adds in it, in 2⁻²².
const GRAVITY: u32 = 778;
/// Per cent lost in a kilometre, as 65,536ths lost in a step.
const SLOWING: u16 = 128;

/// For the start and each step.
pub(super) struct Trajectory {
    /// How far the round is below the bore's line.
    pub(super) drops: [i32; Path::STEPS + 1],
    times: [i32; Path::STEPS + 1],
}

impl Trajectory {
    /// A tube that is worn out, at 100, has lost a fiftieth of its speed.
    #[inline(never)]
    pub(super) fn new(flight: &Flight, wear: u16) -> Self {
        let mut trajectory = Self { drops: [0; _], times: [0; _] };
        let mut speed = 16 * flight.muzzle_speed;
        speed -= divu(mulu(speed, wear), 5000).quotient;
        let (mut slope, mut drop) = (0, 0);
        for step in 1..=Path::STEPS {
            let loss = (mulu(speed, SLOWING * flight.slowing) >> 16) as u16;
            let time = divu(STEP_TIME, speed - loss / 2).quotient;
            let gain = mulu(time, time) / GRAVITY;
            (speed, drop, slope) = (speed - loss, drop + slope + gain / 2, slope + gain);
            trajectory.drops[step] = (drop >> (22 - STEP_BITS)) as i32;
            trajectory.times[step] = trajectory.times[step - 1] + i32::from(time);
        }
        trajectory
    }

    /// The rise in each step that makes up for the drop at a range.
    pub(super) fn superelevation(&self, range: i32) -> i32 {
        let range = range.clamp(1 << 10, (Path::STEPS as i32) << STEP_BITS);
        (interpolate(&self.drops, STEP_BITS, range) << (STEP_BITS - 4)) / (range >> 4)
    }

    pub(super) fn time_to(&self, range: i32) -> i32 {
        interpolate(&self.times, STEP_BITS, range)
    }

    /// How far the round has gone after a time, up to the end of the table.
    pub(super) fn reached(&self, time: i32) -> i32 {
        let step = self.times.partition_point(|&then| then <= time) - 1;
        let within = self.times.get(step + 1).map_or(0, |&next| {
            let (since, length) = (time - self.times[step], next - self.times[step]);
            divu((since as u32) << STEP_BITS, length as u16).quotient
        });
        ((step as i32) << STEP_BITS) + i32::from(within)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lengths::from_metres;

    #[test]
    fn drop_and_time_agree_with_a_fine_integration_of_square_law_drag() {
        for (muzzle_speed, slowing) in [(1500, 4), (1170, 22), (600, 30), (2000, 0)] {
            let table = Trajectory::new(&Flight { muzzle_speed, slowing, ..Flight::default() }, 0);
            let drag = f64::from(slowing) / 1e5;
            let (mut x, mut y, mut ahead, mut down, mut time) =
                (0.0, 0.0, f64::from(muzzle_speed), 0.0, 0.0);
            for range in [500, 1500, 3000] {
                while x < f64::from(range) {
                    const DT: f64 = 1e-4;
                    (x, y, time) = (x + ahead * DT, y + down * DT, time + DT);
                    (ahead, down) = (
                        ahead - drag * ahead * ahead * DT,
                        down + (9.81 - drag * ahead * down) * DT,
                    );
                }
                let drop =
                    f64::from(interpolate(&table.drops, STEP_BITS, from_metres(range))) / 167.772;
                let taken = table.time_to(from_metres(range));
                assert!((drop / y - 1.0).abs() < 0.06, "{muzzle_speed} at {range}: {drop} for {y}");
                assert!(
                    (f64::from(taken) / 12_800.0 / time - 1.0).abs() < 0.02,
                    "{taken} for {time}"
                );
                assert!(table.reached(taken).abs_diff(from_metres(range)) < 60);
            }
        }
    }
}
