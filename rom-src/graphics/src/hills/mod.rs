//! The hills of the patch and of the distant background, each listed once, and the ground they make.

mod compass;
mod cone;
mod conics;
mod directory;
mod dome;
mod foreground;
mod look;
mod prospect;
mod scenery;
mod silhouette;
mod tilt;
mod tracings;
mod underfoot;
mod window;
mod woods;

pub(crate) use dome::Dome;
pub(crate) use scenery::Scenery;
pub(crate) use underfoot::Underfoot;

use simnet83_abi::capacity::MAX_HILLS;
use simnet83_abi::patch::Patch;
use simnet83_abi::station_data::{Pose, Stance};
use simnet83_abi::units::Grid;

use self::directory::Directory;
use crate::lengths::{Place, metres};
use crate::list::Pair;

/// The ground is known this far from the tank, which is past the farthest texture point.
const GROUND_REACH: i32 = metres(130);
/// How far the tank may go before the hills near it are listed again.
const GROUND_SLACK: i32 = metres(60);

/// How many hills one step of [`Hills::end_move`] looks at.
const STEP: usize = 32;

pub(crate) struct Hills {
    count: usize,
    /// How many were here before the patch last began to move, and may yet be forgotten.
    inherited: usize,
    /// Hills for which there was no room, since power-on.
    dropped: u32,
    /// The place that `near` was listed for, unless it is `stale`.
    anchor: [i32; 2],
    stale: bool,
    near_count: usize,
    near: [u16; MAX_HILLS],
    /// Whether each has come since the patch last began to move.
    fresh: [bool; MAX_HILLS],
    directory: Directory,
    domes: [Dome; MAX_HILLS],
}

impl Hills {
    pub(crate) const fn new() -> Self {
        Self {
            count: 0,
            inherited: 0,
            dropped: 0,
            anchor: [0; 2],
            stale: false,
            near_count: 0,
            near: [0; MAX_HILLS],
            fresh: [false; MAX_HILLS],
            directory: Directory::new(),
            domes: [Dome::FLAT; MAX_HILLS],
        }
    }

    pub(crate) fn all(&self) -> &[Dome] {
        &self.domes[..self.count]
    }

    pub(crate) fn dropped(&self) -> u32 {
        self.dropped
    }

    /// The hill that has a [key](Dome::key), and its index, which is likely to be `hint`.
    #[inline]
    pub(crate) fn find(&self, key: Pair, hint: u16) -> Option<(u16, &Dome)> {
        match self.domes[..self.count].get(usize::from(hint)) {
            Some(dome) if dome.key() == key => Some((hint, dome)),
            _ => self.look_up(key),
        }
    }

    #[inline(never)]
    fn look_up(&self, key: Pair) -> Option<(u16, &Dome)> {
        let index = self.directory.candidates(key).find(|&index| self.domes[index].key() == key)?;
        Some((index as u16, &self.domes[index]))
    }

    /// Every hill stays until the move ends, so that none vanishes on its way to the background.
    pub(crate) fn begin_move(&mut self) {
        self.inherited = self.count;
        self.fresh[..self.count].fill(false);
    }

    /// Adds a hill, unless it is here already.
    #[inline(never)]
    pub(crate) fn add(&mut self, dome: Dome) {
        let known = self.directory.candidates(dome.key()).find(|&index| self.domes[index] == dome);
        if let Some(index) = known {
            self.fresh[index] = true;
        } else if self.count == MAX_HILLS {
            self.dropped += 1;
        } else {
            (self.domes[self.count], self.fresh[self.count]) = (dome, true);
            self.directory.insert(dome.key(), self.count);
            self.count += 1;
            self.stale |=
                dome.is_within(GROUND_REACH + GROUND_SLACK, self.anchor[0], self.anchor[1]);
        }
    }

    /// A short step of forgetting the hills that neither touch the patch nor came with it. Each is
    /// replaced by the last, and `replaced` is told of both. Returns whether all are gone.
    #[inline(never)]
    pub(crate) fn end_move(&mut self, patch: Patch, replaced: impl FnOnce(usize, usize)) -> bool {
        const HALF_PATCH: i32 = metres(500 * Patch::ACROSS as i32 + 2);
        let (east, north) = patch.centre();
        let [x, y] = [east, north].map(|kilometre| Grid::first_of_kilometre(kilometre).fine().0);
        for index in (0..self.inherited).rev().take(STEP) {
            self.inherited = index;
            if !self.fresh[index] && !self.domes[index].is_within(HALF_PATCH, x, y) {
                self.swap_remove(index);
                replaced(index, self.count);
                break;
            }
        }
        self.inherited == 0
    }

    fn swap_remove(&mut self, index: usize) {
        self.count -= 1;
        let (gone, last) = (self.domes[index], self.domes[self.count]);
        self.directory.remove(gone.key(), index);
        if index != self.count {
            self.directory.remove(last.key(), self.count);
            self.directory.insert(last.key(), index);
            self.domes[index] = last;
        }
        let is_changed = |&near: &u16| [index, self.count].contains(&near.into());
        self.stale |= self.near[..self.near_count].iter().any(is_changed);
    }

    /// Where a tank stands and how. This also makes [`Self::ground`] good for the places around it.
    #[inline(never)]
    pub(crate) fn footing(&mut self, pose: &Pose) -> (Place, Stance) {
        let (x, y) = (pose.x.0, pose.y.0);
        let strayed = x.abs_diff(self.anchor[0]).max(y.abs_diff(self.anchor[1]));
        if self.stale || strayed > GROUND_SLACK as u32 {
            (self.anchor, self.stale, self.near_count) = ([x, y], false, 0);
            for (index, dome) in self.domes[..self.count].iter().enumerate() {
                if dome.is_within(GROUND_REACH + GROUND_SLACK, x, y) {
                    self.near[self.near_count] = index as u16;
                    self.near_count += 1;
                }
            }
        }
        let (z, dome) = self.ground(x, y);
        let place = Place { x, y, z };
        (place, dome.map_or(Stance::default(), |dome| dome.stance(place, pose.heading)))
    }

    /// The hills that may make the ground within `reach` of a place near the tank.
    #[inline]
    pub(crate) fn around(&self, x: i32, y: i32, reach: i32) -> impl Iterator<Item = &Dome> {
        let near = self.near[..self.near_count].iter();
        near.map(|&index| &self.domes[usize::from(index)])
            .filter(move |dome| dome.is_within(reach, x, y))
    }

    /// The height of the ground near the tank, and the hill that makes it.
    #[inline(never)]
    pub(crate) fn ground(&self, x: i32, y: i32) -> (i32, Option<&Dome>) {
        let mut highest = (0, None);
        for &index in &self.near[..self.near_count] {
            let dome = &self.domes[usize::from(index)];
            let height = dome.height_at(x, y);
            if height > highest.0 {
                highest = (height, Some(dome));
            }
        }
        highest
    }
}
