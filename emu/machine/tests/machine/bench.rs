//! Building and running the machines of these tests.

use simnet83_machine::{
    Disk, Event, EventKind, Hardware, Machine, Roms, Scheduler, StationNumber, StationSetup, Time,
};

use crate::assembler::Program;

pub(crate) const FIRST: StationNumber = StationNumber(1);
pub(crate) const DISPLAYS: StationSetup = StationSetup { displays: true };
pub(crate) const NO_DISPLAYS: StationSetup = StationSetup { displays: false };

/// A thousand sectors, each of which begins with its own number.
pub(crate) struct NumberedDisk;

impl Disk for NumberedDisk {
    fn read_sector(&mut self, sector: u32, into: &mut [u8; 512]) -> bool {
        into[..4].copy_from_slice(&sector.to_be_bytes());
        sector < 1000
    }
}

pub(crate) fn idle_roms() -> Roms {
    let Program(idle) = Program::idle();
    Roms { simulation: idle.clone(), graphics: idle.clone(), support: idle, microcode: Vec::new() }
}

pub(crate) fn one_station(roms: Roms, setup: StationSetup) -> Machine {
    Machine::new(&Hardware::preferred(), roms, &[setup], 1).unwrap()
}

pub(crate) fn run(machine: &mut Machine, goal: Time, scheduler: Scheduler) -> Vec<Event> {
    while machine.now() < goal {
        machine.run_until(goal, scheduler, &mut NumberedDisk);
    }
    machine.drain_events()
}

/// Runs under both schedulers, which must agree.
pub(crate) fn run_both_ways(machine: &mut Machine, milliseconds: u64) -> Vec<Event> {
    let (mut twin, goal) = (machine.clone(), Time::from_millis(milliseconds));
    let events = run(machine, goal, Scheduler::Fast);
    assert_eq!(events, run(&mut twin, goal, Scheduler::Reference));
    assert_eq!(machine.state_hash(), twin.state_hash());
    events
}

/// When each value was logged under `wanted`, and the values.
pub(crate) fn logged(events: &[Event], wanted: u8) -> (Vec<Time>, Vec<u32>) {
    let entry = |event: &Event| match event.kind {
        EventKind::Log { tag, value, .. } if tag == wanted => Some((event.at, value)),
        _ => None,
    };
    events.iter().filter_map(entry).unzip()
}

/// Holds that a handler ran at `at` for something due at `due`. Taking the interrupt and running a
/// few instructions needs from 4 to 20 µs.
#[track_caller]
pub(crate) fn assert_served(at: Time, due: Time) {
    let window = due + Time::from_micros(4)..due + Time::from_micros(20);
    assert!(window.contains(&at), "served at {at}, due at {due}");
}
