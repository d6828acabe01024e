//! The loader, told to load: opens the door, looks for a lit rack, draws its round and rams it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use simnet83_abi::battle::Round;
use simnet83_abi::panel::{Control, Indicator, PRESSED, RACKS, RELEASED};
use simnet83_machine::Time;

/// How often the lamps are looked at, while there is a round to load.
const GLANCE: Time = Time::from_millis(100);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Loader {
    /// When each order is given, and the lamp of the round that it asks for.
    orders: VecDeque<(Time, u8)>,
    /// The controls that are held.
    is_at_door: bool,
    is_at_breech: bool,
    has_drawn: bool,
    next_glance: Time,
}

impl Loader {
    /// A loader that is due within this is at work.
    pub(super) const SOON: Time = GLANCE;

    pub(super) fn order(&mut self, at: Time, round: Round) {
        let place = self.orders.partition_point(|&(given, _)| given <= at);
        self.orders.insert(place, (at, round as u8 + 1));
    }

    pub(super) fn due(&self) -> Time {
        self.orders.front().map_or(Time::NEVER, |&(at, _)| at.max(self.next_glance))
    }

    /// Returns the moves to make now. An order waits for an empty gun, and lapses if no rack has
    /// its round.
    pub(super) fn glance(
        &mut self,
        now: Time,
        lamp: impl Fn(Indicator) -> u8,
    ) -> Vec<(Control, u8)> {
        let Some(&(_, wanted)) = self.orders.front() else { return Vec::new() };
        self.next_glance = now + GLANCE;
        let (is_holding, is_loaded) =
            (lamp(Indicator::IN_HAND) != 0, lamp(Indicator::GUN_LOADED) != 0);
        let mut moves = Vec::new();
        if std::mem::take(&mut self.is_at_breech) {
            moves.push((Control::Breech, RELEASED));
        } else if is_holding && !is_loaded {
            (self.has_drawn, self.is_at_breech) = (true, true);
            moves.push((Control::Breech, PRESSED));
        } else if self.has_drawn && !is_holding {
            self.has_drawn = false;
            self.orders.pop_front();
        } else if !is_loaded && !is_holding {
            if let Some(rack) = (1..=RACKS).find(|&rack| lamp(Indicator::rack(rack)) == wanted) {
                let was_at_door = std::mem::replace(&mut self.is_at_door, true);
                return if was_at_door {
                    moves
                } else {
                    vec![(Control::Knee, PRESSED), (Control::Rack, rack)]
                };
            }
            self.orders.pop_front();
        }
        if std::mem::take(&mut self.is_at_door) {
            moves.extend([(Control::Rack, 0), (Control::Knee, RELEASED)]);
        }
        moves
    }
}
