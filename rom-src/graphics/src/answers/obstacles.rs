//! Lists whatever the tank could soon run into.

use simnet83_abi::battle::Thing;
use simnet83_abi::lists::Feature;
use simnet83_abi::station_data::Pose;
use simnet83_abi::surroundings::{Obstacle, Surroundings};
use simnet83_abi::units::Fine;
use simnet83_fixed::{scale, sin_cos};

use super::solid::Solid;
use crate::flats::each_bank;
use crate::lengths::{Place, TO_RANGE, coarse, metres};
use crate::list::Pair;
use crate::patch::Store;

const SHIFT: u16 = Surroundings::SHIFT as u16;
/// The list is renewed a third of the way out, which leaves over a second at any speed.
const REACH: u16 = (metres(48) >> SHIFT) as u16;
/// Where even this holds too much, the tank cannot move.
const LEAST_REACH: u16 = (metres(7) >> SHIFT) as u16;
/// Bushes only slow a tank, so with less reach than this no more than so many are listed.
const THICKET_REACH: u16 = (metres(12) >> SHIFT) as u16;
const THICKET_BUSHES: u16 = 32;
/// A hull reaches this far from its middle.
const HULL: u16 = (metres(4) >> SHIFT) as u16;

pub(crate) struct Lookout {
    list: Surroundings,
}

impl Lookout {
    pub(crate) const NEW: Self = Self { list: Surroundings::UNKNOWN };

    /// Returns the list if it has been made anew. The patch must have been loaded.
    #[inline(never)]
    pub(crate) fn follow(&mut self, pose: &Pose, store: &mut Store) -> Option<&Surroundings> {
        let Surroundings { serial, centre: [x, y], reach, .. } = self.list;
        let strayed = pose.x.0.abs_diff(x.0).max(pose.y.0.abs_diff(y.0)) >> SHIFT;
        if serial != 0 && strayed <= u32::from(reach.saturating_sub(HULL) / 3) {
            return None;
        }
        self.list.serial = serial.wrapping_add(1).max(1);
        (self.list.centre, self.list.reach) = ([pose.x, pose.y], REACH);
        while !self.fill(store) {
            self.list.reach -= self.list.reach / 4;
            if self.list.reach < LEAST_REACH {
                (self.list.reach, self.list.count) = (0, 0);
                break;
            }
        }
        Some(&self.list)
    }

    /// Returns whether all fitted.
    fn fill(&mut self, store: &mut Store) -> bool {
        let Surroundings { centre, reach, count, table, .. } = &mut self.list;
        *count = 0;
        let mut bushes_left = if *reach < THICKET_REACH { THICKET_BUSHES } else { u16::MAX };
        let mut offer = |obstacle: Obstacle| {
            let ([first, second], margin) = (obstacle.ends, (*reach + obstacle.radius) as i16);
            if (0..2).all(|axis| {
                first[axis].min(second[axis]) <= margin && first[axis].max(second[axis]) >= -margin
            }) {
                if obstacle.thing == Thing::Bush {
                    let Some(left) = bushes_left.checked_sub(1) else { return };
                    bushes_left = left;
                }
                table.get_mut(usize::from(*count)).into_iter().for_each(|free| *free = obstacle);
                *count = count.saturating_add(1);
            }
        };
        let place = Place { x: centre[0].0, y: centre[1].0, z: 0 };
        let in_quarters = (*reach >> (TO_RANGE - SHIFT)) as i16 + 1;
        store.each_around(place, in_quarters, &mut |entries| {
            offer_near(entries, place, in_quarters as u16 / 4 + 2, &mut offer)
        });
        each_bank(store, *centre, *reach, &mut offer);
        usize::from(self.list.count) <= self.list.table.len()
    }
}

/// Offers the foot of each entry that may reach within so many grid steps.
#[inline(never)]
fn offer_near(entries: &[Pair], centre: Place, reach: u16, offer: &mut dyn FnMut(Obstacle)) {
    let Some(&largest) = entries.first() else { return };
    let near = reach + Feature(largest).size() / 8;
    let [west, south] = [centre.x, centre.y].map(|at| Fine(at).grid().0.wrapping_sub(near));
    for feature in entries.iter().map(|&pair| Feature(pair)) {
        let (x, y) = feature.position();
        if x.0.wrapping_sub(west) <= 2 * near && y.0.wrapping_sub(south) <= 2 * near {
            let at = [x.fine().0 - centre.x, y.fine().0 - centre.y].map(|part| coarse(part, SHIFT));
            match Solid::foot_of(feature) {
                (Thing::Building, _) => offer_walls(&Solid::new(feature), at, offer),
                (thing, radius) => offer(Obstacle { thing, slope: 0, radius, ends: [at; 2] }),
            }
        }
    }
}

#[inline(never)]
fn offer_walls(building: &Solid, [x, y]: [i16; 2], offer: &mut dyn FnMut(Obstacle)) {
    let Some(halves) = building.halves(0) else { return };
    let ([width, length], thing) = (halves.map(|half| coarse(half.into(), SHIFT)), building.thing);
    let (east, north) = sin_cos(building.heading);
    let corners = [[-width, -length], [-width, length], [width, length], [width, -length]].map(
        |[right, ahead]| {
            [
                x + scale(ahead, east) + scale(right, north),
                y + scale(ahead, north) - scale(right, east),
            ]
        },
    );
    for wall in 0..4 {
        offer(Obstacle {
            thing,
            slope: 0,
            radius: 0,
            ends: [corners[wall], corners[(wall + 1) % 4]],
        });
    }
}
