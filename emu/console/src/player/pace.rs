//! Ties emulated time to the host's. It reads no clock itself.

use std::time::Duration;

use simnet83_exercise::{Time, seconds, time_of_seconds};

use super::Speed;

/// The machine's work comes in bursts, so it may fall this many of the host's seconds behind and
/// catch up. Beyond that the exercise is slowed.
const MOST_ARREARS: f64 = 0.25;
/// The host's seconds over which the speed is measured.
const MEASURED_OVER: f64 = 1.0;
/// No host comes near this factor.
const FASTEST: f64 = 1e6;

pub(super) struct Pace {
    asked: Speed,
    /// Emulated seconds that are due but have not been run; negative when ahead.
    arrears: f64,
    measuring: Measure,
    measured: Measure,
}

#[derive(Clone, Copy, Default)]
struct Measure {
    host: f64,
    emulated: f64,
    has_slipped: bool,
}

impl Pace {
    pub(super) fn new(asked: Speed) -> Self {
        let asked = match asked {
            Speed::Times(factor) if factor > FASTEST => Speed::FlatOut,
            Speed::Times(factor) => Speed::Times(factor.max(Speed::SLOWEST)),
            Speed::FlatOut => Speed::FlatOut,
        };
        Self { asked, arrears: 0.0, measuring: Measure::default(), measured: Measure::default() }
    }

    pub(super) fn asked(&self) -> Speed {
        self.asked
    }

    pub(super) fn achieved(&self) -> f64 {
        let Measure { host, emulated, .. } =
            if self.measured.host > 0.0 { self.measured } else { self.measuring };
        if host > 0.0 { emulated / host } else { 0.0 }
    }

    /// A host that stumbled and then made up for it is not slow.
    pub(super) fn is_lagging(&self) -> bool {
        let is_short = matches!(self.asked, Speed::Times(factor) if self.achieved() < factor);
        self.measured.has_slipped && is_short
    }

    /// How much to run now at `speed`, which is the one asked for unless the stations are loading.
    pub(super) fn due(&self, speed: Speed) -> Time {
        match speed {
            Speed::Times(_) => time_of_seconds(self.arrears.max(0.0)),
            Speed::FlatOut => Time::NEVER,
        }
    }

    /// Notes that so much of each kind of time has passed.
    pub(super) fn pass(&mut self, speed: Speed, host: Duration, emulated: Time) {
        let (host, emulated) = (host.as_secs_f64(), seconds(emulated));
        if let Speed::Times(factor) = speed {
            let arrears = self.arrears + host * factor - emulated;
            self.arrears = arrears.min(MOST_ARREARS * factor);
            self.measuring.has_slipped |= self.arrears < arrears;
        }
        if speed != self.asked {
            // Loading says nothing about the speed of play.
            (self.measuring, self.measured) = Default::default();
            return;
        }
        self.measuring.host += host;
        self.measuring.emulated += emulated;
        if self.measuring.host >= MEASURED_OVER {
            self.measured = std::mem::take(&mut self.measuring);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays for ten seconds on a host that can run so many times real speed.
    fn play(asked: Speed, host_speed: f64) -> (Pace, f64) {
        const TURN: Duration = Duration::from_millis(5);
        let (mut pace, mut played) = (Pace::new(asked), Time::ZERO);
        for _ in 0..2000 {
            let run = pace.due(asked).min(time_of_seconds(TURN.as_secs_f64() * host_speed));
            pace.pass(asked, TURN, run);
            played += run;
        }
        (pace, seconds(played))
    }

    #[test]
    fn a_fast_host_keeps_to_the_speed_asked_for() {
        for factor in [Speed::SLOWEST, 0.01, 1.0, 2.0] {
            let (pace, played) = play(Speed::Times(factor), 3.0);
            assert!((played / factor - 10.0).abs() < 0.01, "{played} s at {factor}");
            assert!((pace.achieved() / factor - 1.0).abs() < 0.01 && !pace.is_lagging());
        }
    }

    #[test]
    fn a_slow_host_slows_the_exercise_and_says_so() {
        let (pace, _) = play(Speed::REAL, 0.6);
        assert!(pace.is_lagging() && (pace.achieved() - 0.6).abs() < 0.01);
        assert!(pace.due(Speed::REAL) <= time_of_seconds(MOST_ARREARS));
        assert!(!play(Speed::FlatOut, 0.6).0.is_lagging());
    }

    #[test]
    fn a_host_that_catches_up_within_the_second_is_not_called_slow() {
        let mut pace = Pace::new(Speed::REAL);
        for (host, emulated) in [(1000, 760), (100, 0), (900, 1050)] {
            pace.pass(Speed::REAL, Duration::from_millis(host), Time::from_millis(emulated));
        }
        assert!(pace.measured.has_slipped && pace.achieved() > 1.0 && !pace.is_lagging());
    }

    #[test]
    fn loading_flat_out_does_not_count_towards_the_speed() {
        let mut pace = Pace::new(Speed::REAL);
        pace.pass(Speed::FlatOut, Duration::from_millis(500), Time::from_millis(2000));
        pace.pass(Speed::REAL, Duration::from_millis(1000), Time::from_millis(500));
        assert!(pace.is_lagging() && (pace.achieved() - 0.5).abs() < 0.01);
    }

    #[test]
    fn a_speed_that_makes_no_sense_becomes_the_nearest_that_does() {
        for factor in [0.0, -1.0, f64::NAN] {
            assert_eq!(Pace::new(Speed::Times(factor)).asked(), Speed::Times(Speed::SLOWEST));
        }
        assert_eq!(Pace::new(Speed::Times(f64::INFINITY)).asked(), Speed::FlatOut);
    }
}
