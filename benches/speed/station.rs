//! How fast a whole station runs, with every frame hashed.

use simnet83_exercise::{Goal, Session, Time};

use crate::exercises::{abreast, report_load};
use crate::row;
use crate::stopwatch::Stopwatch;

/// All of `report-load`.
const DRIVE_SECONDS: u64 = 60;
/// What a station's two 68000s have in a second.
const STATION_CLOCKS: f64 = 20e6;
const FEW_FRAMES: u32 = 10;
const POWER_ONS: usize = 5;

/// The host's time for `report-load` from Start, with A11 and without it.
pub(crate) struct Drive {
    with: Stopwatch,
    without: Stopwatch,
}

/// Drives both a second at a time, and calls `between` after each second.
pub(crate) fn drive(mut between: impl FnMut()) -> Drive {
    let mut runs = [report_load(.., 1.0), report_load(1.., 1.0)].map(|mut session| {
        session.run_to(Goal::AfterStart(Time::ZERO)).unwrap();
        (session, Stopwatch::default())
    });
    for second in 1..=DRIVE_SECONDS {
        let goal = Goal::AfterStart(Time::from_millis(1000 * second));
        for (session, watch) in &mut runs {
            watch.time(|| session.run_to(goal)).unwrap();
        }
        between();
    }
    let [(session, with), (_, without)] = runs;
    assert!(session.frames(0).any(|frame| frame.pose.speed > 10.0), "A11 must have driven");
    Drive { with, without }
}

impl Drive {
    pub(crate) fn report(&self, peer_seconds_a_clock: f64) {
        let all = self.with.seconds() / DRIVE_SECONDS as f64;
        let own = all - self.without.seconds() / DRIVE_SECONDS as f64;
        row("report-load, A11's share", format!("{:.1}x real time", 1.0 / own));
        let multiple = own / (STATION_CLOCKS * peer_seconds_a_clock);
        row("  a second of it, in r68k's 20 million clocks", format!("{multiple:.1}"));
        row("report-load, all nine stations", format!("{:.1}x real time", 1.0 / all));
    }
}

pub(crate) fn report_first_frame() {
    let mut times = [(); POWER_ONS].map(|()| seconds_for(1, 1.0));
    times.sort_by(f64::total_cmp);
    row("power-on to first frame", format!("{:.2} s", times[POWER_ONS / 2]));
}

/// The long run goes a tenth at a time, by turns with ten short ones. The tank stands still, so that
/// every frame is the same job.
pub(crate) fn report_more_frames() {
    let standing = || {
        let mut session = abreast(1);
        session.run_to(Goal::Frames(1)).unwrap();
        session
    };
    let ([mut few, mut many], mut long) = ([Stopwatch::default(); 2], standing());
    for tenth in 1..=10 {
        many.time(|| long.run_to(Goal::Frames(1 + tenth * FEW_FRAMES))).unwrap();
        let mut short = standing();
        few.time(|| short.run_to(Goal::Frames(1 + FEW_FRAMES))).unwrap();
    }
    let ratio = many.seconds() / (few.seconds() / 10.0);
    row("ten times the frames", format!("{ratio:.1}x the time"));
}

pub(crate) fn report_more_features() {
    let [mut loading, mut drawing] = [[Stopwatch::default(); 2]; 2];
    for _ in 0..POWER_ONS {
        for (case, density) in [0.1, 1.0].into_iter().enumerate() {
            let mut session = loading[case].time(|| lone_tank(1, density));
            drawing[case].time(|| session.run_to(Goal::Frames(1 + FEW_FRAMES))).unwrap();
        }
    }
    for (phase, [sparse, dense]) in [("loading", loading), ("drawing", drawing)] {
        let ratio = dense.seconds() / sparse.seconds();
        row(&format!("ten times the features, {phase}"), format!("{ratio:.1}x the time"));
    }
}

fn seconds_for(frames: u32, density: f64) -> f64 {
    let mut watch = Stopwatch::default();
    watch.time(|| lone_tank(frames, density));
    watch.seconds()
}

/// A11 and the support station, from power-on until so many frames.
fn lone_tank(frames: u32, density: f64) -> Session {
    let mut session = report_load(..1, density);
    session.run_to(Goal::Frames(frames)).unwrap();
    session
}
