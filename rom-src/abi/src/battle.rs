//! The words of the game, which messages, files and the log share.

use crate::messages::BadMessage;
use crate::wire::{Reader, Wire, Writer, wire};

wire! {
    /// What can hit a vehicle.
    pub enum Round {
        /// Armour-piercing discarding sabot.
        Sabot "sabot",
        /// High explosive anti-tank.
        Heat "heat",
        /// A shell of indirect fire.
        Shell "artillery",
    }
}

wire! {
    /// The side of a hull that is hit.
    pub enum Aspect {
        /// Within 45° of ahead.
        Front "front",
        /// Neither of the others, or from above.
        Side "side",
        /// Within 45° of astern.
        Rear "rear",
    }
}

wire! {
    /// A part of a tank that can fail, be damaged and be repaired (report §2.2).
    pub enum System {
        /// The engine and tracks.
        Mobility "mobility",
        /// The turret drive and gun.
        Firepower "firepower",
        /// The radio.
        Radio "radio",
    }
}

wire! {
    /// What a tank can run into, or a round or the laser can meet.
    pub enum Thing {
        /// The plain or a hill.
        Ground "ground",
        /// A tree.
        Tree "tree",
        /// A bush.
        Bush "bush",
        /// A rock.
        Rock "rock",
        /// A building.
        Building "building",
        /// A silo.
        Silo "silo",
        /// The bank of a river, or the wall of a trench.
        Bank "bank",
        /// Another vehicle.
        Vehicle "vehicle",
        /// The edge of the playing area.
        Edge "edge",
        /// Nothing at all.
        Nothing "nothing",
    }
}

wire! {
    /// What the Gamesmaster can send to a tank (§7.1.3).
    pub enum Service {
        /// Fuel and ammunition.
        Supply "supply",
        /// Mechanics.
        Repair "repair",
    }
}

wire! {
    /// Fuel and ammunition.
    #[derive(Default)]
    pub struct Stores {
        /// In tenths of a litre.
        pub fuel: u32,
        /// Sabot rounds, and HEAT.
        pub rounds: [u16; 2],
    }
}

impl Stores {
    /// As much of each as both have.
    pub fn least(self, other: Self) -> Self {
        self.combined(other, u32::min)
    }

    /// What is left when `other` is taken away, as far as it can be.
    pub fn less(self, other: Self) -> Self {
        self.combined(other, u32::saturating_sub)
    }

    /// Both together.
    pub fn plus(self, other: Self) -> Self {
        self.combined(other, u32::saturating_add)
    }

    fn combined(self, other: Self, by: fn(u32, u32) -> u32) -> Self {
        let count = |kind: usize| by(self.rounds[kind].into(), other.rounds[kind].into());
        let rounds = [0, 1].map(|kind| count(kind).try_into().unwrap_or(u16::MAX));
        Self { fuel: by(self.fuel, other.fuel), rounds }
    }
}

wire! {
    /// What is wrong with a tank.
    #[derive(Default)]
    pub struct Damage {
        /// A bit for each [`System`], and above them one for its destruction.
        pub bits: u8,
    }
}

impl Damage {
    /// Nothing works, and nothing can be repaired.
    pub const DESTROYED: Self = Self { bits: 0x0F };

    /// Whether a system is out of order.
    pub const fn has(self, system: System) -> bool {
        self.bits >> system as u8 & 1 == 1
    }

    /// Puts a system out of order, or back in it.
    pub fn set(&mut self, system: System, is_broken: bool) {
        self.bits = self.bits & !(1 << system as u8) | u8::from(is_broken) << system as u8;
    }

    /// Whether the tank is destroyed.
    pub const fn is_total(self) -> bool {
        self.bits == Self::DESTROYED.bits
    }
}

/// Something said: printable ASCII, and not much of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Text<'a>(&'a [u8]);

impl<'a> Text<'a> {
    /// The most characters.
    pub const LONGEST: usize = 100;

    /// These characters, if they are fit to send.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let is_printable = |byte: &u8| matches!(byte, b' '..=b'~');
        (bytes.len() <= Self::LONGEST && bytes.iter().all(is_printable)).then_some(Self(bytes))
    }

    /// The characters.
    pub fn as_str(self) -> &'a str {
        core::str::from_utf8(self.0).unwrap_or_default()
    }
}

impl<'a> Wire<'a> for Text<'a> {
    fn put(&self, out: &mut Writer) {
        out.bytes(&[self.0.len() as u8]);
        out.bytes(self.0);
    }

    fn take(input: &mut Reader<'a>) -> Result<Self, BadMessage> {
        let [length] = input.array()?;
        Self::new(input.bytes(length.into())?).ok_or(BadMessage::Field)
    }
}
