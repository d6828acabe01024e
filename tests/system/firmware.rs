//! The built firmware on the emulated machine, watched from the cable and the terminal.

use simnet83_abi::disk::{Sector, Side, StationRecord, VehicleKind};
use simnet83_abi::messages::{Message, StateVector, Test};
use simnet83_abi::panel::{Control, FULL};
use simnet83_abi::patch::{List, Patch, Transfer};
use simnet83_abi::registers::network::HEADER_BYTES;
use simnet83_abi::units::{Fine, Square};
use simnet83_exercise::Exercise;
use simnet83_machine::{
    Disk, Event, EventKind, Failure, Hardware, Machine, Processor, Roms, Scheduler, StationNumber,
    StationSetup, Time,
};
use simnet83_roms::{Program, RomSet};
use simnet83_terrain::{Clearing, DiskImage, Game, Kind, Placement, Specification, Terrain};

use crate::support::PLAIN;

const FINE_A_METRE: f64 = (1 << 24) as f64 / 100_000.0;
/// Under the second tank of the pair.
const HILL: [f64; 2] = [50_150.0, 50_450.0];

struct Drive(DiskImage);

impl Disk for Drive {
    fn read_sector(&mut self, sector: u32, into: &mut [u8; 512]) -> bool {
        self.0.sector(Sector(sector)).map(|bytes| *into = bytes).is_ok()
    }
}

/// Stations without displays, blue and red by turns, in terrain of the report's density.
struct Site {
    machine: Machine,
    drive: Drive,
    terrain: Terrain,
    events: Vec<Event>,
}

fn bundled() -> Roms {
    let set = RomSet::bundled();
    let [simulation, graphics, support] =
        [Program::Simulation, Program::Graphics, Program::Support].map(|p| set.image(p).to_vec());
    Roms { simulation, graphics, support, microcode: set.microcode().to_vec() }
}

impl Site {
    fn new(places: &[[f64; 2]], hardware: &Hardware, roms: Roms) -> Self {
        let record = |(place, number): (&[f64; 2], u16)| {
            let [x, y] = place.map(|metres| Fine((metres * FINE_A_METRE) as i32));
            let sides = [(Side::Red, VehicleKind::T72), (Side::Blue, VehicleKind::M1)];
            let (side, kind) = sides[usize::from(number % 2)];
            StationRecord { number, side, kind, x, y, fuel: 1000, ..StationRecord::default() }
        };
        let catalogue = *Exercise::parse("x.toml", PLAIN, &[]).unwrap().catalogue();
        let stations = places.iter().zip(1..).map(record).collect();
        let game = Game { stations, catalogue, ..Game::default() };
        let lane = |step| Clearing {
            position: [places[0][0], places[0][1] + 8.0 * f64::from(step)],
            radius: 8.0,
        };
        let clearings = (0..100).map(lane).collect();
        let (height, radius) = (Some(30.0), Some(200.0));
        let features = vec![Placement { height, radius, ..Placement::at(Kind::Hill, HILL) }];
        let terrain = Terrain::new(&Specification {
            density: 1.0,
            features,
            clearings,
            ..Default::default()
        })
        .unwrap();
        let drive = Drive(DiskImage::new(terrain.clone(), game).unwrap());
        let stations = vec![StationSetup { displays: false }; places.len()];
        let mut machine = Machine::new(hardware, roms, &stations, 1).unwrap();
        for line in ["load", "set time 06:00", "start"] {
            machine.type_line(Time::ZERO, line).unwrap();
        }
        Self { machine, drive, terrain, events: Vec::new() }
    }

    fn started(places: &[[f64; 2]], hardware: &Hardware) -> Self {
        let mut site = Self::new(places, hardware, bundled());
        while !site.events.iter().any(|event| event.kind == EventKind::Start) {
            assert!(site.machine.now() < Time::from_millis(200_000), "{}", site.terminal());
            site.run_for(100);
            assert_eq!(site.failures(), [], "{}", site.terminal());
        }
        site
    }

    fn run_for(&mut self, millis: u64) {
        let goal = self.machine.now() + Time::from_millis(millis);
        while self.machine.now() < goal {
            self.machine.run_until(goal, Scheduler::Fast, &mut self.drive);
            self.events.extend(self.machine.drain_events());
        }
    }

    fn push(&mut self, station: u16, control: Control, value: u8) {
        self.machine
            .move_control(StationNumber(station), self.machine.now(), control, value)
            .unwrap();
    }

    fn failures(&self) -> Vec<Failure> {
        let failure = |event: &Event| match &event.kind {
            EventKind::Failure(failure) => Some(failure.clone()),
            _ => None,
        };
        self.events.iter().filter_map(failure).collect()
    }

    fn terminal(&self) -> String {
        let character = |event: &Event| match event.kind {
            EventKind::Terminal(byte) => Some(char::from(byte)),
            _ => None,
        };
        self.events.iter().filter_map(character).collect()
    }

    fn messages(&self) -> impl Iterator<Item = (Time, Message<'_>)> {
        self.events.iter().filter_map(|event| match &event.kind {
            EventKind::Packet { bytes, .. } => {
                Some((event.at, Message::read(&bytes[HEADER_BYTES..]).unwrap()))
            }
            _ => None,
        })
    }

    fn vectors(&self, station: u16) -> Vec<(Time, StateVector)> {
        let own = |(at, message)| match message {
            Message::StateVector(vector) if vector.vehicle.station.0 == station => {
                Some((at, vector))
            }
            _ => None,
        };
        self.messages().filter_map(own).collect()
    }
}

const PAIR: [[f64; 2]; 2] = [[50_000.0, 50_000.0], [50_100.0, 50_400.0]];

#[test]
fn one_tank_drives_by_its_panel_and_the_other_stands_still() {
    let mut site = Site::started(&PAIR, &Hardware::preferred());
    site.push(1, Control::Throttle, FULL);
    let pushed = site.machine.now();
    site.run_for(6500);
    assert!(site.terminal().ends_with("Exercise started.\r\n> "), "{}", site.terminal());

    let driven = site.vectors(1);
    for pair in driven.windows(2) {
        assert!((pair[1].0 - pair[0].0).0.abs_diff(200_000_000) < 5_000_000, "{pair:?}");
    }
    let (at, last) = driven[driven.len() - 1];
    let seconds = (at - pushed).0 as f64 / 1e9;
    let acceleration = 32.0 / 3.6 / 6.0;
    let speed = f64::from(last.vehicle.pose.speed.0) / 256.0;
    let north = f64::from(last.vehicle.pose.y.0) / FINE_A_METRE - PAIR[0][1];
    assert!((speed - acceleration * seconds).abs() < 0.05, "{speed} m/s after {seconds} s");
    assert!((north - acceleration * seconds * seconds / 2.0).abs() < 0.3, "{north} m");

    let standing = site.vectors(2);
    assert!(standing.len() > 30);
    assert!(standing.iter().all(|(_, vector)| vector.vehicle == standing[0].1.vehicle));
    let red = standing[0].1.vehicle;
    assert_eq!((red.side, red.kind), (Side::Red, VehicleKind::T72));
    assert!(red.stance.z.0 > 0 && red.stance.pitch.signed() > 0 && red.stance.roll.signed() < 0);
    assert_eq!(red.stance.z, site.terrain.ground_height(red.pose.x, red.pose.y));
    assert_eq!(site.failures(), []);
}

#[test]
fn a_changed_bit_in_a_program_fails_its_self_test_and_the_terminal_says_so() {
    let mut roms = bundled();
    *roms.simulation.last_mut().unwrap() ^= 1;
    let mut site = Site::new(&PAIR[..1], &Hardware::preferred(), roms);
    site.run_for(2000);
    let (processor, test) = (Processor::Simulation, Test::Image as u16);
    assert_eq!(site.failures(), [Failure::SelfTest { processor, test }]);
    assert!(site.terminal().contains("Station 1 failed its self-test (program checksum)"));
    assert!(!site.terminal().contains("started"));
}

#[test]
fn a_patch_moves_with_the_tank_over_a_cable_that_loses_a_tenth_of_its_frames() {
    let mut hardware = Hardware::preferred();
    hardware.set("ethernet.loss_per_thousand", 100).unwrap();
    // The first patch is centred 499 m to the south, so the tank has 501 m to go.
    let mut site = Site::started(&[[300.0, 50_499.0]], &hardware);
    site.events.clear();
    site.push(1, Control::Throttle, FULL);
    site.run_for(55_000);
    assert_eq!(site.failures(), []);

    let (old, new) = (Patch::around(5, 50), Patch::around(5, 51));
    let (mut asked_at, mut served) = (Vec::new(), Vec::new());
    for (at, message) in site.messages() {
        match message {
            Message::TerrainRequest(request) => {
                assert_eq!(request.transfer, Transfer { old: Some(old), new });
                asked_at.push(at);
            }
            Message::TerrainReply(reply) if !served.contains(&reply.piece.list) => {
                served.push(reply.piece.list);
            }
            _ => {}
        }
    }
    let row = (0..10).map(|column| List::Square(Square { column, row: 55 }));
    assert_eq!(served, row.chain([List::Background(new)]).collect::<Vec<_>>());
    let vectors = site.vectors(1);
    let (_, then) = vectors.iter().find(|(at, _)| *at > asked_at[0]).unwrap();
    let north = f64::from(then.vehicle.pose.y.0) / FINE_A_METRE;
    assert!((51_000.0..51_005.0).contains(&north), "asked at {north} m");
    let quiet = site.machine.now() - asked_at[asked_at.len() - 1];
    assert!(quiet > Time::from_millis(1000), "still asking");
}
