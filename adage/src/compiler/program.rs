//! What the compiler makes: a program for each engine, its listing, and the PROM that loads them.

use super::map::{Map, Place};
use super::{CompileError, Sources, compile};
use crate::bus::{Engine, WORDS_PER_MICROWORD};
use crate::microword::disassemble;
use std::fmt::Write;
use std::ops::Range;

const PROM_MAGIC: u32 = u32::from_be_bytes(*b"UCOD");
const PROM_VERSION: u32 = 1;

/// One engine's microcode.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Program {
    /// The engine that it is for.
    pub engine: Engine,
    /// The control store, from address 0.
    pub words: Vec<u128>,
    /// Where each word came from.
    pub places: Vec<Place>,
    /// Local RAM, from address 0 to the end of the last var or table.
    pub ram: Vec<u16>,
    /// The names of the global registers, from r0.
    pub registers: Vec<String>,
    /// The name and addresses of each var and table.
    pub arrays: Vec<(String, Range<u16>)>,
}

impl Program {
    /// The bus writes that load it: runs of data, each with its first address.
    pub fn records(&self) -> Vec<(u32, Vec<u32>)> {
        let split = |&word: &u128| (0..WORDS_PER_MICROWORD).map(move |n| (word >> (32 * n)) as u32);
        let mut records = vec![
            (self.engine.control_store(), Vec::from_iter(self.words.iter().flat_map(split))),
            (self.engine.ram(), self.ram.iter().map(|&word| word.into()).collect()),
        ];
        records.retain(|(_, data)| !data.is_empty());
        records
    }

    /// Its registers, its RAM, and each word beside its source line.
    pub fn listing(&self) -> String {
        let (words, ram) = (self.words.len(), self.ram.len());
        let mut text = format!("{}: {words} microwords, {ram} words of RAM\n", self.engine);
        for (number, name) in self.registers.iter().enumerate() {
            let _ = writeln!(text, "  r{number} is {name}");
        }
        for (name, extent) in &self.arrays {
            let _ = writeln!(text, "  ram[{extent:?}] is {name}");
        }
        let mut heading = "";
        for (address, (&word, place)) in self.words.iter().zip(&self.places).enumerate() {
            let Place { routine, file, line } = place;
            if std::mem::replace(&mut heading, routine) != routine {
                let _ = writeln!(text, "{routine}:");
            }
            let _ = writeln!(text, "{address:6}  {:72} // {file}:{line}", disassemble(word));
        }
        text
    }
}

/// The microcode of all three engines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Firmware {
    /// In the order of [`Engine::ALL`].
    pub programs: [Program; 3],
}

impl Firmware {
    /// Compiles `transformer.mc`, `expander.mc` and `rasterizer.mc`.
    pub fn compile(sources: &Sources, constants: &[(&str, i32)]) -> Result<Firmware, CompileError> {
        let [transformer, expander, rasterizer] =
            Engine::ALL.map(|engine| compile(engine, &format!("{engine}.mc"), sources, constants));
        Ok(Firmware { programs: [transformer?, expander?, rasterizer?] })
    }

    /// What the host plays onto the bus, as big-endian 32-bit words: `UCOD`, the version, and then
    /// records of an address, a count and that many data words. A count of 0 ends it.
    pub fn prom(&self) -> Vec<u8> {
        let mut words = vec![PROM_MAGIC, PROM_VERSION];
        for (address, data) in self.programs.iter().flat_map(Program::records) {
            words.extend([address, data.len() as u32]);
            words.extend(data);
        }
        words.extend([0, 0]);
        words.into_iter().flat_map(u32::to_be_bytes).collect()
    }

    /// Where each microword came from, as the text that [`Map::parse`] reads.
    pub fn map(&self) -> String {
        Map::new(self.programs.each_ref().map(|program| program.places.clone())).to_string()
    }
}
