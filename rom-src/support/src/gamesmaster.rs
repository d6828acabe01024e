//! Takes the stations through initialization (report §11.2), as the Gamesmaster would.
//!
//! Each station reports how far it has come, and whatever it still lacks is sent again until it
//! says so. A station that turns up late is therefore loaded and started like any other.

use core::fmt::{Arguments, Write};

use simnet83_abi::disk::MAX_STATIONS;
use simnet83_abi::messages::{
    Destination, ExerciseTime, Message, RunCount, Stage, StationId, Status,
};
use simnet83_cmos::drivers::network::Cable;
use simnet83_cmos::time::{Instant, Ticks};

use crate::GameFile;

const REPEAT: Ticks = Ticks::from_millis(200);
/// How long the others wait for a station that has never answered.
const PATIENCE: Ticks = Ticks::from_millis(10_000);
/// A little over one round of state vectors, so that every tank is in the first frame.
const SETTLING: Ticks = Ticks::from_millis(260);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Unheard,
    Missing,
    Failed,
    At(Stage, RunCount),
}

/// The state of the exercise, as the support station knows it.
pub struct Gamesmaster<'a, C, T> {
    game: &'a GameFile,
    cable: C,
    terminal: T,
    standings: [Standing; MAX_STATIONS],
    give_up_at: Instant,
    repeat_at: Instant,
    start_at: Instant,
    time_set_at: Option<Instant>,
    run: RunCount,
}

impl<'a, C: Cable, T: Write> Gamesmaster<'a, C, T> {
    /// Begins to look for the game's stations.
    pub fn new(game: &'a GameFile, cable: C, terminal: T, now: Instant) -> Self {
        let mut gamesmaster = Self {
            game,
            cable,
            terminal,
            standings: [Standing::Unheard; MAX_STATIONS],
            give_up_at: now + PATIENCE,
            repeat_at: now,
            start_at: Instant::NEVER,
            time_set_at: None,
            run: RunCount::default(),
        };
        gamesmaster.say(format_args!("Game file read. Stations: {}.", game.header.stations));
        gamesmaster
    }

    /// Whether [`act`](Self::act) will now give Start.
    pub(crate) fn is_due_to_start(&self, now: Instant) -> bool {
        now >= self.start_at
    }

    /// When [`act`](Self::act) next has something to do, if nothing is heard before.
    pub fn deadline(&self) -> Instant {
        self.repeat_at.min(self.start_at)
    }

    /// Takes in a station's report. One that was overtaken by a later report is ignored.
    pub fn hear(&mut self, status: Status, now: Instant) {
        let Some(index) = self.game.index_of(status.station) else { return };
        let number = status.station.0;
        let before = match self.standings[index] {
            Standing::Failed => return,
            Standing::At(stage, run) if (status.stage, status.run) <= (stage, run) => return,
            Standing::At(stage, _) => Some(stage),
            Standing::Unheard | Standing::Missing => None,
        };
        if let Some(test) = status.failed_test {
            self.standings[index] = Standing::Failed;
            let test = test.name();
            self.say(format_args!("Station {number} failed its self-test ({test}). Left out."));
        } else {
            self.standings[index] = Standing::At(status.stage, status.run);
            self.initialize_if_waiting(index);
            if before.is_none() {
                self.say(format_args!("Station {number} passed its self-test. Loading."));
            }
            if before < Some(Stage::Ready) && status.stage >= Stage::Ready {
                self.say(format_args!("Station {number} has its patch."));
            }
        }
        self.advance(now);
    }

    /// Does whatever has fallen due.
    pub fn act(&mut self, now: Instant) {
        if self.is_due_to_start(now) {
            self.start_at = Instant::NEVER;
            self.run = RunCount::STARTED;
            self.cable.send(Destination::All, &Message::Run(self.run));
            self.repeat_at = now + REPEAT;
            self.say(format_args!("Exercise started."));
        }
        if now >= self.repeat_at {
            self.repeat_at = now + REPEAT;
            if now >= self.give_up_at {
                self.give_up_on_the_silent(now);
            }
            self.repeat(now);
        }
    }

    fn standings(&self) -> impl Iterator<Item = Standing> {
        self.standings[..self.game.records().len()].iter().copied()
    }

    /// Whether there are stations in the game, and all have come this far.
    fn all_have_reached(&self, wanted: Stage) -> bool {
        let has_reached = |standing| matches!(standing, Standing::At(stage, _) if stage >= wanted);
        let is_left_out = |standing| matches!(standing, Standing::Missing | Standing::Failed);
        self.standings().any(has_reached)
            && self.standings().all(|standing| has_reached(standing) || is_left_out(standing))
    }

    fn advance(&mut self, now: Instant) {
        if self.time_set_at.is_none() && self.all_have_reached(Stage::Ready) {
            self.time_set_at = Some(now);
            self.cable.send(Destination::All, &Message::SetTime(ExerciseTime(0)));
            self.say(format_args!("Time set."));
        }
        let is_waiting = !self.run.is_running() && self.start_at == Instant::NEVER;
        if is_waiting && self.all_have_reached(Stage::TimeSet) {
            self.start_at = now + SETTLING;
        }
    }

    fn give_up_on_the_silent(&mut self, now: Instant) {
        self.give_up_at = Instant::NEVER;
        for (index, record) in self.game.records().iter().enumerate() {
            if self.standings[index] == Standing::Unheard {
                self.standings[index] = Standing::Missing;
                self.say(format_args!("Station {} does not answer. Left out.", record.number));
            }
        }
        self.advance(now);
    }

    fn initialize_if_waiting(&mut self, index: usize) {
        if let Standing::At(Stage::Tested, _) = self.standings[index] {
            let record = self.game.records()[index];
            let message = Message::Initialize(self.game.header, record);
            self.cable.send(Destination::Station(StationId(record.number)), &message);
        }
    }

    fn repeat(&mut self, now: Instant) {
        for (index, record) in self.game.records().iter().enumerate() {
            self.initialize_if_waiting(index);
            let message = match (self.standings[index], self.time_set_at) {
                (Standing::Unheard | Standing::Missing, _) => Message::RollCall,
                (Standing::At(Stage::Ready, _), Some(set_at)) => {
                    Message::SetTime(ExerciseTime(now.0 - set_at.0))
                }
                (Standing::At(Stage::TimeSet, run), _) if run < self.run => Message::Run(self.run),
                _ => continue,
            };
            self.cable.send(Destination::Station(StationId(record.number)), &message);
        }
    }

    fn say(&mut self, line: Arguments) {
        say(&mut self.terminal, line);
    }
}

/// Prints a line. A serial line cannot fail, so neither can this.
pub(crate) fn say(terminal: &mut impl Write, line: Arguments) {
    _ = write!(terminal, "{line}\r\n");
}
