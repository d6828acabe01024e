//! Keeps the graphics 68000's part of the station data block up to date (report §5.2.2.3).

use simnet83_abi::station_data::{Stance, StationData};
use simnet83_cmos::link::graphics as link;

use crate::answers::obstruction;
use crate::database::Database;

/// Says how the tank stands, on what, and among what.
#[inline(never)]
pub(super) fn answer_footing(database: &mut Database, data: &StationData, stance: Stance) {
    let ground = database.ground_type(&data.own.pose);
    link::answer(|answer| (answer.stance, answer.ground) = (stance, ground));
    if let Some(list) = database.lookout.follow(&data.own.pose, &mut database.store) {
        link::surroundings(list);
    }
}

/// Says what each new path meets. That takes long, so the block is not held meanwhile.
#[inline(never)]
pub(super) fn answer_paths(database: &Database) {
    for index in 0..2 {
        let mut answered = 0;
        link::answer(|answer| answered = answer.obstructions[index].serial);
        let is_new = |data: &StationData| data.paths[index].serial != answered;
        if let Some(path) = link::station_data(|data| is_new(data).then(|| data.paths[index])) {
            let first = obstruction(&path, &database.hills, &database.store);
            link::answer(|answer| answer.obstructions[index] = first);
        }
    }
}
