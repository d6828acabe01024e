//! The radio and the intercom. Typed text stands in for the report's voice.

use simnet83_abi::battle::{Damage, System, Text};
use simnet83_abi::happening::Happening;
use simnet83_abi::messages::{Broadcast, Destination, Message, StationId};
use simnet83_abi::panel::position::{INTERCOM, RADIO};
use simnet83_abi::panel::{Control, OVER, Panel};
use simnet83_cmos::drivers::network::Cable;

use crate::console::Controls;
use crate::outside::Outside;

#[derive(Clone, Copy)]
struct Speech {
    length: u8,
    bytes: [u8; Text::LONGEST],
}

pub(super) struct Radio {
    own: StationId,
    /// The transmitter's channel and the auxiliary receiver's; 0 for one that is off or dead.
    channels: [u8; 2],
    pub(super) has_intercom: bool,
    speeches: [Speech; Panel::ALL.len()],
}

impl Radio {
    pub(super) fn new(own: StationId) -> Self {
        let silent = Speech { length: 0, bytes: [0; _] };
        Self { own, channels: [0; 2], has_intercom: false, speeches: [silent; _] }
    }

    pub(super) fn is_working(&self) -> bool {
        self.channels != [0; 2]
    }

    pub(super) fn step(&mut self, controls: &Controls, damage: Damage, out: &mut Outside) {
        self.has_intercom = controls.is_on(Control::Amplifier) && !damage.is_total();
        self.channels = match (controls.value(Control::Channel), controls.value(Control::Frequency))
        {
            _ if !self.has_intercom || damage.has(System::Radio) => [0; 2],
            (own @ 0, _) | (own, 0) | (_, own) => [own, controls.value(Control::Receiver)],
        };
        for &(panel, key) in controls.typed() {
            let speech = &mut self.speeches[panel.line()];
            if key == OVER {
                self.finish(panel, controls.value(panel.talk_switch()), out);
            } else if let Some(free) = speech.bytes.get_mut(usize::from(speech.length)) {
                *free = key;
                speech.length += 1;
            }
        }
    }

    #[inline(never)]
    fn finish(&mut self, panel: Panel, switch: u8, out: &mut Outside) {
        let speech = &mut self.speeches[panel.line()];
        let length @ 1.. = usize::from(core::mem::take(&mut speech.length)) else { return };
        let Some(text) = Text::new(&speech.bytes[..length]) else { return };
        let channel = match (switch, self.channels[0]) {
            (INTERCOM, _) if self.has_intercom => 0,
            (RADIO, channel @ 1..) => {
                out.send(
                    Destination::All,
                    &Message::Radio(Broadcast { from: self.own, channel, text }),
                );
                channel
            }
            _ => return,
        };
        out.note(Happening::Said { line: panel as u8, channel, text });
    }

    pub(super) fn hear(&self, Broadcast { from, channel, text }: Broadcast, out: &mut Outside) {
        if channel > 0 && self.channels.contains(&channel) {
            out.note(Happening::Heard { from, channel, text });
        }
    }
}
