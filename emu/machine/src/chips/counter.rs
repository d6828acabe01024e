//! The MC68681's counter/timer, clocked by its crystal. Nothing is wired to its other sources.
//!
//! | ACR bits 6-4 | Mode    | Counts       | Ready                   |
//! |--------------|---------|--------------|-------------------------|
//! | `011`        | counter | crystal / 16 | on reaching zero        |
//! | `110`        | timer   | crystal      | every second time at zero |
//! | `111`        | timer   | crystal / 16 | every second time at zero |
//!
//! Unlike the chip's, this timer waits for its first start command, and it takes up a new mode only
//! at a start, and a new preload only at a start or the end of a whole cycle.

use serde::{Deserialize, Serialize};
use simnet83_abi::registers::duart::CRYSTAL_HZ;
use simnet83_adage::Time;

use crate::clock::NANOSECONDS_A_SECOND;

const FULL_COUNT: u64 = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Mode {
    Counter,
    FastTimer,
    SlowTimer,
}

impl Mode {
    fn ticks_a_count(self) -> u64 {
        if self == Self::FastTimer { 1 } else { 16 }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Run {
    mode: Mode,
    /// The crystal tick at which the ready bit next sets.
    ready_tick: u64,
    /// The same moment, kept so that looking for it costs no division.
    ready_at: Time,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Counter {
    pub(crate) preload: [u8; 2],
    pub(crate) ready: bool,
    run: Option<Run>,
    stopped_count: u16,
}

impl Counter {
    pub(crate) fn start(&mut self, at: Time, auxiliary_control: u8) {
        let mode = match auxiliary_control >> 4 & 7 {
            0b011 => Some(Mode::Counter),
            0b110 => Some(Mode::FastTimer),
            0b111 => Some(Mode::SlowTimer),
            _ => None,
        };
        self.run = mode.map(|mode| {
            let counts = if mode == Mode::Counter { self.counts() } else { 2 * self.counts() };
            Run::until(mode, tick_at(at) + counts * mode.ticks_a_count())
        });
    }

    pub(crate) fn stop(&mut self, at: Time) {
        self.ready = false;
        if self.run.is_some_and(|run| run.mode == Mode::Counter) {
            self.stopped_count = self.count(at);
            self.run = None;
        }
    }

    pub(crate) fn count(&self, at: Time) -> u16 {
        let Some(run) = self.run else { return self.stopped_count };
        let left = run.ready_tick.saturating_sub(tick_at(at)).div_ceil(run.mode.ticks_a_count());
        let in_first_half = run.mode != Mode::Counter && left > self.counts();
        (if in_first_half { left - self.counts() } else { left }) as u16
    }

    pub(crate) fn take_in(&mut self, now: Time) {
        let Some(run) = self.run.filter(|run| run.ready_at <= now) else { return };
        let counts = if run.mode == Mode::Counter { FULL_COUNT } else { 2 * self.counts() };
        let period = counts * run.mode.ticks_a_count();
        let into_period = tick_at(now).saturating_sub(run.ready_tick) % period;
        self.run = Some(Run::until(run.mode, tick_at(now) - into_period + period));
        self.ready = true;
    }

    pub(crate) fn next_event(&self) -> Time {
        self.run.map_or(Time::NEVER, |run| run.ready_at)
    }

    fn counts(&self) -> u64 {
        match u16::from_be_bytes(self.preload) {
            0 => FULL_COUNT,
            preload => preload.into(),
        }
    }
}

impl Run {
    fn until(mode: Mode, ready_tick: u64) -> Self {
        let scaled = u128::from(ready_tick) * u128::from(NANOSECONDS_A_SECOND);
        Self { mode, ready_tick, ready_at: Time(scaled.div_ceil(CRYSTAL_HZ.into()) as u64) }
    }
}

fn tick_at(time: Time) -> u64 {
    (u128::from(time.0) * u128::from(CRYSTAL_HZ) / u128::from(NANOSECONDS_A_SECOND)) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn started(preload: u16, auxiliary_control: u8) -> Counter {
        let mut counter = Counter { preload: preload.to_be_bytes(), ..Counter::default() };
        counter.start(Time(0), auxiliary_control);
        counter
    }

    #[test]
    fn a_timer_keeps_its_rate_however_late_it_is_looked_at() {
        let mut timer = started(1152, 0x70);
        assert_eq!(timer.next_event(), Time(10_000_000));
        timer.take_in(Time(1_234_567_890));
        assert!(timer.ready);
        timer.stop(Time(1_234_567_890));
        assert!(!timer.ready);
        assert_eq!(timer.next_event(), Time(1_240_000_000));
    }

    #[test]
    fn a_counter_runs_through_zero_and_holds_its_count_when_stopped() {
        let mut counter = started(2304, 0x30);
        assert_eq!(counter.count(Time(5_000_000)), 1152);
        assert_eq!(counter.next_event(), Time(10_000_000));
        counter.take_in(Time(15_000_000));
        counter.stop(Time(15_000_000));
        assert_eq!(counter.count(Time(99_000_000)), 1152u16.wrapping_neg());
        assert_eq!(counter.next_event(), Time::NEVER);
    }
}
