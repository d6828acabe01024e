//! The graphics data base manager (report §5.2.4.2): puts the terrain that arrives into the patch.
//!
//! It does its long work apart, and changes the data base in short steps, after each of which a
//! frame can be made.

use simnet83_abi::patch::{List, Patch, Piece};
use simnet83_abi::terrain::{Feature, Features, Hill};
use simnet83_abi::units::Square;

use crate::database::Database;
use crate::hills::Dome;
use crate::patch::Intake;

/// A way to have the data base to oneself for a moment.
pub(crate) trait Access {
    fn with<R>(&mut self, work: impl FnOnce(&mut Database) -> R) -> R;
}

pub(crate) struct Manager {
    patch: Patch,
    intake: Intake,
}

impl Manager {
    pub(crate) const fn new() -> Self {
        Self { patch: Patch::new(Square { column: 0, row: 0 }).unwrap(), intake: Intake::new() }
    }

    pub(crate) fn begin_move(&mut self, patch: Patch, database: &mut impl Access) {
        self.patch = patch;
        database.with(|database| {
            database.store.move_to(patch);
            database.hills.begin_move();
            database.scene.is_patch_moving = true;
        });
    }

    pub(crate) fn take_piece(&mut self, piece: Piece, bytes: &[u8], database: &mut impl Access) {
        if !self.intake.gather(piece, bytes) {
            return;
        }
        match piece.list {
            List::Square(square) if self.patch.contains(square) => {
                let sorted = self.intake.sort(square, |hill| {
                    if nearest_square(self.patch, hill) == square {
                        add_hill(hill, database);
                    }
                });
                while !database.with(|database| database.store.store(&sorted)) {}
            }
            List::Square(_) => {}
            List::Background(_) => {
                for feature in Features::new(self.intake.list()) {
                    if let Feature::Hill(hill) = feature {
                        add_hill(&hill, database);
                    }
                }
            }
        }
    }

    pub(crate) fn end_move(&mut self, database: &mut impl Access) {
        let step = |Database { hills, scenery, .. }: &mut Database| {
            hills.end_move(self.patch, |index, last| scenery.swap_remove(index, last))
        };
        while !database.with(step) {}
        database.with(|database| database.scene.is_patch_moving = false);
    }
}

fn add_hill(hill: &Hill, database: &mut impl Access) {
    if let Some(dome) = Dome::new(hill) {
        database.with(|database| database.hills.add(dome));
    }
}

/// A hill is listed in every square that it touches. It is taken from the one nearest its summit.
fn nearest_square(patch: Patch, hill: &Hill) -> Square {
    let (home, first) = (hill.home(), patch.south_west());
    let within = |at: u8, first: u8| at.max(first).min(first + Patch::ACROSS - 1);
    Square { column: within(home.column, first.column), row: within(home.row, first.row) }
}
