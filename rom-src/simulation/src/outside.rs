//! All that the game can reach, but for the graphics 68000.

use simnet83_abi::happening::Happening;
use simnet83_abi::messages::{Destination, Message};
use simnet83_abi::panel::{Noise, Panel};
use simnet83_cmos::drivers::diagnostics::Journal;
use simnet83_cmos::drivers::network::Cable;

use crate::console::Lamps;

/// The cable, the diagnostic port and the panels' lines, or a test's stand-ins for them.
pub(crate) trait Wiring: Cable + Journal {
    fn tell(&mut self, panel: Panel, bytes: &[u8]);
}

pub(crate) struct Outside<'a> {
    pub(crate) wiring: &'a mut dyn Wiring,
    pub(crate) lamps: &'a mut Lamps,
}

impl Outside<'_> {
    pub(crate) fn note(&mut self, happening: Happening) {
        self.wiring.note(happening);
    }

    pub(crate) fn sound(&mut self, noise: Noise) {
        self.lamps.sound(noise);
    }
}

impl Cable for Outside<'_> {
    fn send(&mut self, to: Destination, message: &Message) {
        self.wiring.send(to, message);
    }
}
