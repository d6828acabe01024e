//! The map from microwords to source lines, and its text form.
//!
//! After a heading that gives the version, each line is `engine address routine file:line`, with
//! each engine's addresses in order from 0.

use crate::bus::Engine;
use std::fmt;

const HEADING: &str = "microcode map 1";

/// Where a microword came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The function in whose text it stands, inline or not.
    pub routine: String,
    /// The source file.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
}

/// The place of every microword of every engine.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    places: [Vec<Place>; 3],
}

/// Why a text is not a map.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line} of the microcode map should be `{expected}`")]
pub struct MapError {
    line: usize,
    expected: &'static str,
}

impl Map {
    pub(super) fn new(places: [Vec<Place>; 3]) -> Map {
        Map { places }
    }

    /// Reads what [`Firmware::map`](super::Firmware::map) wrote.
    pub fn parse(text: &str) -> Result<Map, MapError> {
        let mut lines = text.lines();
        if lines.next() != Some(HEADING) {
            return Err(MapError { line: 1, expected: HEADING });
        }
        let mut map = Map::default();
        for (line, text) in (2..).zip(lines) {
            map.add(text)
                .ok_or(MapError { line, expected: "engine next-address routine file:line" })?;
        }
        Ok(map)
    }

    fn add(&mut self, text: &str) -> Option<()> {
        let mut fields = text.splitn(4, ' ');
        let (name, address, routine) = (fields.next()?, fields.next()?, fields.next()?);
        let (file, line) = fields.next()?.rsplit_once(':')?;
        let engine = Engine::ALL.into_iter().find(|engine| engine.name() == name)?;
        let place = Place { routine: routine.into(), file: file.into(), line: line.parse().ok()? };
        let places = &mut self.places[engine as usize];
        (address.parse() == Ok(places.len())).then(|| places.push(place))
    }

    /// Where a microword came from, if the program has one at that address.
    pub fn place(&self, engine: Engine, microword: u16) -> Option<&Place> {
        self.places[engine as usize].get(usize::from(microword))
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{HEADING}")?;
        for (engine, places) in Engine::ALL.iter().zip(&self.places) {
            for (address, Place { routine, file, line }) in places.iter().enumerate() {
                writeln!(f, "{engine} {address} {routine} {file}:{line}")?;
            }
        }
        Ok(())
    }
}
