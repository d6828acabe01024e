//! The loader, told to load: opens the door, looks for a lit rack, draws its round and rams it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use simnet83_abi::battle::Round;
use simnet83_abi::panel::{Control, Indicator, PRESSED, RACKS, RELEASED};
use simnet83_machine::Time;

/// How often the lamps are looked at, while there is a round to load.
const GLANCE: Time = Time::from_millis(100);

/// A panel that has been put out by a garbled byte is lit again within this.
const RELIGHTING: Time = Time::from_millis(12_000);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Order {
    at: Time,
    round: u8,
    /// Whether the gunner then selects that round.
    is_announced: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Loader {
    orders: VecDeque<Order>,
    /// The controls that are held.
    is_at_door: bool,
    is_at_breech: bool,
    has_drawn: bool,
    dark_since: Option<Time>,
    next_glance: Time,
}

impl Loader {
    /// A loader that is due within this is at work.
    pub(super) const SOON: Time = GLANCE;

    pub(super) fn order(&mut self, at: Time, round: Round, is_announced: bool) {
        let place = self.orders.partition_point(|order| order.at <= at);
        self.orders.insert(place, Order { at, round: round as u8, is_announced });
    }

    pub(super) fn due(&self) -> Time {
        self.orders.front().map_or(Time::NEVER, |order| order.at.max(self.next_glance))
    }

    /// Returns the moves to make now. An order waits for an empty gun, and lapses if no rack has
    /// its round.
    pub(super) fn glance(
        &mut self,
        now: Time,
        lamp: impl Fn(Indicator) -> u8,
    ) -> Vec<(Control, u8)> {
        let Some(&Order { round, is_announced, .. }) = self.orders.front() else {
            return Vec::new();
        };
        self.next_glance = now + GLANCE;
        let (is_holding, is_loaded) =
            (lamp(Indicator::IN_HAND) != 0, lamp(Indicator::GUN_LOADED) != 0);
        let is_dark = !is_holding && (1..=RACKS).all(|rack| lamp(Indicator::rack(rack)) == 0);
        self.dark_since = is_dark.then(|| self.dark_since.unwrap_or(now));
        let mut moves = Vec::new();
        if std::mem::take(&mut self.is_at_breech) {
            moves.push((Control::Breech, RELEASED));
        } else if is_holding && !is_loaded {
            (self.has_drawn, self.is_at_breech) = (true, true);
            moves.push((Control::Breech, PRESSED));
            moves.extend(is_announced.then_some((Control::AmmoSelect, round)));
        } else if !is_loaded && self.dark_since.is_some_and(|since| now < since + RELIGHTING) {
            return moves;
        } else if self.has_drawn && !is_holding {
            self.has_drawn = false;
            self.orders.pop_front();
        } else if !is_loaded && !is_holding {
            if let Some(rack) = (1..=RACKS).find(|&rack| lamp(Indicator::rack(rack)) == round + 1) {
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
