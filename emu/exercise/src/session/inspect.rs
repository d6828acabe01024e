//! What a session lets an instrument see of its machine. None of it changes a bit of the run.

use simnet83_machine::{Machine, StationNumber, Time};

use super::{Session, station_of};

impl Session {
    /// The machine, to look at.
    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// The number of a tank's station.
    pub fn station(&self, tank: usize) -> StationNumber {
        station_of(tank)
    }

    /// Clips the machine's probe to a tank's station, or takes it off.
    pub fn set_probe(&mut self, tank: Option<usize>) {
        self.machine.set_probe(tank.map(station_of));
    }

    /// See [`Machine::next_instructions`].
    pub fn next_instructions(&mut self, tank: usize) -> [Time; 2] {
        self.machine.next_instructions(station_of(tank))
    }
}
