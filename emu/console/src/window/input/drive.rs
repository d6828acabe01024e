//! From held tasks to hands on the levers, handles and triggers.

use simnet83_abi::panel::{CENTRE, Control, FULL, PRESSED, Panel, TEN_POWER};
use simnet83_exercise::{Time, seconds};

use super::{Hands, Input, Task};

/// How a key leans on a handle: a share of its travel that doubles at intervals, so that a tap
/// nudges and a long press slews.
struct Ramp {
    first: f64,
    doubling_seconds: f64,
}

const STEERING: Ramp = Ramp { first: 0.25, doubling_seconds: 0.3 };
const AIMING: Ramp = Ramp { first: 1.0 / 32.0, doubling_seconds: 0.25 };
/// What is left of the handle's travel at ten power, and with the fine key held.
const AT_TEN_POWER: f64 = 0.3;
const FINE: f64 = 0.02;
/// A fine key starts further along its ramp, or a tap would do nothing.
const FINE_AIMING: Ramp = Ramp { first: 0.25, doubling_seconds: 0.75 };
/// The gun rises at a quarter of the rate at which the turret turns.
const ELEVATION_GAIN: f64 = 4.0;

impl Input {
    /// Holds whatever the keys and gamepads ask for. In the commander's seat they work the
    /// commander's handle, and elsewhere the gunner's.
    pub(crate) fn work(
        &self,
        hands: &mut Hands,
        now: Time,
        seat: Panel,
        stands: impl Fn(Control) -> u8,
    ) {
        let is_on = |task| self.held_for(task, now).is_some() || self.depth(task) >= super::TRIP;
        let push = |task| if self.held_for(task, now).is_some() { 1.0 } else { self.depth(task) };
        for (task, lever) in [(Task::Throttle, Control::Throttle), (Task::Brake, Control::Brake)] {
            if push(task) > 0.0 {
                hands.hold(lever, (push(task) * f64::from(FULL)).round() as u8);
            }
        }
        if push(Task::Throttle) > 0.0 && push(Task::Brake) == 0.0 && stands(Control::Brake) != 0 {
            hands.put(Control::Brake, 0);
        }
        let lean = |ramp: &Ramp, tasks: [Task; 2]| {
            let [less, more] = tasks.map(|task| match self.held_for(task, now) {
                Some(time) => ramp.first * (seconds(time) / ramp.doubling_seconds).exp2(),
                None => self.depth(task).powi(2),
            });
            Some(more.min(1.0) - less.min(1.0)).filter(|&share| share != 0.0)
        };
        if let Some(share) = lean(&STEERING, [Task::SteerLeft, Task::SteerRight]) {
            hands.lean(Control::Steer, share);
        }

        use Control::*;
        let [traverse, elevate, lase, fire] = match seat {
            Panel::Commander => [CommanderTraverse, CommanderElevate, CommanderLase, CommanderFire],
            _ => [Traverse, Elevate, Lase, Fire],
        };
        let (ramp, reach) = match (is_on(Task::Fine), stands(Magnification)) {
            (true, _) => (&FINE_AIMING, FINE),
            (false, TEN_POWER) if seat != Panel::Commander => (&AIMING, AT_TEN_POWER),
            _ => (&AIMING, 1.0),
        };
        for (handle, gain, tasks) in [
            (traverse, 1.0, [Task::TraverseLeft, Task::TraverseRight]),
            (elevate, ELEVATION_GAIN, [Task::Depress, Task::Elevate]),
        ] {
            if let Some(share) = lean(ramp, tasks) {
                let least = if handle.vernier().is_some() { 0.0 } else { 1.0 / f64::from(CENTRE) };
                hands.lean(handle, (share.abs() * reach * gain).max(least).copysign(share));
            }
        }
        for (task, button) in [(Task::Lase, lase), (Task::Fire, fire)] {
            if is_on(task) {
                hands.hold(button, PRESSED);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use sdl2::controller::Axis;
    use sdl2::event::Event;
    use sdl2::keyboard::Scancode;
    use simnet83_abi::panel::VERNIER_STEPS;
    use simnet83_exercise::hand::PRESS;

    use super::*;
    use crate::window::input::Move;

    fn frame(input: &mut Input, hands: &mut Hands, milliseconds: u64) -> Vec<Move> {
        let now = Time::from_millis(milliseconds);
        input.work(hands, now, Panel::Gunner, Control::rest);
        input.take_struck();
        hands.moves(now, Control::rest)
    }

    #[test]
    fn a_fine_tap_moves_the_aim_by_under_a_metre_at_1500_m_and_a_long_press_slews() {
        let (mut input, mut hands) = (Input::default(), Hands::default());
        for key in [Scancode::LShift, Scancode::Right] {
            assert!(input.key_down(key, false, Time::ZERO, false));
        }
        let moves = frame(&mut input, &mut hands, 0);
        let [(Control::Palm, _), (Control::TraverseVernier, fine), (_, CENTRE)] = moves[..] else {
            panic!("{moves:?}");
        };
        let degrees_a_second = 40.0 * f64::from(fine) / f64::from(VERNIER_STEPS) / 60.0;
        let metres = 1500.0 * (degrees_a_second * seconds(PRESS)).to_radians();
        assert!((0.2..1.0).contains(&metres), "{metres}");
        input.keys.remove(&Task::Fine);
        assert!(frame(&mut input, &mut hands, 1300).contains(&(Control::Traverse, FULL)));
    }

    #[test]
    fn typing_does_not_drive() {
        let (mut input, mut hands) = (Input::default(), Hands::default());
        assert!(!input.key_down(Scancode::W, false, Time::ZERO, true));
        assert_eq!(frame(&mut input, &mut hands, 0), []);
    }

    #[test]
    fn a_gamepad_that_is_pulled_out_lets_go() {
        let (mut input, mut hands) = (Input::default(), Hands::default());
        let stick = |value| Event::ControllerAxisMotion {
            timestamp: 0,
            which: 7,
            axis: Axis::LeftY,
            value,
        };
        input.take_in(&stick(-3000), Time::ZERO, false);
        assert_eq!(frame(&mut input, &mut hands, 0), []);
        input.take_in(&stick(i16::MIN), Time::ZERO, false);
        assert_eq!(frame(&mut input, &mut hands, 0), [(Control::Throttle, FULL)]);
        let pulled = Event::ControllerDeviceRemoved { timestamp: 0, which: 7 };
        input.take_in(&pulled, Time::ZERO, false);
        assert_eq!(frame(&mut input, &mut hands, 200), [(Control::Throttle, 0)]);
    }
}
