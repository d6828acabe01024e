//! The Motorola MC68681 DUART: see [`simnet83_abi::registers::duart`].
//!
//! Left out, since nothing is wired to them: the input and output ports, flow control, external
//! clocks (a channel given one sends and hears nothing), breaks, and the echo and loop modes.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use simnet83_abi::registers::duart::{
    AUXILIARY_CONTROL, CHANNELS, COMMAND, COUNTER_LOWER, COUNTER_UPPER, DATA, INTERRUPT_MASK,
    INTERRUPT_STATUS, INTERRUPT_VECTOR, MODE, START_COUNTER, STATUS, STOP_COUNTER, command,
    interrupt, status,
};
use simnet83_adage::Time;
use simnet83_cpu::Strobes;

use super::counter::Counter;
use super::serial::{Character, Format};
use crate::bus::{Access, BusError, Refusal, Reply};

/// The two sets of rates that bit 7 of the ACR chooses between, in tenths of a baud.
const RATES: [[u32; 13]; 2] = [
    [500, 1100, 1345, 2000, 3000, 6000, 12000, 10500, 24000, 48000, 72000, 96000, 384000],
    [750, 1100, 1345, 1500, 3000, 6000, 12000, 20000, 24000, 48000, 18000, 96000, 192000],
];
const FIFO_DEPTH: usize = 3;
const REGISTER_BYTES: u32 = 0x20;
const VECTOR_AFTER_RESET: u8 = 0x0F;
const INTERRUPT_WHEN_FULL: u8 = 0x40;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Duart {
    pub(crate) channels: [Channel; 2],
    pub(crate) counter: Counter,
    auxiliary_control: u8,
    interrupt_mask: u8,
    vector: u8,
    /// Its vector register holds nothing, which the self-test finds.
    pub(crate) is_broken: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Channel {
    modes: [u8; 2],
    at_second_mode: bool,
    clock_select: u8,
    second_rate_set: bool,
    receiving: bool,
    /// The FIFO, then the shift register. `None` is a character with a framing error.
    received: VecDeque<Option<u8>>,
    overrun: bool,
    transmitting: bool,
    holding: Option<(Time, u8)>,
    sending: Option<Character>,
}

impl Duart {
    pub(crate) fn new() -> Self {
        Self {
            channels: Default::default(),
            counter: Counter::default(),
            auxiliary_control: 0,
            interrupt_mask: 0,
            vector: VECTOR_AFTER_RESET,
            is_broken: false,
        }
    }

    pub(crate) fn next_event(&self) -> Time {
        let [a, b] = &self.channels;
        self.counter.next_event().min(a.next_event()).min(b.next_event())
    }

    pub(crate) fn interrupting(&self) -> bool {
        self.interrupt_status() & self.interrupt_mask != 0
    }

    /// Answers a cycle. The chip is on the low half of the data bus.
    pub(crate) fn access(&mut self, access: Access) -> Result<Reply, Refusal> {
        let register = access.address & 0xFFFF | 1;
        if register >= REGISTER_BYTES || access.strobes == Strobes::Upper {
            return Err(BusError::Unmapped.into());
        }
        Ok(Reply::Register(match access.written {
            Some(data) => {
                self.write(access.at, register, data as u8);
                0
            }
            None => self.read(access.at, register).into(),
        }))
    }

    fn read(&mut self, at: Time, register: u32) -> u8 {
        match register {
            INTERRUPT_STATUS => return self.interrupt_status(),
            COUNTER_UPPER => return self.counter.count(at).to_be_bytes()[0],
            COUNTER_LOWER => return self.counter.count(at).to_be_bytes()[1],
            INTERRUPT_VECTOR => return self.vector,
            START_COUNTER => self.counter.start(at, self.auxiliary_control),
            STOP_COUNTER => self.counter.stop(at),
            _ => return self.channel_of(register).read(register % CHANNELS[1]),
        }
        0
    }

    fn write(&mut self, at: Time, register: u32, value: u8) {
        match register {
            AUXILIARY_CONTROL => {
                self.auxiliary_control = value;
                for channel in &mut self.channels {
                    channel.second_rate_set = value & 0x80 != 0;
                }
            }
            INTERRUPT_MASK => self.interrupt_mask = value,
            COUNTER_UPPER => self.counter.preload[0] = value,
            COUNTER_LOWER => self.counter.preload[1] = value,
            INTERRUPT_VECTOR if !self.is_broken => self.vector = value,
            _ => self.channel_of(register).write(at, register % CHANNELS[1], value),
        }
    }

    fn channel_of(&mut self, register: u32) -> &mut Channel {
        &mut self.channels[usize::from(register >= CHANNELS[1])]
    }

    fn interrupt_status(&self) -> u8 {
        let mut bits = bit_if(self.counter.ready, interrupt::COUNTER);
        for (index, channel) in self.channels.iter().enumerate() {
            let enough = if channel.modes[0] & INTERRUPT_WHEN_FULL != 0 { FIFO_DEPTH } else { 1 };
            bits |= bit_if(channel.received.len() >= enough, interrupt::RECEIVER_READY[index]);
            bits |= bit_if(channel.can_take(), interrupt::TRANSMITTER_READY[index]);
        }
        bits
    }
}

impl Channel {
    /// When the character being sent will have gone.
    pub(crate) fn next_event(&self) -> Time {
        self.sending.map_or(Time::NEVER, |character| character.arrives)
    }

    /// Takes the character that has gone by `now`, if any, and starts on the next.
    pub(crate) fn sent(&mut self, now: Time) -> Option<Character> {
        let character = self.sending.take_if(|character| character.arrives <= now)?;
        self.shift_out(character.arrives);
        Some(character)
    }

    pub(crate) fn receive(&mut self, character: Character) {
        let Some(format) = self.format(self.clock_select >> 4).filter(|_| self.receiving) else {
            return;
        };
        if self.received.len() > FIFO_DEPTH {
            self.received.pop_back();
            self.overrun = true;
        }
        self.received.push_back(character.read_as(format));
    }

    fn read(&mut self, register: u32) -> u8 {
        match register {
            MODE => *self.next_mode(),
            STATUS => self.status(),
            DATA => self.received.pop_front().flatten().unwrap_or(0),
            _ => 0,
        }
    }

    fn write(&mut self, at: Time, register: u32, value: u8) {
        match register {
            MODE => *self.next_mode() = value,
            STATUS => self.clock_select = value,
            COMMAND => self.obey(value),
            DATA if self.transmitting => {
                self.holding = Some((at, value));
                if self.sending.is_none() {
                    self.shift_out(at);
                }
            }
            _ => {}
        }
    }

    fn next_mode(&mut self) -> &mut u8 {
        &mut self.modes[usize::from(std::mem::replace(&mut self.at_second_mode, true))]
    }

    fn obey(&mut self, value: u8) {
        match value & 0x70 {
            command::RESET_MODE_POINTER => self.at_second_mode = false,
            command::RESET_RECEIVER => {
                self.receiving = false;
                self.received.clear();
            }
            command::RESET_TRANSMITTER => {
                (self.transmitting, self.holding, self.sending) = (false, None, None);
            }
            command::RESET_ERRORS => self.overrun = false,
            _ => {}
        }
        match value & 0x03 {
            command::ENABLE_RECEIVER => self.receiving = true,
            command::DISABLE_RECEIVER => self.receiving = false,
            _ => {}
        }
        match value & 0x0C {
            command::ENABLE_TRANSMITTER => self.transmitting = true,
            command::DISABLE_TRANSMITTER => self.transmitting = false,
            _ => {}
        }
    }

    fn status(&self) -> u8 {
        bit_if(!self.received.is_empty(), status::RECEIVER_READY)
            | bit_if(self.received.len() >= FIFO_DEPTH, status::FIFO_FULL)
            | bit_if(self.can_take(), status::TRANSMITTER_READY)
            | bit_if(self.can_take() && self.sending.is_none(), status::TRANSMITTER_EMPTY)
            | bit_if(self.overrun, status::OVERRUN)
            | bit_if(self.received.front() == Some(&None), status::FRAMING_ERROR)
    }

    fn can_take(&self) -> bool {
        self.transmitting && self.holding.is_none()
    }

    fn shift_out(&mut self, free_at: Time) {
        let Some((written_at, value)) = self.holding.take() else { return };
        self.sending = self.format(self.clock_select & 0x0F).map(|format| {
            let code = self.modes[1] & 0x0F;
            let stop_sixteenths = code + if code >= 8 || format.data_bits == 5 { 17 } else { 9 };
            format.send(free_at.max(written_at), value, stop_sixteenths)
        });
    }

    fn format(&self, rate_code: u8) -> Option<Format> {
        Some(Format {
            rate: *RATES[usize::from(self.second_rate_set)].get(usize::from(rate_code))?,
            data_bits: 5 + (self.modes[0] & 3),
            parity: self.modes[0] >> 3 & 3 != 0b10,
        })
    }
}

fn bit_if(condition: bool, bit: u8) -> u8 {
    if condition { bit } else { 0 }
}

#[cfg(test)]
mod tests {
    use simnet83_abi::registers::duart::{
        BAUD_2400, CLOCK_SELECT, MODE_1_EIGHT_BITS_NO_PARITY, MODE_2_ONE_STOP_BIT,
    };

    use super::*;

    const PANEL: Format = Format::eight_bits(2400);

    fn opened() -> Channel {
        let mut channel = Channel::default();
        for (register, value) in [
            (MODE, MODE_1_EIGHT_BITS_NO_PARITY),
            (MODE, MODE_2_ONE_STOP_BIT),
            (CLOCK_SELECT, BAUD_2400),
            (COMMAND, command::ENABLE_RECEIVER | command::ENABLE_TRANSMITTER),
        ] {
            channel.write(Time(0), register, value);
        }
        channel
    }

    #[test]
    fn two_characters_go_back_to_back_at_ten_bits_each() {
        let mut channel = opened();
        channel.write(Time(0), DATA, b'a');
        channel.write(Time(1000), DATA, b'b');
        assert_eq!(channel.status(), 0);
        assert_eq!(channel.sent(Time(4_166_666)), None);
        assert_eq!(channel.sent(Time(5_000_000)).unwrap().read_as(PANEL), Some(b'a'));
        assert_eq!(channel.status(), status::TRANSMITTER_READY);
        assert_eq!(channel.next_event(), Time(2 * 4_166_667));
    }

    #[test]
    fn a_fifth_unread_character_overruns_the_fourth() {
        let mut channel = opened();
        for value in 1..=5 {
            assert_eq!(channel.status() & status::OVERRUN, 0);
            channel.receive(PANEL.send(Time(0), value, Format::ONE_STOP_BIT));
        }
        assert_ne!(channel.status() & status::OVERRUN, 0);
        assert_eq!([(); 4].map(|()| channel.read(DATA)), [1, 2, 3, 5]);
    }

    #[test]
    fn a_character_at_another_rate_is_a_framing_error() {
        let mut channel = opened();
        channel.receive(Format::eight_bits(9600).send(Time(0), 7, Format::ONE_STOP_BIT));
        assert_ne!(channel.status() & status::FRAMING_ERROR, 0);
    }
}
