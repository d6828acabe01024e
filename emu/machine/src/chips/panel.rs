//! A control panel and its Interaction Device Controller (Appendix C): see
//! [`simnet83_abi::panel`].
//!
//! The controller's own processor is not emulated: it answers at once, and the wire sets the pace.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use simnet83_abi::panel::{BAUD, CODE_BIT, Control, GET, Panel, RESET, SET};
use simnet83_adage::Time;

use super::serial::{Character, Format};

const FORMAT: Format = Format::eight_bits(BAUD);
/// With this many reports waiting, a new one replaces the last for the same code.
const BACKLOG: usize = 32;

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
    CodeToSet,
    Value(u8),
    CodeToGet,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Controller {
    controls: BTreeMap<u8, u8>,
    indicators: BTreeMap<u8, u8>,
    /// What hands will do, in order of time.
    moves: VecDeque<(Time, Setting)>,
    expecting: Expecting,
    reports: VecDeque<Setting>,
    /// The second byte of the report whose code is on the wire.
    value_to_send: Option<u8>,
    sending: Option<Character>,
}

impl Controller {
    pub(crate) fn new(panel: Panel) -> Self {
        let fitted = Control::ALL.into_iter().filter(|control| control.panel() == panel);
        let controls = fitted.map(|control| (control.code(), control.rest())).collect();
        Self { controls, ..Self::default() }
    }

    pub(crate) fn plan_move(&mut self, at: Time, setting: Setting) {
        let place = self.moves.partition_point(|&(planned, _)| planned <= at);
        self.moves.insert(place, (at, setting));
    }

    pub(crate) fn next_event(&self) -> Time {
        let next_move = self.moves.front().map_or(Time::NEVER, |&(at, _)| at);
        next_move.min(self.sending.map_or(Time::NEVER, |character| character.arrives))
    }

    /// Lets the next event happen, and gives the character that it finished sending, if any.
    pub(crate) fn advance(&mut self) -> Option<Character> {
        let now = self.next_event();
        let sent = self.sending.take_if(|character| character.arrives == now);
        if sent.is_none()
            && let Some((_, setting)) = self.moves.pop_front()
            && self.controls.insert(setting.code, setting.value) != Some(setting.value)
        {
            self.report(setting);
        }
        self.keep_sending(now);
        sent
    }

    /// Takes a character from the station, and gives the indicator that it set, if any.
    pub(crate) fn receive(&mut self, character: Character) -> Option<Setting> {
        let byte = character.read_as(FORMAT)?;
        let is_code = byte & CODE_BIT != 0;
        match std::mem::take(&mut self.expecting) {
            Expecting::Command => match byte {
                RESET => {
                    self.indicators.clear();
                    self.reports.clear();
                }
                SET => self.expecting = Expecting::CodeToSet,
                GET => self.expecting = Expecting::CodeToGet,
                _ => {}
            },
            Expecting::CodeToSet if is_code => self.expecting = Expecting::Value(byte),
            Expecting::Value(code) if !is_code && !self.controls.contains_key(&code) => {
                self.indicators.insert(code, byte);
                return Some(Setting { code, value: byte });
            }
            Expecting::CodeToGet if is_code => {
                let value = self.controls.get(&byte).or(self.indicators.get(&byte));
                self.report(Setting { code: byte, value: value.copied().unwrap_or(0) });
                self.keep_sending(character.arrives);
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
