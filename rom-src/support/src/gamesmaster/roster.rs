//! Takes the stations through initialization (report §11.2), and knows how each stands.
//!
//! Each station reports how far it has come, and whatever it still lacks is sent again until it
//! says so. A station that turns up late is therefore loaded and started like any other.

use simnet83_abi::disk::MAX_STATIONS;
use simnet83_abi::happening::Happening;
use simnet83_abi::messages::{
    Condition, Destination, ExerciseTime, Message, RunCount, Stage, StationId, Status, Test,
};
use simnet83_abi::station_data::OtherVehicle;
use simnet83_cmos::time::{Instant, Ticks};

use super::desk::{Desk, Wiring};

/// How long the others wait for a station that has never answered.
const PATIENCE: Ticks = Ticks::from_millis(10_000);
/// A little over one round of state vectors, so that every tank is in the first frame.
const SETTLING: Ticks = Ticks::from_millis(260);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Standing {
    Unheard,
    Missing,
    Failed(Test),
    At(Stage, RunCount),
}

/// What is known of one station.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) standing: Standing,
    pub(super) vehicle: Option<OtherVehicle>,
    pub(super) condition: Option<Condition>,
}

/// What the Gamesmaster has asked for. Each is done as soon as the stations are ready for it.
#[derive(Default)]
pub(super) struct Wishes {
    pub(super) load: bool,
    pub(super) time: bool,
    pub(super) run: bool,
}

pub(super) struct Roster {
    count: usize,
    entries: [Entry; MAX_STATIONS],
    pub(super) wishes: Wishes,
    give_up_at: Instant,
    pub(super) start_at: Instant,
    time_set_at: Option<Instant>,
    pub(super) run: RunCount,
}

impl Roster {
    pub(super) fn new(count: usize, now: Instant) -> Self {
        Self {
            count,
            entries: [Entry { standing: Standing::Unheard, vehicle: None, condition: None }; _],
            wishes: Wishes::default(),
            give_up_at: now + PATIENCE,
            start_at: Instant::NEVER,
            time_set_at: None,
            run: RunCount::default(),
        }
    }

    /// In the order of the game file.
    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries[..self.count]
    }

    pub(super) fn entry(&mut self, index: usize) -> &mut Entry {
        &mut self.entries[index]
    }

    /// The time on the stations' clocks, once they have been given it.
    pub(super) fn time(&self, now: Instant) -> Option<ExerciseTime> {
        self.time_set_at.map(|set_at| ExerciseTime(now.0 - set_at.0))
    }

    /// Takes in a station's report. One that was overtaken by a later report is ignored.
    pub(super) fn hear(&mut self, status: Status, now: Instant, desk: &mut Desk<impl Wiring>) {
        let Some(index) = desk.game.index_of(status.station) else { return };
        let (tank, name) = (status.station, desk.game.name(status.station));
        let standing = &mut self.entries[index].standing;
        let before = match *standing {
            Standing::Failed(_) => return,
            Standing::At(stage, run) if (status.stage, status.run) <= (stage, run) => return,
            Standing::At(stage, _) => Some(stage),
            Standing::Unheard | Standing::Missing => None,
        };
        if let Some(test) = status.failed_test {
            *standing = Standing::Failed(test);
            desk.say(format_args!("{name} failed its self-test ({}). Left out.", test.name()));
            desk.note(Happening::LeftOut { tank, test: test as u8 });
        } else {
            *standing = Standing::At(status.stage, status.run);
            self.initialize_if_waiting(index, desk);
            if before.is_none() {
                desk.say(format_args!("{name} passed its self-test."));
            }
            if before < Some(Stage::Ready) && status.stage >= Stage::Ready {
                desk.say(format_args!("{name} has its patch."));
            }
        }
        self.advance(now, desk);
    }

    /// Whether there are stations in the game, and all have come this far.
    fn all_have_reached(&self, wanted: Stage) -> bool {
        let has_reached =
            |entry: &Entry| matches!(entry.standing, Standing::At(stage, _) if stage >= wanted);
        let is_left_out =
            |entry: &Entry| matches!(entry.standing, Standing::Missing | Standing::Failed(_));
        self.entries().iter().any(has_reached)
            && self.entries().iter().all(|entry| has_reached(entry) || is_left_out(entry))
    }

    /// Grants whatever wish can now be granted.
    pub(super) fn advance(&mut self, now: Instant, desk: &mut Desk<impl Wiring>) {
        if self.wishes.time && self.time_set_at.is_none() && self.all_have_reached(Stage::Ready) {
            self.time_set_at = Some(now);
            desk.broadcast(&Message::SetTime(ExerciseTime(0)));
            desk.say(format_args!("The stations have the time."));
        }
        let has_begun = self.run > RunCount(0);
        if self.wishes.run == self.run.is_running() {
            self.start_at = Instant::NEVER;
        } else if has_begun || now >= self.start_at {
            if !has_begun {
                desk.wiring.mark_start();
            }
            // The count must not go round, so after 32,767 stops the exercise runs on.
            (self.run.0, self.start_at) = (self.run.0.saturating_add(1), Instant::NEVER);
            self.wishes.run = self.run.is_running();
            desk.broadcast(&Message::Run(self.run));
            desk.say(format_args!(
                "Exercise {}.",
                if self.wishes.run { "started" } else { "stopped" }
            ));
        } else if self.start_at == Instant::NEVER && self.all_have_reached(Stage::TimeSet) {
            self.start_at = now + SETTLING;
        }
    }

    fn give_up_on_the_silent(&mut self, now: Instant, desk: &mut Desk<impl Wiring>) {
        self.give_up_at = Instant::NEVER;
        for (entry, record) in self.entries.iter_mut().zip(desk.game.records()) {
            if entry.standing == Standing::Unheard {
                entry.standing = Standing::Missing;
                let tank = StationId(record.number);
                desk.say(format_args!("{} does not answer. Left out.", desk.game.name(tank)));
                desk.note(Happening::LeftOut { tank, test: 0 });
            }
        }
        self.advance(now, desk);
    }

    fn initialize_if_waiting(&self, index: usize, desk: &mut Desk<impl Wiring>) {
        if let (Standing::At(Stage::Tested, _), true) =
            (self.entries[index].standing, self.wishes.load)
        {
            let (game, catalogue) = (desk.game, desk.game.catalogue.to_bytes());
            let record = game.records()[index];
            let message = Message::Initialize(game.header, record, &catalogue);
            desk.wiring.send(Destination::Station(StationId(record.number)), &message);
        }
    }

    /// Sends each station what it lacks.
    pub(super) fn repeat(&mut self, now: Instant, desk: &mut Desk<impl Wiring>) {
        if now >= self.give_up_at {
            self.give_up_on_the_silent(now, desk);
        }
        for (index, record) in desk.game.records().iter().enumerate() {
            self.initialize_if_waiting(index, desk);
            let message = match (self.entries[index].standing, self.time(now)) {
                (Standing::Unheard | Standing::Missing, _) => Message::RollCall,
                (Standing::At(Stage::Ready, _), Some(time)) => Message::SetTime(time),
                (Standing::At(Stage::TimeSet, run), _) if run < self.run => Message::Run(self.run),
                _ => continue,
            };
            desk.wiring.send(Destination::Station(StationId(record.number)), &message);
        }
    }
}
