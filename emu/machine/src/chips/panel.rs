//! A control panel and its Interaction Device Controller (Appendix C): see
//! [`simnet83_abi::panel`].
//!
//! The controller's own processor is not emulated: it answers at once, and the wire sets the pace.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use simnet83_abi::panel::{Action, BAUD, CODE_BIT, Control, GET, HYSTERESIS, Panel, RESET, SET};
use simnet83_adage::Time;

use super::serial::{Character, Format, Interference};

const FORMAT: Format = Format::eight_bits(BAUD);
/// With this many reports waiting, a new one replaces the last for the same code.
const BACKLOG: usize = 32;
/// No control has a code as high as this.
const FIRST_INDICATOR: u8 = 0xC0;
/// A switch counts as moved once it has been still for this long.
const DEBOUNCE: Time = Time::from_millis(5);

/// A code and its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Setting {
    pub(crate) code: u8,
    pub(crate) value: u8,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
enum Expecting {
    #[default]
    Command,
    /// A value that belongs to nothing.
    Nothing,
    /// After this command.
    Code(u8),
    Value {
        command: u8,
        code: u8,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
enum Sensor {
    Switch,
    /// With its hysteresis.
    Converter(u8),
    Keyboard,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Input {
    sensor: Sensor,
    rest: u8,
    /// Where it is, once it has stopped bouncing; and what was last reported of it.
    value: u8,
    reported: u8,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Controller {
    controls: BTreeMap<u8, Input>,
    indicators: BTreeMap<u8, u8>,
    /// What hands will do, in order of time.
    moves: VecDeque<(Time, Setting)>,
    /// Switches that have just been moved, and when each will have settled.
    bouncing: VecDeque<(Time, Setting)>,
    expecting: Expecting,
    reports: VecDeque<Setting>,
    /// The second byte of the report whose code is on the wire.
    value_to_send: Option<u8>,
    sending: Option<Character>,
    pub(crate) interference: Interference,
}

impl Controller {
    pub(crate) fn new(panel: Panel) -> Self {
        let input = |control: &Control| {
            let sensor = match control.action() {
                Action::Lever | Action::Handle | Action::Vernier => Sensor::Converter(1),
                Action::Keys => Sensor::Keyboard,
                _ => Sensor::Switch,
            };
            let rest = control.rest();
            (control.code(), Input { sensor, rest, value: rest, reported: rest })
        };
        Self { controls: Control::of(panel).iter().map(input).collect(), ..Self::default() }
    }

    /// Where a control stands, or what an indicator shows.
    pub(crate) fn setting(&self, code: u8) -> u8 {
        let control = self.controls.get(&code).map(|input| input.value);
        control.or(self.indicators.get(&code).copied()).unwrap_or(0)
    }

    pub(crate) fn plan_move(&mut self, at: Time, setting: Setting) {
        let place = self.moves.partition_point(|&(planned, _)| planned <= at);
        self.moves.insert(place, (at, setting));
    }

    pub(crate) fn next_event(&self) -> Time {
        let first =
            |queue: &VecDeque<(Time, Setting)>| queue.front().map_or(Time::NEVER, |due| due.0);
        let sent = self.sending.map_or(Time::NEVER, |character| character.arrives);
        first(&self.moves).min(first(&self.bouncing)).min(sent)
    }

    /// Lets the next event happen, and gives the character that it finished sending, if any.
    pub(crate) fn advance(&mut self) -> Option<Character> {
        let now = self.next_event();
        let sent = self.sending.take_if(|character| character.arrives == now);
        if sent.is_none() {
            self.follow_hand(now);
        }
        self.keep_sending(now);
        self.interference.carry(sent?)
    }

    fn follow_hand(&mut self, now: Time) {
        if let Some((_, setting)) = self.bouncing.pop_front_if(|due| due.0 == now) {
            return self.sense(setting);
        }
        let Some((_, setting)) = self.moves.pop_front() else { return };
        if self.controls.get(&setting.code).is_some_and(|input| input.sensor == Sensor::Switch) {
            self.bouncing.retain(|(_, earlier)| earlier.code != setting.code);
            self.bouncing.push_back((now + DEBOUNCE, setting));
        } else {
            self.sense(setting);
        }
    }

    fn sense(&mut self, setting: Setting) {
        let Some(input) = self.controls.get_mut(&setting.code) else { return };
        input.value = setting.value;
        let least = match input.sensor {
            Sensor::Keyboard => 0,
            Sensor::Converter(hysteresis) if input.value != input.rest => hysteresis.max(1),
            _ => 1,
        };
        if input.value.abs_diff(input.reported) >= least {
            input.reported = input.value;
            self.report(setting);
        }
    }

    /// Takes a character from the station, and gives the indicator that it set, if any.
    pub(crate) fn receive(&mut self, character: Character) -> Option<Setting> {
        let byte = self.interference.carry(character)?.read_as(FORMAT)?;
        let is_code = byte & CODE_BIT != 0;
        match (std::mem::take(&mut self.expecting), byte) {
            (Expecting::Code(GET), code) if is_code => self.answer(code, character.arrives),
            (Expecting::Code(command), code) if is_code => {
                self.expecting = Expecting::Value { command, code };
            }
            (Expecting::Value { command, code }, value) if !is_code => {
                return self.set(command, Setting { code, value });
            }
            // With its command or code lost, a value must not be taken for a command.
            (_, FIRST_INDICATOR..) => self.expecting = Expecting::Nothing,
            (Expecting::Nothing | Expecting::Code(SET | HYSTERESIS), _) => {}
            (_, RESET) => {
                self.indicators.clear();
                self.reports.clear();
            }
            (_, SET | GET | HYSTERESIS) => self.expecting = Expecting::Code(byte),
            _ => {}
        }
        None
    }

    fn answer(&mut self, code: u8, now: Time) {
        match self.controls.get_mut(&code) {
            Some(Input { sensor: Sensor::Keyboard, .. }) => return,
            Some(input) => input.reported = input.value,
            None => {}
        }
        self.report(Setting { code, value: self.setting(code) });
        self.keep_sending(now);
    }

    fn set(&mut self, command: u8, setting @ Setting { code, value }: Setting) -> Option<Setting> {
        match (command, self.controls.get_mut(&code)) {
            (HYSTERESIS, Some(Input { sensor: Sensor::Converter(hysteresis), .. })) => {
                *hysteresis = value
            }
            (SET, None) => {
                self.indicators.insert(code, value);
                return Some(setting);
            }
            _ => {}
        }
        None
    }

    fn report(&mut self, setting: Setting) {
        let behind = self.reports.len() >= BACKLOG;
        match self.reports.iter_mut().rfind(|waiting| behind && waiting.code == setting.code) {
            Some(waiting) => *waiting = setting,
            None => self.reports.push_back(setting),
        }
    }

    fn keep_sending(&mut self, now: Time) {
        if self.sending.is_some() {
            return;
        }
        let byte = self.value_to_send.take().or_else(|| {
            let report = self.reports.pop_front()?;
            self.value_to_send = Some(report.value);
            Some(report.code)
        });
        self.sending = byte.map(|byte| FORMAT.send(now, byte, Format::ONE_STOP_BIT));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tell(controller: &mut Controller, bytes: &[u8]) {
        for &byte in bytes {
            controller.receive(FORMAT.send(Time(0), byte, Format::ONE_STOP_BIT));
        }
    }

    fn listen(controller: &mut Controller) -> Vec<u8> {
        let mut heard = Vec::new();
        while controller.next_event() != Time::NEVER {
            heard.extend(controller.advance().and_then(|character| character.read_as(FORMAT)));
        }
        heard
    }

    #[test]
    fn get_reads_back_what_was_set_until_a_reset() {
        let mut driver = Controller::new(Panel::Driver);
        tell(&mut driver, &[SET, 0xFF, 42, GET, 0xFF]);
        assert_eq!(listen(&mut driver), [0xFF, 42]);
        tell(&mut driver, &[RESET, GET, 0xFF]);
        assert_eq!(listen(&mut driver), [0xFF, 0]);
    }

    #[test]
    fn no_lost_byte_of_a_command_resets_the_panel() {
        for lost in 0..3 {
            let (mut driver, mut damaged) = (Controller::new(Panel::Driver), vec![SET, 0xFE, 0]);
            damaged.remove(lost);
            tell(
                &mut driver,
                &[&[SET, 0xFF, 42], &damaged[..], &[SET, 0xFD, 0, GET, 0xFF]].concat(),
            );
            assert_eq!(listen(&mut driver), [0xFF, 42], "byte {lost}");
        }
    }

    #[test]
    fn only_a_hand_moves_a_control() {
        let (code, rest) = (Control::Steer.code(), Control::Steer.rest());
        let mut driver = Controller::new(Panel::Driver);
        tell(&mut driver, &[SET, code, 1, GET, code]);
        assert_eq!(listen(&mut driver), [code, rest]);
        driver.plan_move(Time(2), Setting { code, value: 9 });
        driver.plan_move(Time(1), Setting { code, value: rest });
        assert_eq!(listen(&mut driver), [code, 9]);
        tell(&mut driver, &[RESET, GET, code]);
        assert_eq!(listen(&mut driver), [code, 9]);
    }

    #[test]
    fn a_switch_that_bounces_is_reported_once_and_a_glitch_not_at_all() {
        let code = Control::Fire.code();
        let mut gunner = Controller::new(Panel::Gunner);
        for (millis, value) in [(0, 1), (1, 0), (2, 1), (4, 0), (5, 1), (100, 0), (104, 1)] {
            gunner.plan_move(Time::from_millis(millis), Setting { code, value });
        }
        assert_eq!(listen(&mut gunner), [code, 1]);
    }

    #[test]
    fn jitter_within_the_hysteresis_is_told_only_when_asked_for_or_at_rest() {
        let code = Control::Throttle.code();
        let mut driver = Controller::new(Panel::Driver);
        tell(&mut driver, &[HYSTERESIS, code, 3]);
        for (at, value) in (1..).zip([2, 3, 1, 0, 50, 52, 48]) {
            driver.plan_move(Time(at), Setting { code, value });
        }
        assert_eq!(listen(&mut driver), [code, 3, code, 0, code, 50]);
        tell(&mut driver, &[GET, code]);
        assert_eq!(listen(&mut driver), [code, 48]);
    }

    #[test]
    fn a_hand_faster_than_the_wire_loses_steps_but_not_the_last() {
        let code = Control::Throttle.code();
        let mut driver = Controller::new(Panel::Driver);
        for value in 1..=120 {
            driver.plan_move(Time(value.into()), Setting { code, value });
        }
        let heard = listen(&mut driver);
        assert_eq!(heard.len(), 2 * (1 + BACKLOG));
        assert_eq!(heard.last(), Some(&120));
    }
}
