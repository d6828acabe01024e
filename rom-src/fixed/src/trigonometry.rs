//! Sines and arctangents, interpolated from tables that the compiler works out.

use crate::{ONE, mulu};
use core::f64::consts::{FRAC_PI_2, TAU};
use simnet83_abi::units::Angle;
use simnet83_divide::divu;

const QUARTER_TURN: u16 = 0x4000;
const HALF_TURN: u16 = 0x8000;
const STEPS: usize = 256;

/// A quarter wave, times twice [`ONE`]. The last entry is repeated, to interpolate at the peak.
static SINES: [u16; STEPS + 2] = {
    let mut table = [2 * ONE as u16; STEPS + 2];
    let mut step = 0;
    while step < STEPS {
        let angle = FRAC_PI_2 * step as f64 / STEPS as f64;
        let (mut sum, mut term, mut power) = (0.0, angle, 1.0);
        while power < 20.0 {
            sum += term;
            term *= -angle * angle / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        table[step] = (sum * 2.0 * ONE as f64 + 0.5) as u16;
        step += 1;
    }
    table
};

/// The angle between the entries of [`coarse_sin_cos`].
pub const COARSE_STEP: u16 = QUARTER_TURN / STEPS as u16;

/// A wave and a quarter, so that a cosine is a fixed way on from its sine.
static WAVE: [i16; 5 * STEPS] = {
    let mut table = [0; 5 * STEPS];
    let mut step = 0;
    while step < table.len() {
        let (quarter, within) = (step / STEPS % 4, step % STEPS);
        let size = SINES[if quarter % 2 == 0 { within } else { STEPS - within }].div_ceil(2) as i16;
        table[step] = if quarter < 2 { size } else { -size };
        step += 1;
    }
    table
};

/// The angles whose tangents run from 0 to 1, in quarters of an [`Angle`]'s step.
static ARCTANGENTS: [u16; STEPS + 1] = {
    let mut table = [0; STEPS + 1];
    let mut step = 0;
    while step <= STEPS {
        // Euler's series, which converges quickly even at 1.
        let tangent = step as f64 / STEPS as f64;
        let secant_squared = 1.0 + tangent * tangent;
        let (mut sum, mut term, mut even) = (0.0, tangent / secant_squared, 2.0);
        while even < 80.0 {
            sum += term;
            term *= even / (even + 1.0) * tangent * tangent / secant_squared;
            even += 2.0;
        }
        table[step] = (sum / TAU * 4.0 * 65_536.0 + 0.5) as u16;
        step += 1;
    }
    table
};

/// A rising table's value at `place`, which counts 256ths of an entry.
#[inline]
fn interpolate(low: u16, high: u16, place: u8) -> u32 {
    (u32::from(low) << 8) + mulu(high - low, place.into())
}

/// The sine as a fraction, within 1 of the truth.
pub fn sin(angle: Angle) -> i16 {
    let in_half = angle.0 % HALF_TURN;
    let in_quarter = if in_half > QUARTER_TURN { HALF_TURN - in_half } else { in_half };
    let step = usize::from(in_quarter >> 6);
    let fine = interpolate(SINES[step], SINES[step + 1], (in_quarter << 2) as u8);
    let size = ((fine + 0x100) >> 9) as i16;
    if angle.0 < HALF_TURN { size } else { -size }
}

/// The cosine as a fraction, within 1 of the truth.
#[inline]
pub fn cos(angle: Angle) -> i16 {
    sin(angle + Angle(QUARTER_TURN))
}

/// The sine and the cosine: for a bearing, the parts east and north.
#[inline]
pub fn sin_cos(angle: Angle) -> (i16, i16) {
    (sin(angle), cos(angle))
}

/// As [`sin_cos`], of the angle rounded down to a [`COARSE_STEP`], in a sixth of the time.
#[inline]
pub fn coarse_sin_cos(angle: Angle) -> (i16, i16) {
    let step = usize::from(angle.0 / COARSE_STEP);
    (WAVE[step], WAVE[step + STEPS])
}

/// The angle whose sine and cosine are in these proportions, within 1 of the truth, or zero if both
/// are. `atan2(east, north)` is a bearing.
pub fn atan2(sine: i32, cosine: i32) -> Angle {
    let (across, along) = (sine.unsigned_abs(), cosine.unsigned_abs());
    let in_quarter = if across <= along {
        first_octant(across, along)
    } else {
        QUARTER_TURN - first_octant(along, across)
    };
    let in_half = Angle(if cosine < 0 { HALF_TURN - in_quarter } else { in_quarter });
    if sine < 0 { -in_half } else { in_half }
}

fn first_octant(mut less: u32, mut more: u32) -> u16 {
    if more == 0 {
        return 0;
    }
    while more > 0xFFFF {
        (less, more) = (less >> 1, more >> 1);
    }
    let tangent = divu(less << 16, more as u16).quotient;
    let step = usize::from(tangent >> 8);
    ((interpolate(ARCTANGENTS[step], ARCTANGENTS[step + 1], tangent as u8) + 0x200) >> 10) as u16
}

#[cfg(test)]
mod tests {
    extern crate std;
    use super::*;

    fn radians(angle: u16) -> f64 {
        f64::from(angle) * TAU / 65_536.0
    }

    #[test]
    fn every_sine_and_cosine_is_within_one_step() {
        for angle in 0..=u16::MAX {
            let (sine, cosine) = sin_cos(Angle(angle));
            assert!((f64::from(sine) - radians(angle).sin() * 32_767.0).abs() < 1.0, "{angle}");
            assert!((f64::from(cosine) - radians(angle).cos() * 32_767.0).abs() < 1.0, "{angle}");
            assert_eq!(coarse_sin_cos(Angle(angle)), sin_cos(Angle(angle - angle % COARSE_STEP)));
        }
    }

    #[test]
    fn every_bearing_is_recovered_at_any_length() {
        for length in [3.0, 900.0, 60_000.0, 70_000.0, 2.1e9] {
            for angle in (0..=u16::MAX).step_by(3) {
                let (east, north) = radians(angle).sin_cos();
                let (east, north) = ((east * length) as i32, (north * length) as i32);
                let truth = f64::from(east).atan2(north.into()) / TAU * 65_536.0;
                let error = (f64::from(atan2(east, north).0) - truth).rem_euclid(65_536.0);
                assert!(error.min(65_536.0 - error) <= 1.0, "{east} {north}: {error}");
            }
        }
        assert_eq!(atan2(0, 0), Angle(0));
        assert_eq!(atan2(i32::MIN, i32::MIN), Angle::from_degrees(225));
    }
}
