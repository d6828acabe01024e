//! The fixed-point crate, parts of which are assembly on the 68000.

use simnet83_abi::units::Angle;
use simnet83_fixed::{atan2, mul, mulu, pack, round, shift_rounded, sin_cos, sqrt};

use crate::trial::Trial;

pub(crate) fn products(trial: &mut Trial) {
    for places in 0..70 {
        let long = trial.edgy(32) as i32;
        let [a, b] = [(); 2].map(|()| trial.edgy(16) as i16);
        trial.record(mul(a, b) as u32);
        trial.record(mulu(a as u16, b as u16));
        trial.record(mul(a, -4).wrapping_add(mul(24, b)).wrapping_add(mul(-3, 7)) as u32);
        trial.record(pack(round(long), shift_rounded(long, places)));
        trial.record(pack(shift_rounded(long, 3), shift_rounded(long, 13)));
    }
}

/// Both sides of squares, where an estimate that is too rough would show.
pub(crate) fn square_roots(trial: &mut Trial) {
    for _ in 0..40 {
        let root = trial.edgy(16) as u16;
        let square = mulu(root, root);
        for square in [square.wrapping_sub(1), square, trial.edgy(32) as u32] {
            trial.record(sqrt(square).into());
        }
    }
}

pub(crate) fn angles(trial: &mut Trial) {
    for _ in 0..20 {
        let (sine, cosine) = sin_cos(Angle(trial.edgy(16) as u16));
        trial.record(pack(sine, cosine));
        let [east, north] = [(); 2].map(|()| trial.edgy(32) as i32);
        trial.record(atan2(east, north).0.into());
        trial.record(atan2(sine.into(), cosine.into()).0.into());
    }
}
