//! The program without its board: terrain goes in as the simulation would send it.

use simnet83_abi::patch::{List, Patch, Piece, Transfer};
use simnet83_abi::station_data::{Magnification, OtherVehicle, OwnVehicle, Pose};
use simnet83_abi::terrain::{Feature, Features};
use simnet83_abi::units::{Angle, Fine};
use simnet83_terrain::{Placement, Specification, Terrain};

use super::decode::{Banks, ViewList};
use super::truth::{FINE, Sphere};
use crate::database::{Counts, Database};
use crate::list::Slot;
use crate::manager::{Access, Manager};
use crate::tanks::Tanks;

impl Access for Box<Database> {
    fn with<R>(&mut self, work: impl FnOnce(&mut Database) -> R) -> R {
        work(self)
    }
}

pub(super) struct Station {
    pub(super) database: Box<Database>,
    manager: Box<Manager>,
    pub(super) terrain: Terrain,
    patch: Option<Patch>,
    /// The MA1024's memory.
    kept: Vec<u32>,
}

impl Station {
    pub(super) fn new(seed: u64, density: f64, features: Vec<Placement>) -> Self {
        let specification = Specification { seed, density, features, ..Specification::default() };
        // The data base is built on a stack, and is too big for a test's.
        let builder = std::thread::Builder::new().stack_size(16 << 20);
        let database = builder.spawn(|| Box::new(Database::new())).unwrap().join().unwrap();
        let terrain = Terrain::new(&specification).unwrap();
        Self {
            database,
            manager: Box::new(Manager::new()),
            terrain,
            patch: None,
            kept: vec![0; 2 * usize::from(Slot::END.0)],
        }
    }

    pub(super) fn load(&mut self, patch: Patch) {
        self.load_watching(patch, |_| ());
    }

    /// Moves to a patch, calling `watch` after each list.
    pub(super) fn load_watching(&mut self, new: Patch, mut watch: impl FnMut(&mut Self)) {
        let transfer = Transfer { old: self.patch.replace(new), new };
        self.manager.begin_move(new, &mut self.database);
        for list in lists(transfer) {
            self.send(list, &self.bytes(list));
            watch(self);
        }
        self.manager.end_move(&mut self.database);
    }

    pub(super) fn send(&mut self, list: List, bytes: &[u8]) {
        for offset in (0..bytes.len().max(1)).step_by(1400) {
            let piece = Piece { list, offset: offset as u16, total: bytes.len() as u16 };
            let bytes = &bytes[offset..bytes.len().min(offset + 1400)];
            self.manager.take_piece(piece, bytes, &mut self.database);
        }
    }

    fn bytes(&self, list: List) -> Vec<u8> {
        match list {
            List::Square(square) => self.terrain.square(square),
            List::Background(patch) => self.terrain.background(patch.south_west()),
        }
        .unwrap()
    }

    /// Passes on every record of the present patch, straight from the terrain.
    pub(super) fn each_record(&self, mut visit: impl FnMut(List, Feature)) {
        for list in lists(Transfer { old: None, new: self.patch.unwrap() }) {
            Features::new(&self.bytes(list)).for_each(|feature| visit(list, feature));
        }
    }

    pub(super) fn spheres(&self) -> Vec<Sphere> {
        let mut hills = std::collections::BTreeSet::new();
        self.each_record(|_, feature| {
            if let Feature::Hill(hill) = feature {
                hills.insert(hill);
            }
        });
        hills.iter().map(Sphere::new).collect()
    }

    pub(super) fn frame(
        &mut self,
        own: &OwnVehicle,
        others: &[OtherVehicle],
    ) -> (Counts, Vec<ViewList>) {
        let viewpoint = self.database.viewpoint(own);
        let (mut tanks, mut banks) = (Tanks::new(), Banks::default());
        tanks.update(others, viewpoint.eye().place);
        self.database.dust.update(others, viewpoint.eye().place);
        self.database.update(&viewpoint);
        let mut counts = self.database.first_scan(&viewpoint);
        counts.dropped += self.database.second_scan(&viewpoint, &mut tanks, &mut banks);
        (counts, banks.decode(&mut self.kept))
    }
}

fn lists(transfer: Transfer) -> impl Iterator<Item = List> {
    let after = move |&list: &List| {
        transfer.after(Piece { list, offset: 0, total: 0 }, 0).map(|cursor| cursor.list)
    };
    core::iter::successors(Some(transfer.start().list), after)
}

/// A tank at a place in metres, whose angles and sight follow from `choice`.
pub(super) fn tank(x: f64, y: f64, choice: u32) -> OwnVehicle {
    let angle = |step: u32| Angle((choice.wrapping_mul(step) >> 16) as u16);
    let pose = Pose {
        x: Fine((x / FINE) as i32),
        y: Fine((y / FINE) as i32),
        heading: angle(0x9E37_79B9),
        turret: angle(0x6A09_E667),
        elevation: Angle(angle(0xBB67_AE85).0 / 64) - Angle(512),
        ..Pose::default()
    };
    let magnification = [Magnification::Three, Magnification::Ten][choice as usize % 2];
    OwnVehicle { pose, magnification, ..OwnVehicle::default() }
}
