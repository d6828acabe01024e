//! Runs the programs' logic tick by tick.

use std::cell::RefMut;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use simnet83_abi::disk::StationRecord;
use simnet83_abi::messages::{Destination, Message, StationId};
use simnet83_abi::station_data::Order;
use simnet83_cmos::time::{Instant, TICKS_A_SECOND, Ticks};
use simnet83_support::{GameFile, Gamesmaster, Requests, TerrainServer};

use super::stand_ins::{Disk, Frame, Link, Outbox, Store};
use crate::console::Controls;
use crate::station::Station;

/// Each frame's chances, in hundredths, of being lost, repeated, and held up for as much as 0.6 s.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Faults {
    pub(super) lost: u32,
    pub(super) repeated: u32,
    pub(super) delayed: u32,
    pub(super) seed: u8,
}

pub(super) struct Seat {
    id: StationId,
    station: Station<Outbox, Link>,
    link: Link,
    pub(super) outbox: Outbox,
    pub(super) controls: Controls,
    pub(super) is_powered: bool,
    pub(super) vectors_sent: u32,
}

pub(super) struct Exercise {
    game: &'static GameFile,
    gamesmaster: Gamesmaster<'static, Outbox>,
    server: TerrainServer<'static, Disk>,
    requests: Requests,
    outbox: Outbox,
    now: Instant,
    random: TestRng,
    in_flight: Vec<(Instant, StationId, Frame)>,
    pub(super) faults: Faults,
    pub(super) seats: Vec<Seat>,
    /// How many orders each graphics 68000 obeys in a tick.
    pub(super) pace: usize,
}

impl Exercise {
    pub(super) fn new(records: &[StationRecord], faults: Faults) -> Self {
        let game = Box::leak(Box::new(GameFile::read(&mut Disk(records.into())).unwrap()));
        let memory = vec![0; TerrainServer::<Disk>::MEMORY_BYTES].leak();
        let (outbox, now) = <(Outbox, Instant)>::default();
        let seat = |record: &StationRecord| {
            let (id, outbox, link) = (StationId(record.number), Outbox::default(), Link::default());
            let station = Station::new(id, None, outbox.clone(), link.clone());
            let controls = Controls::AT_REST;
            Seat { id, station, link, outbox, controls, is_powered: true, vectors_sent: 0 }
        };
        let mut gamesmaster = Gamesmaster::new(game, outbox.clone(), now);
        "load\rset time 6:00\rstart\r".bytes().for_each(|key| gamesmaster.strike(key, now));
        Self {
            game,
            gamesmaster,
            server: TerrainServer::new(Disk(records.into()), memory),
            requests: Requests::new(),
            outbox,
            now,
            random: TestRng::from_seed(RngAlgorithm::ChaCha, &[faults.seed; 32]),
            in_flight: Vec::new(),
            faults,
            seats: records.iter().map(seat).collect(),
            pace: usize::MAX,
        }
    }

    pub(super) fn started(records: &[StationRecord]) -> Self {
        let mut exercise = Self::new(records, Faults::default());
        exercise.run_until_started();
        exercise
    }

    pub(super) fn graphics(&self, seat: usize) -> RefMut<'_, Store> {
        self.seats[seat].link.0.borrow_mut()
    }

    pub(super) fn terminal(&self) -> String {
        self.outbox.screen()
    }

    pub(super) fn type_line(&mut self, line: &str) {
        line.bytes().chain([b'\r']).for_each(|key| self.gamesmaster.strike(key, self.now));
    }

    pub(super) fn has_started(&self, seat: usize) -> bool {
        self.graphics(seat).orders.contains(&Order::Start)
    }

    pub(super) fn run_until_started(&mut self) {
        while !(0..self.seats.len()).all(|seat| self.has_started(seat)) {
            assert!(self.now < Instant(60_000), "no start:\n{}", self.terminal());
            self.tick();
        }
    }

    pub(super) fn run_for(&mut self, seconds: u16) {
        (0..seconds * TICKS_A_SECOND).for_each(|_| self.tick());
    }

    pub(super) fn tick(&mut self) {
        self.now = self.now + Ticks(1);
        for seat in self.seats.iter_mut().filter(|seat| seat.is_powered) {
            seat.link.0.borrow_mut().obey(self.pace);
            seat.station.tick(&seat.controls.take());
        }
        self.gamesmaster.act(self.now);
        if let Some(request) = self.requests.choose() {
            self.server.serve(request, &mut self.outbox).unwrap();
            self.requests.served(request);
        }
        self.launch_frames();
        let due: Vec<_> = self.in_flight.extract_if(.., |(at, ..)| *at <= self.now).collect();
        for (_, from, (to, bytes)) in due {
            self.deliver(from, to, &Message::read(&bytes).unwrap());
        }
    }

    fn launch_frames(&mut self) {
        let mut sent = vec![(StationId::SUPPORT, self.outbox.0.take())];
        for seat in &mut self.seats {
            let frames = seat.outbox.0.take();
            let is_vector = |f: &&Frame| matches!(Message::read(&f.1), Ok(Message::StateVector(_)));
            seat.vectors_sent += frames.iter().filter(is_vector).count() as u32;
            sent.push((seat.id, frames));
        }
        let Faults { lost, repeated, delayed, .. } = self.faults;
        for (from, frames) in sent {
            for frame in frames {
                for is_sent in [!self.chance(lost), self.chance(repeated)] {
                    let delay =
                        if self.chance(delayed) { self.random.random_range(1..30) } else { 0 };
                    if is_sent {
                        self.in_flight.push((self.now + Ticks(delay), from, frame.clone()));
                    }
                }
            }
        }
    }

    fn chance(&mut self, hundredths: u32) -> bool {
        self.random.random_ratio(hundredths, 100)
    }

    pub(super) fn deliver(&mut self, from: StationId, to: Destination, message: &Message) {
        let hears = |id| id != from && [Destination::All, Destination::Station(id)].contains(&to);
        for seat in self.seats.iter_mut().filter(|seat| seat.is_powered && hears(seat.id)) {
            seat.station.hear(message);
            seat.station.act();
        }
        match *message {
            _ if !hears(StationId::SUPPORT) => {}
            Message::TerrainRequest(request) => {
                self.requests.add(self.game.index_of(request.station).unwrap(), request);
            }
            _ => self.gamesmaster.hear(message, self.now),
        }
    }
}
