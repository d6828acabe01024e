//! The other vehicles in the patch, carried forward between their state vectors (report §6.3.1).

use simnet83_abi::messages::{ExerciseTime, StateVector};
use simnet83_abi::patch::Patch;
use simnet83_abi::station_data::{MAX_OTHER_VEHICLES, OtherVehicle, Pose, StationData};
use simnet83_abi::units::Square;
use simnet83_cmos::time::Ticks;

use crate::motion::{Place, Step};

/// A vehicle unheard of for this long is forgotten. A stamp can tell ages of up to 2.5 s.
const MEMORY: u8 = Ticks::from_millis(2000).0 as u8;

#[derive(Clone, Copy, Default)]
struct Track {
    vehicle: OtherVehicle,
    place: Place,
    step: Step,
    stamp: u8,
    age: u8,
}

impl Track {
    fn advance(&mut self) {
        self.age += 1;
        if self.vehicle.pose.speed.0 != 0 && self.place.advance(self.step) {
            self.place.write_to(&mut self.vehicle.pose);
        }
    }
}

pub(crate) struct Others {
    tracks: [Track; MAX_OTHER_VEHICLES],
    count: usize,
}

impl Others {
    pub(crate) fn new() -> Self {
        Self { tracks: [Track::default(); MAX_OTHER_VEHICLES], count: 0 }
    }

    /// Takes in a vector, unless a later one is known. A full table keeps those nearest to `own`.
    pub(crate) fn hear(
        &mut self,
        vector: StateVector,
        now: ExerciseTime,
        patch: Patch,
        own: &Pose,
    ) {
        let StateVector { vehicle, stamp } = vector;
        let tracks = &self.tracks[..self.count];
        let known = tracks.iter().position(|track| track.vehicle.station == vehicle.station);
        if known.is_some_and(|index| stamp.wrapping_sub(tracks[index].stamp) as i8 <= 0) {
            return;
        }
        let pose = vehicle.pose;
        if !patch.contains(Square::containing(pose.x.grid(), pose.y.grid())) {
            return known.map_or((), |index| self.forget(index));
        }
        let Some(index) = known.or_else(|| self.make_room(&pose, own)) else { return };
        let (place, step) = (Place::new(pose.x, pose.y), Step::new(pose.speed, pose.heading));
        let track = &mut self.tracks[index];
        *track = Track { vehicle, place, step, stamp, age: 0 };
        // Stations' ticks are not in phase, so a vector can seem to come from the next one.
        for _ in 0..(now.0 as u8).wrapping_sub(stamp) as i8 {
            track.advance();
        }
    }

    fn make_room(&mut self, newcomer: &Pose, own: &Pose) -> Option<usize> {
        if self.count < MAX_OTHER_VEHICLES {
            self.count += 1;
            return Some(self.count - 1);
        }
        let distance = |pose: &Pose| pose.x.0.abs_diff(own.x.0).max(pose.y.0.abs_diff(own.y.0));
        let distances = self.tracks.iter().map(|track| distance(&track.vehicle.pose));
        let (index, farthest) = distances.enumerate().max_by_key(|&(_, distance)| distance)?;
        (distance(newcomer) < farthest).then_some(index)
    }

    fn forget(&mut self, index: usize) {
        self.count -= 1;
        self.tracks[index] = self.tracks[self.count];
    }

    /// After a silence of any length, makes the next vector from each vehicle count as new.
    pub(crate) fn expect_from(&mut self, now: ExerciseTime) {
        for track in &mut self.tracks[..self.count] {
            (track.stamp, track.age) = ((now.0 as u8).wrapping_sub(MEMORY / 4), 0);
        }
    }

    pub(crate) fn vehicles(&self) -> impl Iterator<Item = &OtherVehicle> {
        self.tracks[..self.count].iter().map(|track| &track.vehicle)
    }

    /// Moves every vehicle on by a tick.
    pub(crate) fn step(&mut self) {
        for index in (0..self.count).rev() {
            self.tracks[index].advance();
            if self.tracks[index].age > MEMORY {
                self.forget(index);
            }
        }
    }

    pub(crate) fn write_to(&self, data: &mut StationData) {
        data.count = self.count as u8;
        for (entry, track) in data.table.iter_mut().zip(&self.tracks[..self.count]) {
            *entry = track.vehicle;
        }
    }
}
