//! Just enough of a 68000 assembler to drive the chips.

use simnet83_abi::registers::diagnostics::log_register;
use simnet83_abi::registers::{adage, duart, network};
use simnet83_adage::Engine;
use simnet83_adage::compiler::{Sources, compile};

const STACK: u32 = 0x8000;
const CODE: u32 = 0x400;

/// A ROM image: vectors, then code.
#[derive(Clone)]
pub(crate) struct Program(pub(crate) Vec<u8>);

impl Program {
    pub(crate) fn new() -> Self {
        Self(vec![0; CODE as usize]).vector(0, STACK).handle(1)
    }

    pub(crate) fn idle() -> Self {
        Self::new().sleep()
    }

    pub(crate) fn here(&self) -> u32 {
        self.0.len() as u32
    }

    pub(crate) fn vector(mut self, number: u8, address: u32) -> Self {
        self.0[4 * usize::from(number)..][..4].copy_from_slice(&address.to_be_bytes());
        self
    }

    /// Points a vector at the code that follows.
    pub(crate) fn handle(self, number: u8) -> Self {
        let here = self.here();
        self.vector(number, here)
    }

    pub(crate) fn on_interrupt(self, level: u8) -> Self {
        self.handle(24 + level)
    }

    pub(crate) fn words(mut self, words: &[u16]) -> Self {
        self.0.extend(words.iter().flat_map(|word| word.to_be_bytes()));
        self
    }

    pub(crate) fn long(self, value: u32) -> Self {
        self.words(&[(value >> 16) as u16, value as u16])
    }

    /// `MOVE.B #value, address`
    pub(crate) fn write_byte(self, address: u32, value: u8) -> Self {
        self.words(&[0x13FC, value.into()]).long(address)
    }

    /// `MOVE.W #value, address`
    pub(crate) fn write(self, address: u32, value: u16) -> Self {
        self.words(&[0x33FC, value]).long(address)
    }

    /// `MOVE.L #value, address`
    pub(crate) fn write_long(self, address: u32, value: u32) -> Self {
        self.words(&[0x23FC]).long(value).long(address)
    }

    /// `MOVEQ #0, D0; MOVE.B address, D0`
    pub(crate) fn read_byte(self, address: u32) -> Self {
        self.words(&[0x7000, 0x1039]).long(address)
    }

    /// `MOVEQ #0, D0; MOVE.W address, D0`
    pub(crate) fn read(self, address: u32) -> Self {
        self.words(&[0x7000, 0x3039]).long(address)
    }

    /// `MOVE.L address, D0`
    pub(crate) fn read_long(self, address: u32) -> Self {
        self.words(&[0x2039]).long(address)
    }

    /// `MOVE.L D0, <the tag's register>`
    pub(crate) fn log(self, tag: u8) -> Self {
        self.words(&[0x23C0]).long(log_register(tag))
    }

    /// `MOVE.W #turns, D1; DBRA D1, *`: ten clocks a turn.
    pub(crate) fn delay(self, turns: u16) -> Self {
        self.words(&[0x323C, turns, 0x51C9, 0xFFFE])
    }

    /// `STOP #$2000`
    pub(crate) fn wait(self) -> Self {
        self.words(&[0x4E72, 0x2000])
    }

    /// Serves interrupts for ever.
    pub(crate) fn sleep(self) -> Self {
        let here = self.here();
        self.wait().jump(here)
    }

    /// `JMP address`
    pub(crate) fn jump(self, address: u32) -> Self {
        self.words(&[0x4EF9]).long(address)
    }

    /// `RTE`
    pub(crate) fn resume(self) -> Self {
        self.words(&[0x4E73])
    }

    /// Writes words to the Adage bus.
    pub(crate) fn put(self, address: u32, words: &[u32]) -> Self {
        let program = self.write_long(adage::ADDRESS, address);
        words.iter().fold(program, |program, &word| program.write_long(adage::DATA, word))
    }

    /// Loads and starts microcode that runs `body` over and over.
    pub(crate) fn start_engine(self, engine: Engine, body: &str) -> Self {
        let source = format!("fn main() {{ loop {{ {body} }} }}");
        let sources = Sources::from([("test.mc".to_owned(), source)]);
        let records = compile(engine, "test.mc", &sources, &[]).unwrap().records();
        let loaded =
            records.iter().fold(self, |program, (address, words)| program.put(*address, words));
        loaded.put(engine.control(), &[adage::RUN])
    }

    pub(crate) fn open_channel(self, channel: u32, rate: u8) -> Self {
        let enable = duart::command::ENABLE_RECEIVER | duart::command::ENABLE_TRANSMITTER;
        self.write_byte(channel + duart::MODE, duart::MODE_1_EIGHT_BITS_NO_PARITY)
            .write_byte(channel + duart::MODE, duart::MODE_2_ONE_STOP_BIT)
            .write_byte(channel + duart::CLOCK_SELECT, rate)
            .write_byte(channel + duart::COMMAND, enable)
    }

    pub(crate) fn start_tick(self, chip: u32, preload: u16) -> Self {
        self.write_byte(chip + duart::AUXILIARY_CONTROL, duart::TIMER_FROM_CRYSTAL_BY_16)
            .write_byte(chip + duart::COUNTER_UPPER, (preload >> 8) as u8)
            .write_byte(chip + duart::COUNTER_LOWER, preload as u8)
            .read_byte(chip + duart::START_COUNTER)
    }

    /// Starts the interface with one descriptor in each ring, and offers it the receive buffer.
    pub(crate) fn open_network(self) -> Self {
        self.write(network::TRANSMIT_RING, 8)
            .write(network::RECEIVE_RING_LENGTH, 1)
            .write(network::TRANSMIT_RING_LENGTH, 1)
            .write(network::INTERRUPT_ENABLE, network::status::RECEIVED)
            .write(network::CONTROL, network::control::RUN)
            .offer_buffer()
    }

    pub(crate) fn offer_buffer(self) -> Self {
        self.descriptor(0, RECEIVE_BUFFER, 1514)
    }

    /// Sends a broadcast of `length` bytes with `word` after its header.
    pub(crate) fn broadcast(self, length: u16, word: u16) -> Self {
        self.write_long(SEND_BUFFER, u32::MAX)
            .write(SEND_BUFFER + 4, u16::MAX)
            .write(SEND_BUFFER + 14, word)
            .descriptor(8, SEND_BUFFER, length)
            .write(network::TRANSMIT_DEMAND, 0)
    }

    fn descriptor(self, offset: u32, buffer: u32, length: u16) -> Self {
        let at = network::MEMORY + offset;
        self.write(at + network::descriptor::BUFFER, (buffer - network::MEMORY) as u16)
            .write(at + network::descriptor::LENGTH, length)
            .write(at + network::descriptor::FLAGS, network::descriptor::OWN)
    }
}

pub(crate) const RECEIVE_BUFFER: u32 = network::MEMORY + 0x1000;
const SEND_BUFFER: u32 = network::MEMORY + 0x2000;
