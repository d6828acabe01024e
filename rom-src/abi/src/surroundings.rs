//! What the graphics 68000, which has the terrain, tells the simulation of it (report §5.2.2.3).

use crate::battle::Thing;
use crate::units::{Angle, Fine};

/// The most obstacles in a list.
pub const MAX_OBSTACLES: usize = 48;

/// A line with a thickness. Its lengths are [`Surroundings::SHIFT`] bits coarser than fine, and its
/// ends are reckoned from the list's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstacle {
    /// What it is, or is a wall of.
    pub thing: Thing,
    /// A bank's slope, in per cent.
    pub slope: u8,
    /// How far it reaches from its line.
    pub radius: u16,
    /// Both the same, for a round thing.
    pub ends: [[i16; 2]; 2],
}

/// Whatever a tank could run into near a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surroundings {
    /// Changes whenever the list does.
    pub serial: u16,
    /// The place.
    pub centre: [Fine; 2],
    /// Nothing is left out that comes so near it, both east-west and north-south.
    pub reach: u16,
    /// How many entries of `table` are in use.
    pub count: u16,
    /// The obstacles.
    pub table: [Obstacle; MAX_OBSTACLES],
}

impl Surroundings {
    /// Its unit is a sixteenth of the grid's step: about 9.5 cm.
    pub const SHIFT: u32 = 4;
    /// Nothing is known.
    pub const UNKNOWN: Self = Self {
        serial: 0,
        centre: [Fine(0); 2],
        reach: 0,
        count: 0,
        table: [Obstacle { thing: Thing::Ground, slope: 0, radius: 0, ends: [[0; 2]; 2] }; _],
    };

    /// The obstacles.
    pub fn obstacles(&self) -> &[Obstacle] {
        &self.table[..usize::from(self.count).min(MAX_OBSTACLES)]
    }

    /// Becomes a copy of another list, unless it is one already.
    pub fn follow(&mut self, other: &Self) {
        if self.serial != other.serial {
            (self.serial, self.centre, self.reach) = (other.serial, other.centre, other.reach);
            self.count = other.count;
            self.table[..other.obstacles().len()].copy_from_slice(other.obstacles());
        }
    }
}

/// The way that a round or the laser's beam goes: straight from above, and bent only at even steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Path {
    /// Changes with each new path. Zero is none.
    pub serial: u16,
    /// Where it starts.
    pub from: [Fine; 2],
    /// Its bearing.
    pub bearing: Angle,
    /// Each step is two to this power of fine steps long, seen from above.
    pub step_bits: u16,
    /// Whether it passes through trees and bushes.
    pub ignores_foliage: bool,
    /// Its height at the start and after each step, in fine steps.
    pub heights: [i32; Self::STEPS + 1],
}

impl Path {
    /// How many steps it has.
    pub const STEPS: usize = 20;

    /// Its length from above, in fine steps.
    pub const fn length(&self) -> i32 {
        (Self::STEPS as i32) << self.step_bits
    }

    /// Its height so far along it, which is held within its length.
    pub fn height_at(&self, along: i32) -> i32 {
        interpolate(&self.heights, self.step_bits, along)
    }
}

/// A table's value so far along it, where its entries are two to the power `bits` apart.
pub fn interpolate(table: &[i32; Path::STEPS + 1], bits: u16, along: i32) -> i32 {
    let along = along.clamp(0, ((Path::STEPS as i32) << bits) - 1);
    let (step, share) = ((along >> bits) as usize, along >> (bits - 12) & 0xFFF);
    table[step] + (((table[step + 1] - table[step]) * share) >> 12)
}

/// The first passive element on a [`Path`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Obstruction {
    /// That of the path.
    pub serial: u16,
    /// What it is, which may be nothing.
    pub thing: Thing,
    /// How far along the path, in fine steps.
    pub along: i32,
}

impl Default for Obstruction {
    fn default() -> Self {
        Self { serial: 0, thing: Thing::Nothing, along: 0 }
    }
}
