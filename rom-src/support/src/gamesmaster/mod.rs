//! The Gamesmaster's program (report §4.2.2): a command line, and the part of the game that it runs.

mod artillery;
mod desk;
mod measure;
mod roster;
mod services;
mod status;

pub use desk::Wiring;

use simnet83_abi::command::{Command, HELP, Mistake};
use simnet83_abi::happening::Happening;
use simnet83_abi::messages::{Broadcast, Message, News, StationId};
use simnet83_cmos::time::{Instant, SILENCE, TICKS_A_SECOND, Ticks};

use crate::GameFile;
use artillery::Artillery;
use desk::Desk;
use measure::BEATS_A_SECOND;
use roster::Roster;
use services::Services;

const BEAT: Ticks = Ticks(TICKS_A_SECOND / BEATS_A_SECOND as u16);

/// The exercise, as the support station knows it.
pub struct Gamesmaster<'a, W> {
    desk: Desk<'a, W>,
    roster: Roster,
    services: Services,
    artillery: Artillery,
    /// Beats after midnight. It runs only while the exercise does.
    clock: u32,
    beat_at: Instant,
    heard_at: Instant,
    is_cut_off: bool,
}

impl<'a, W: Wiring> Gamesmaster<'a, W> {
    /// Begins to look for the game's stations, and waits for a command.
    pub fn new(game: &'a GameFile, wiring: W, now: Instant) -> Self {
        let mut desk = Desk::new(game, wiring);
        desk.say(format_args!(
            "Game file read. Stations: {}. Type help for the commands.",
            game.header.stations
        ));
        Self {
            roster: Roster::new(game.records().len(), now),
            services: Services::new(&desk),
            artillery: Artillery::default(),
            desk,
            clock: 0,
            beat_at: now,
            heard_at: now,
            is_cut_off: false,
        }
    }

    /// When [`act`](Self::act) next has something to do, if nothing is heard or typed before.
    pub fn deadline(&self) -> Instant {
        self.beat_at.min(self.roster.start_at)
    }

    /// Takes in a message.
    pub fn hear(&mut self, message: &Message, now: Instant) {
        let Self { desk, roster, .. } = self;
        self.heard_at = now;
        if core::mem::take(&mut self.is_cut_off) {
            desk.say(format_args!("The network is back."));
        }
        match *message {
            Message::Status(status) => roster.hear(status, now, desk),
            Message::StateVector(vector) => {
                if let Some(index) = desk.game.index_of(vector.vehicle.station) {
                    roster.entry(index).vehicle = Some(vector.vehicle);
                }
            }
            Message::Condition(condition) => {
                if let Some(index) = desk.game.index_of(condition.station) {
                    roster.entry(index).condition = Some(condition);
                }
            }
            Message::Letter(letter) => {
                if let (true, News::Hit { .. }) =
                    (desk.mail.accept(&letter, &mut desk.wiring), letter.news)
                {
                    self.services.hit(letter.to, letter.from, desk);
                }
            }
            Message::Receipt(serial) => desk.mail.received(serial, &mut desk.wiring),
            Message::Radio(Broadcast { from, channel, text }) => {
                desk.say(format_args!(
                    "Channel {channel}, {}: {}",
                    desk.game.name(from),
                    text.as_str()
                ));
            }
            _ => {}
        }
    }

    /// Takes in a key from the terminal.
    pub fn strike(&mut self, key: u8, now: Instant) {
        let Some(line) = self.desk.strike(key) else { return };
        match Command::read(line.as_str()) {
            Ok(command) => self.obey(command, now),
            Err(Mistake::Unknown) => self.desk.say(format_args!("? No such command. Type help.")),
            Err(Mistake::Form(form)) => self.desk.say(format_args!("? Type it as: {form}")),
        }
    }

    /// Does whatever has fallen due.
    pub fn act(&mut self, now: Instant) {
        if now >= self.roster.start_at {
            self.roster.advance(now, &mut self.desk);
        }
        if now >= self.beat_at {
            self.beat_at = (self.beat_at + BEAT).max(now);
            self.beat(now);
        }
        self.desk.prompt();
    }

    /// Nothing moves while the exercise is stopped or the network has failed (§6.4.3).
    #[inline(never)]
    fn beat(&mut self, now: Instant) {
        let Self { desk, roster, services, .. } = self;
        roster.repeat(now, desk);
        let Some(time) = roster.time(now) else { return };
        desk.broadcast(&Message::Pulse);
        services.show(time.0 as u8, desk);
        if now >= self.heard_at + SILENCE && !core::mem::replace(&mut self.is_cut_off, true) {
            desk.say(format_args!("No station can be heard. The exercise waits for the network."));
        }
        if self.is_cut_off {
            return;
        }
        desk.mail.repeat(&mut desk.wiring);
        if roster.run.is_running() {
            self.clock += 1;
            services.beat(roster, desk);
            self.artillery.beat(roster, services, desk);
        }
    }

    #[inline(never)]
    fn obey(&mut self, command: Command, now: Instant) {
        let Self { desk, roster, .. } = self;
        let wishes = &mut roster.wishes;
        let find = |word: &str, desk: &mut Desk<W>| {
            let found = desk.game.find(word);
            if found.is_none() {
                desk.say(format_args!("? No tank is called {word}. Type status."));
            }
            found
        };
        match command {
            Command::Nothing => {}
            Command::Help => {
                HELP.iter().for_each(|(form, does)| desk.say(format_args!("{form:34}{does}")))
            }
            Command::Status(None) => self.report(),
            Command::Status(Some(word)) => {
                find(word, desk).into_iter().for_each(|index| self.report_on(index))
            }
            Command::Load if wishes.load => desk.say(format_args!("That has been done.")),
            Command::Load => {
                wishes.load = true;
                desk.say(format_args!("Loading."));
                roster.repeat(now, desk);
            }
            Command::SetTime(seconds) => {
                (wishes.time, self.clock) = (true, seconds * BEATS_A_SECOND);
                desk.say(format_args!("Time set."));
            }
            Command::Start if !wishes.load => desk.say(format_args!("? Type load first.")),
            Command::Start if !wishes.time => desk.say(format_args!("? Set the time first.")),
            Command::Start | Command::Stop if wishes.run == (command == Command::Start) => {
                desk.say(format_args!("That has been done."));
            }
            Command::Start | Command::Stop => wishes.run = command == Command::Start,
            Command::Dispatch(service, word) => {
                if let Some(client) = find(word, desk) {
                    self.services.dispatch(service, client, roster, desk);
                }
            }
            Command::Fire { metres, seconds, delay } => {
                self.artillery.order(metres, seconds, delay, desk)
            }
            Command::Radio(channel, text) => {
                desk.broadcast(&Message::Radio(Broadcast {
                    from: StationId::SUPPORT,
                    channel,
                    text,
                }));
                desk.note(Happening::Said { line: 0, channel, text });
            }
        }
        self.roster.advance(now, &mut self.desk);
    }

    fn report(&mut self) {
        let state = match self.roster.run.0 {
            _ if self.is_cut_off => "waits for the network",
            0 => "has not started",
            _ if self.roster.run.is_running() => "is running",
            _ => "is stopped",
        };
        let seconds = self.clock / BEATS_A_SECOND;
        let (hours, minutes, seconds) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
        self.desk.say(format_args!("{hours:02}:{minutes:02}:{seconds:02}. The exercise {state}."));
        (0..self.roster.entries().len()).for_each(|index| self.report_on(index));
        self.services.report(&mut self.desk);
        self.artillery.report(&mut self.desk);
    }

    fn report_on(&mut self, index: usize) {
        let game = self.desk.game;
        let name = game.name(StationId(game.records()[index].number));
        self.desk.say(format_args!("{name}: {}.", self.roster.entries()[index]));
    }
}
