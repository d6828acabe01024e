//! Sines and arctangents, from tables that the compiler works out.

use crate::{ONE, mulu};
use core::f64::consts::{FRAC_PI_2, TAU};
use simnet83_abi::units::Angle;
use simnet83_divide::divu;

const QUARTER_TURN: u16 = 0x4000;
const HALF_TURN: u16 = 0x8000;
const STEPS: usize = 256;

/// A quarter wave, at every angle: 32 KB that save two multiplications in each rotation.
static SINES: [i16; QUARTER_TURN as usize + 1] = {
    let mut table = [0; QUARTER_TURN as usize + 1];
    let mut step = 0;
    while step < table.len() {
        let angle = FRAC_PI_2 * step as f64 / QUARTER_TURN as f64;
        let (mut sum, mut term, mut power) = (0.0, angle, 1.0);
        while power < 14.0 {
            sum += term;
            term *= -angle * angle / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        table[step] = (sum * ONE as f64 + 0.5) as i16;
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
        let from_zero = if quarter % 2 == 0 { within } else { STEPS - within };
        let size = SINES[from_zero * COARSE_STEP as usize];
        table[step] = if quarter < 2 { size } else { -size };
        step += 1;
    }
    table
};

/// A straight piece of the arctangent, in 65,536ths of an [`Angle`]'s step, with a half added.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
struct Chord {
    /// Where the line would meet a tangent of zero, so that a tangent need not be split.
    intercept: u32,
    slope: u16,
}

const CHORD_BITS: u32 = 9;

/// For tangents from 0 to 1, in 65,536ths.
static CHORDS: [Chord; 1 << (16 - CHORD_BITS)] = {
    let mut table = [Chord { intercept: 0, slope: 0 }; _];
    let mut step = 0;
    while step < table.len() {
        // Euler's series, which converges quickly even at 1.
        let tangent = (step as f64 + 0.5) / table.len() as f64;
        let secant_squared = 1.0 + tangent * tangent;
        let (mut sum, mut term, mut even) = (0.0, tangent / secant_squared, 2.0);
        while even < 80.0 {
            sum += term;
            term *= even / (even + 1.0) * tangent * tangent / secant_squared;
            even += 2.0;
        }
        let slope = (65_536.0 / TAU / secant_squared + 0.5) as u16;
        let at_zero = sum / TAU * 65_536.0 - slope as f64 * tangent;
        // Half a step of the tangent makes up for a quotient's being rounded down.
        let intercept = ((at_zero + 0.5) * 65_536.0) as u32 + slope as u32 / 2;
        table[step] = Chord { intercept, slope };
        step += 1;
    }
    table
};

/// The sine as the nearest fraction.
#[inline]
pub fn sin(angle: Angle) -> i16 {
    sin_cos(angle).0
}

/// The cosine as the nearest fraction.
#[inline]
pub fn cos(angle: Angle) -> i16 {
    sin_cos(angle).1
}

/// The sine and the cosine: for a bearing, the parts east and north.
#[inline]
pub fn sin_cos(angle: Angle) -> (i16, i16) {
    let within = usize::from(angle.0 % QUARTER_TURN);
    let (sine, cosine) = (SINES[within], SINES[usize::from(QUARTER_TURN) - within]);
    let (sine, cosine) = if angle.0 & QUARTER_TURN == 0 { (sine, cosine) } else { (cosine, -sine) };
    if angle.0 < HALF_TURN { (sine, cosine) } else { (-sine, -cosine) }
}

/// As [`sin_cos`], of the angle rounded down to a [`COARSE_STEP`], in half the time.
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

#[inline(always)]
fn first_octant(mut less: u32, mut more: u32) -> u16 {
    while more > 0xF_FFFF {
        (less, more) = (less >> 4, more >> 4);
    }
    while more > 0xFFFF {
        (less, more) = (less >> 1, more >> 1);
    }
    if more as u16 == 0 {
        return 0;
    }
    let tangent = divu(less << 16, more as u16).quotient;
    let chord = &CHORDS[usize::from(tangent >> CHORD_BITS)];
    ((chord.intercept + mulu(tangent, chord.slope)) >> 16) as u16
}

#[cfg(test)]
mod tests {
    extern crate std;
    use super::*;

    fn radians(angle: u16) -> f64 {
        f64::from(angle) * TAU / 65_536.0
    }

    #[test]
    fn every_sine_and_cosine_is_the_nearest_fraction() {
        for angle in 0..=u16::MAX {
            let (sine, cosine) = sin_cos(Angle(angle));
            assert!((f64::from(sine) - radians(angle).sin() * 32_767.0).abs() < 0.501, "{angle}");
            assert!((f64::from(cosine) - radians(angle).cos() * 32_767.0).abs() < 0.501, "{angle}");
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
