//! The Gamesmaster's commands (report §4.2.2), read from a typed line.

use core::ops::RangeInclusive;

use crate::battle::{Service, Text};
use crate::panel::CHANNELS;
use crate::units::PLAYING_AREA_METRES;

/// The most characters in a command.
pub const LONGEST_LINE: usize = 110;

const STATUS: &str = "status [TANK]";
const SET_TIME: &str = "set time HH:MM[:SS]";
const DISPATCH: &str = "dispatch supply|repair TANK";
const FIRE: &str = "fire EAST NORTH [SECONDS [DELAY]]";
const RADIO: &str = "radio CHANNEL TEXT";

/// Each command's form, and what it does.
pub const HELP: [(&str, &str); 9] = [
    (STATUS, "how the exercise, or one tank, stands"),
    ("load", "send each station its initial state and terrain"),
    (SET_TIME, "set the exercise's clock"),
    ("start", "start the exercise, or go on with it"),
    ("stop", "stop it, keeping everything as it is"),
    (DISPATCH, "send a vehicle from the tank's depot"),
    (FIRE, "indirect fire on a place, in metres, for 1 to 3600 s"),
    (RADIO, "speak on a channel, 1 to 10"),
    ("help", "this list"),
];

/// A command. Tanks are named by call sign or by station number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Command<'a> {
    Nothing,
    Help,
    Status(Option<&'a str>),
    Load,
    /// Seconds after midnight.
    SetTime(u32),
    Start,
    Stop,
    Dispatch(Service, &'a str),
    Fire {
        metres: [u32; 2],
        seconds: u16,
        delay: Option<u16>,
    },
    Radio(u8, Text<'a>),
}

/// What is wrong with a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mistake {
    /// Its first word is no command.
    Unknown,
    /// It should have this form.
    Form(&'static str),
}

/// What is left of a line.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    #[inline(never)]
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.0.trim_ascii_start();
        let (word, rest) = rest.split_at(rest.bytes().take_while(|&byte| byte != b' ').count());
        self.0 = rest;
        (!word.is_empty()).then_some(word)
    }

    fn number(&mut self, range: RangeInclusive<u32>) -> Option<u32> {
        self.next()?.parse().ok().filter(|number| range.contains(number))
    }

    /// `None` if a word is there and is not such a number.
    fn optional(&mut self, range: RangeInclusive<u32>) -> Option<Option<u16>> {
        if self.is_empty() {
            Some(None)
        } else {
            self.number(range).map(|number| Some(number as u16))
        }
    }

    fn is_empty(&self) -> bool {
        self.0.trim_ascii().is_empty()
    }
}

#[inline(never)]
fn same(word: &str, name: &str) -> bool {
    word.eq_ignore_ascii_case(name)
}

impl<'a> Command<'a> {
    /// Reads a line. Case and spacing are free.
    pub fn read(line: &'a str) -> Result<Self, Mistake> {
        let words = &mut Words(line);
        let Some(first) = words.next() else { return Ok(Self::Nothing) };
        let (form, command) = match first {
            _ if same(first, "help") || first == "?" => ("help", Some(Self::Help)),
            _ if same(first, "status") => (STATUS, Some(Self::Status(words.next()))),
            _ if same(first, "load") => ("load", Some(Self::Load)),
            _ if same(first, "set") => (SET_TIME, set_time(words)),
            _ if same(first, "start") => ("start", Some(Self::Start)),
            _ if same(first, "stop") => ("stop", Some(Self::Stop)),
            _ if same(first, "dispatch") => (DISPATCH, dispatch(words)),
            _ if same(first, "fire") => (FIRE, fire(words)),
            _ if same(first, "radio") => (RADIO, radio(words)),
            _ => return Err(Mistake::Unknown),
        };
        command.filter(|_| words.is_empty()).ok_or(Mistake::Form(form))
    }
}

fn set_time<'a>(words: &mut Words) -> Option<Command<'a>> {
    words.next().filter(|word| same(word, "time"))?;
    let mut parts = words.next()?.as_bytes().split(|&byte| byte == b':');
    let number = |part: &[u8], end: u32| {
        core::str::from_utf8(part).ok()?.parse().ok().filter(|&number: &u32| number < end)
    };
    let (hours, minutes) = (number(parts.next()?, 24)?, number(parts.next()?, 60)?);
    let seconds = parts.next().map_or(Some(0), |part| number(part, 60))?;
    parts.next().is_none().then_some(Command::SetTime((hours * 60 + minutes) * 60 + seconds))
}

fn dispatch<'a>(words: &mut Words<'a>) -> Option<Command<'a>> {
    let word = words.next()?;
    let service = Service::ALL.into_iter().find(|service| same(word, service.name()))?;
    Some(Command::Dispatch(service, words.next()?))
}

fn fire<'a>(words: &mut Words) -> Option<Command<'a>> {
    const USUAL_SECONDS: u16 = 20;
    let metres = [words.number(0..=PLAYING_AREA_METRES)?, words.number(0..=PLAYING_AREA_METRES)?];
    let seconds = words.optional(1..=3600)?.unwrap_or(USUAL_SECONDS);
    Some(Command::Fire { metres, seconds, delay: words.optional(0..=3600)? })
}

fn radio<'a>(words: &mut Words<'a>) -> Option<Command<'a>> {
    let channel = words.number(1..=CHANNELS.into())? as u8;
    let text = Some(core::mem::take(&mut words.0).trim_ascii()).filter(|text| !text.is_empty())?;
    Some(Command::Radio(channel, Text::new(text.as_bytes())?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_and_spacing_are_free() {
        assert_eq!(Command::read("  Set  TIME 6:30 "), Ok(Command::SetTime(23_400)));
        assert_eq!(
            Command::read("DISPATCH Repair a11"),
            Ok(Command::Dispatch(Service::Repair, "a11"))
        );
        let fire = Command::Fire { metres: [0, 100_000], seconds: 5, delay: Some(0) };
        assert_eq!(Command::read("fire 0 100000 5 0"), Ok(fire));
    }

    #[test]
    fn a_wrong_line_is_answered_with_the_right_form() {
        for (line, form) in [
            ("set time 24:00", SET_TIME),
            ("set time 1:2:3:4", SET_TIME),
            ("dispatch tea A11", DISPATCH),
            ("fire 5 100001", FIRE),
            ("fire 5 5 x", FIRE),
            ("radio 11 hello", RADIO),
            ("radio 1", RADIO),
            ("stop now", "stop"),
        ] {
            assert_eq!(Command::read(line), Err(Mistake::Form(form)), "{line}");
        }
        assert_eq!(Command::read("begin"), Err(Mistake::Unknown));
    }
}
