//! The loader's racks, door and breech (report §3.4).

use simnet83_abi::battle::Round;
use simnet83_abi::catalogue::Vehicle;
use simnet83_abi::happening::Happening;
use simnet83_abi::panel::{Control, Indicator, Noise, RACKS};

use super::performance::ticks;
use crate::console::{Controls, Lamps};
use crate::outside::Outside;

/// Ticks for the door to open, and for the breech to close.
const SLIDING: u8 = 10;
const RAMMING: u16 = 10;

pub(super) struct Racks {
    racks: [Option<Round>; RACKS as usize],
    counts: [u16; 2],
    are_shown: bool,
    /// How far the door is open, up to [`SLIDING`].
    door: u8,
    in_hand: Option<Round>,
    /// Ticks until the breech has closed on the round in hand.
    ramming: Option<u16>,
    pub(super) in_gun: Option<Round>,
    /// Ticks until another round may be drawn, and until the gun has run out and cleared.
    draw_in: u16,
    clear_in: u16,
}

impl Racks {
    pub(super) fn new(rounds: [u16; 2]) -> Self {
        let mut racks = Self {
            racks: [None; _],
            counts: [0; 2],
            are_shown: false,
            door: 0,
            in_hand: None,
            ramming: None,
            in_gun: None,
            draw_in: 0,
            clear_in: 0,
        };
        racks.stow(rounds);
        racks
    }

    /// The sabot and HEAT rounds in the racks.
    pub(super) fn rounds(&self) -> [u16; 2] {
        self.counts
    }

    /// Puts rounds in the empty racks, as far as they go.
    pub(super) fn stow(&mut self, rounds: [u16; 2]) {
        let mut empty = self.racks.iter_mut().filter(|rack| rack.is_none());
        for (round, count) in [Round::Sabot, Round::Heat].into_iter().zip(rounds) {
            for rack in empty.by_ref().take(count.into()) {
                *rack = Some(round);
                self.counts[round as usize] += 1;
            }
        }
        self.are_shown = false;
    }

    /// Takes the round from the gun.
    pub(super) fn fire(&mut self, make: &Vehicle) -> Option<Round> {
        self.in_gun.take().inspect(|_| self.clear_in = ticks(make.loading))
    }

    pub(super) fn step(&mut self, controls: &Controls, make: &Vehicle, out: &mut Outside) {
        (self.draw_in, self.clear_in) =
            (self.draw_in.saturating_sub(1), self.clear_in.saturating_sub(1));
        if !controls.is_on(Control::Knee) {
            self.door = self.door.saturating_sub(1);
        } else if self.door < SLIDING {
            self.door += 1;
            if self.door == 1 {
                out.sound(Noise::Door);
            }
        } else if self.in_hand.is_none() && self.draw_in == 0 {
            self.draw(controls.value(Control::Rack), make);
        }
        match &mut self.ramming {
            Some(left @ 1..) => *left -= 1,
            Some(0) => {
                (self.ramming, self.in_gun) = (None, self.in_hand.take());
                self.in_gun.into_iter().for_each(|round| out.note(Happening::Loaded { round }));
                out.sound(Noise::Breech);
            }
            None if controls.was_pressed(Control::Breech) && self.in_gun.is_none() => {
                self.ramming = self.in_hand.map(|_| RAMMING.max(self.clear_in));
            }
            None => {}
        }
    }

    fn draw(&mut self, number: u8, make: &Vehicle) {
        let rack = number.checked_sub(1).and_then(|index| self.racks.get_mut(usize::from(index)));
        if let Some(round) = rack.and_then(Option::take) {
            self.counts[round as usize] -= 1;
            (self.in_hand, self.draw_in, self.are_shown) =
                (Some(round), ticks(make.loading), false);
        }
    }

    pub(super) fn show(&mut self, lamps: &mut Lamps) {
        let lamp = |round: Option<Round>| round.map_or(0, |round| round as u8 + 1);
        lamps.set(Indicator::GUN_LOADED, lamp(self.in_gun));
        lamps.set(Indicator::IN_HAND, lamp(self.in_hand));
        lamps.set(Indicator::DOOR_OPEN, self.door == SLIDING);
        if !core::mem::replace(&mut self.are_shown, true) {
            (1..)
                .zip(self.racks)
                .for_each(|(rack, round)| lamps.set(Indicator::rack(rack), lamp(round)));
        }
    }
}
