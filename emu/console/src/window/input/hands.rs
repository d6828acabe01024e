//! The hands on the panels: whatever keys, gamepads and the mouse hold, as moves of controls.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use simnet83_abi::panel::{Control, PRESSED, RELEASED};
use simnet83_exercise::{Time, hand};

/// A control, and where it is put.
pub(crate) type Move = (Control, u8);

/// Held controls are moved no oftener, or both axes and their verniers would fill a panel's line.
const SETTLING: Time = Time::from_millis(60);

struct Grip {
    value: u8,
    taken: Time,
    moved: Time,
}

/// Only changes become moves, so controls that nobody touches are left to the exercise's script.
#[derive(Default)]
pub(crate) struct Hands {
    wanted: BTreeMap<Control, u8>,
    held: BTreeMap<Control, Grip>,
    put: Vec<Move>,
    last_put: Vec<Move>,
    is_on_palm: bool,
    ever_held: BTreeSet<Control>,
}

impl Hands {
    /// Keeps a control somewhere for this frame. It springs back when no longer held.
    pub(crate) fn hold(&mut self, control: Control, value: u8) {
        self.wanted.insert(control, value);
    }

    /// Holds a handle at a share of its travel, from -1 to 1.
    pub(crate) fn lean(&mut self, handle: Control, share: f64) {
        let (value, fine) = hand::handle_values(handle, share);
        self.hold(handle, value);
        self.wanted.extend(handle.vernier().map(|vernier| (vernier, fine)));
    }

    /// Puts a control where it will stay. Doing so on every frame makes one move.
    pub(crate) fn put(&mut self, control: Control, value: u8) {
        self.put.push((control, value));
    }

    /// Ends a frame. Times are the machine's, so that the shortest tap is felt at any speed.
    pub(crate) fn moves(&mut self, now: Time, stands: impl Fn(Control) -> u8) -> Vec<Move> {
        let (mut wanted, put) = (take(&mut self.wanted), take(&mut self.put));
        let mut moves = Vec::from_iter(put.iter().copied().filter(|m| !self.last_put.contains(m)));
        self.last_put = put;

        // The gunner's palm stays down; the commander's must give the turret back.
        let is_taking_hold = |control: &Control| {
            control.palm() == Some(Control::Palm) && !self.held.contains_key(control)
        };
        if stands(Control::Palm) == RELEASED && wanted.keys().any(is_taking_hold) {
            moves.push((Control::Palm, PRESSED));
            self.is_on_palm = true;
        }
        if wanted.keys().any(|control| control.palm() == Some(Control::CommanderPalm)) {
            wanted.insert(Control::CommanderPalm, PRESSED);
        }

        // A palm switch closes before its handle moves.
        let mut in_order = Vec::from_iter(&wanted);
        in_order.sort_by_key(|(control, _)| control.palm().is_some());
        let is_settled = self.held.values().all(|grip| now >= grip.moved + SETTLING);
        for (&control, &value) in in_order {
            let grip = self.held.get(&control);
            if grip.is_none_or(|grip| is_settled && grip.value != value) {
                let taken = grip.map_or(now, |grip| grip.taken);
                self.held.insert(control, Grip { value, taken, moved: now });
                self.ever_held.insert(control);
                moves.push((control, value));
            }
        }
        self.held.retain(|&control, grip| {
            let stays = wanted.contains_key(&control) || now < grip.taken + hand::PRESS;
            moves.extend((!stays).then_some(at_rest(control)));
            stays
        });
        moves
    }

    /// Takes the hands off everything.
    pub(crate) fn let_go(&mut self) -> Vec<Move> {
        let palm = take(&mut self.is_on_palm).then_some(Control::Palm);
        self.wanted.clear();
        take(&mut self.held).into_keys().chain(palm).map(at_rest).collect()
    }

    /// Lets go of whatever these hands may have been holding at the time that has come back.
    pub(crate) fn after_jump(&mut self, stands: impl Fn(Control) -> u8) -> Vec<Move> {
        self.held.clear();
        let resting = self.ever_held.iter().copied().map(at_rest);
        resting.filter(|&(control, rest)| stands(control) != rest).collect()
    }
}

fn at_rest(control: Control) -> Move {
    (control, control.rest())
}

#[cfg(test)]
mod tests {
    use Control::{CommanderFire, CommanderPalm, Fire, Palm, Throttle};

    use super::*;

    fn at(hands: &mut Hands, milliseconds: u64) -> Vec<Move> {
        hands.moves(Time::from_millis(milliseconds), Control::rest)
    }

    #[test]
    fn the_shortest_tap_lasts_a_whole_press_and_closes_the_palm_switch() {
        let mut hands = Hands::default();
        hands.hold(Fire, PRESSED);
        assert_eq!(at(&mut hands, 0), [(Palm, PRESSED), (Fire, PRESSED)]);
        assert_eq!(at(&mut hands, 99), []);
        assert_eq!(at(&mut hands, 100), [(Fire, RELEASED)]);
        hands.hold(Throttle, 120);
        assert_eq!(at(&mut hands, 200), [(Throttle, 120)]);
        assert_eq!(hands.let_go(), [(Throttle, 0), (Palm, RELEASED)]);
    }

    #[test]
    fn a_rewind_leaves_no_trigger_stuck_and_no_scripted_control_moved() {
        let mut hands = Hands::default();
        hands.hold(Fire, PRESSED);
        at(&mut hands, 5000);
        assert_eq!(hands.after_jump(|_| PRESSED), [(Fire, RELEASED)]);
    }

    #[test]
    fn the_commander_gives_the_turret_back() {
        let mut hands = Hands::default();
        hands.hold(CommanderFire, PRESSED);
        assert_eq!(at(&mut hands, 0), [(CommanderPalm, PRESSED), (CommanderFire, PRESSED)]);
        assert_eq!(at(&mut hands, 100), [(CommanderPalm, RELEASED), (CommanderFire, RELEASED)]);
    }
}
