//! Checkpoints in bounded memory: close together lately, and further apart the older they are.
//! The first is always kept, so every time since can be reached.

use std::thread::{self, JoinHandle};

use simnet83_exercise::{Checkpoint, Session, Time};

const INTERVAL: Time = Time::from_millis(2_000);
const MOST_CHECKPOINTS: usize = 40;
const MOST_BYTES: usize = 256 << 20;

#[derive(Default)]
pub(super) struct History {
    /// Oldest first.
    kept: Vec<Checkpoint>,
    /// A later one, which another thread is packing so that play need not wait.
    packing: Option<(Time, JoinHandle<Checkpoint>)>,
}

impl History {
    /// Takes a checkpoint, if one is due.
    pub(super) fn tend(&mut self, session: &mut Session) {
        let is_due = self.times().next_back().is_none_or(|last| session.now() >= last + INTERVAL);
        if self.packing.as_ref().is_some_and(|(_, packer)| is_due || packer.is_finished()) {
            self.finish_packing();
        }
        if is_due {
            let checkpoint = session.checkpoint();
            self.packing = Some((checkpoint.at(), thread::spawn(|| checkpoint.packed())));
        }
    }

    /// The last checkpoint at or before a time, or else the first. Later ones are forgotten.
    pub(super) fn back_to(&mut self, time: Time) -> Option<&Checkpoint> {
        self.finish_packing();
        self.kept.truncate(self.kept.partition_point(|kept| kept.at() <= time).max(1));
        self.kept.last()
    }

    /// How far back a rewind goes: to Start, or to where the session was resumed.
    pub(super) fn reach(&self, session: &Session) -> Time {
        let first = self.times().next().unwrap_or(session.now());
        session.now() - first.max(session.started_at().unwrap_or_default())
    }

    pub(super) fn bytes(&self) -> usize {
        self.kept.iter().filter_map(Checkpoint::packed_bytes).sum()
    }

    fn times(&self) -> impl DoubleEndedIterator<Item = Time> {
        self.kept.iter().map(Checkpoint::at).chain(self.packing.as_ref().map(|&(at, _)| at))
    }

    fn finish_packing(&mut self) {
        self.kept.extend(self.packing.take().and_then(|(_, packer)| packer.join().ok()));
        while (self.kept.len() > MOST_CHECKPOINTS || self.bytes() > MOST_BYTES)
            && let Some(index) = least_missed(&self.times().collect::<Vec<_>>())
        {
            self.kept.remove(index);
        }
    }
}

/// The one that would leave the smallest gap for its age. It is never the first or the last.
fn least_missed(times: &[Time]) -> Option<usize> {
    let newest = *times.last()?;
    let loss = |index: usize| {
        let (before, after) = (times[index - 1], times[index + 1]);
        (after - before).0 as f64 / (newest - before).0 as f64
    };
    (1..times.len() - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_four_hours_no_rewind_replays_more_than_half_of_its_span() {
        let mut times = Vec::new();
        for count in 0..7200 {
            times.push(Time(count * INTERVAL.0));
            if times.len() > MOST_CHECKPOINTS {
                times.remove(least_missed(&times).unwrap());
            }
        }
        let newest = Time(7199 * INTERVAL.0);
        assert_eq!((times[0], times[MOST_CHECKPOINTS - 1]), (Time::ZERO, newest));
        for pair in times.windows(2) {
            let (gap, span) = (pair[1] - pair[0], newest - pair[1]);
            assert!(gap <= INTERVAL.max(Time(span.0 / 2)), "{gap:?} at {span:?}");
        }
    }
}
