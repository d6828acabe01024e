//! The Ethernet interface. Messages are written and read in its packet memory, where they lie.

use simnet83_abi::messages::{Destination, MAX_MESSAGE_BYTES, Message};
use simnet83_abi::registers::network::{
    ADDRESS, BROADCAST, CONTROL, ETHER_TYPE, HEADER_BYTES, INTERRUPT_ENABLE, INTERRUPT_LEVEL,
    MEMORY, MEMORY_BYTES, RECEIVE_RING, RECEIVE_RING_LENGTH, STATUS, TRANSMIT_DEMAND,
    TRANSMIT_RING, TRANSMIT_RING_LENGTH, address_of, control, descriptor, status,
};

use super::configuration;
use crate::kernel::{self, Events, Shared};
use crate::register::{read_word, write_word};
use crate::{cpu, interrupts};

/// Any frame fits in one buffer.
const BUFFER_BYTES: u16 = 1536;
const RECEIVE: Ring = Ring { descriptors: 0, buffers: 0x400, length: 64 };
const TRANSMIT: Ring = Ring { descriptors: 0x200, buffers: RECEIVE.end(), length: 16 };
const _: () = assert!(TRANSMIT.end() <= MEMORY_BYTES);

static NEXT_TO_SEND: Shared<u16> = Shared::new(0);

/// Something that carries messages: the cable, or a test's stand-in for it.
pub trait Cable {
    /// Sends a message, which may be lost.
    fn send(&mut self, to: Destination, message: &Message);
}

/// Sends at once, or not at all if the interface is full.
pub struct Hasty;

impl Cable for Hasty {
    fn send(&mut self, to: Destination, message: &Message) {
        try_send(to, message);
    }
}

/// Blocks the task until the interface has room.
pub struct Patient;

impl Cable for Patient {
    fn send(&mut self, to: Destination, message: &Message) {
        while !try_send(to, message) {
            kernel::wait(Events::NETWORK_ROOM);
        }
    }
}

/// Offsets in packet memory.
struct Ring {
    descriptors: u16,
    buffers: u32,
    length: u16,
}

impl Ring {
    const fn buffer(&self, index: u16) -> u32 {
        self.buffers + index as u32 * BUFFER_BYTES as u32
    }

    const fn end(&self) -> u32 {
        self.buffer(self.length)
    }

    fn field(&self, index: u16, field: u32) -> u32 {
        MEMORY + u32::from(self.descriptors) + u32::from(index) * descriptor::BYTES + field
    }

    /// The frame in a buffer, unless the interface owns it.
    fn frame(&self, index: u16) -> Option<*mut Frame> {
        let flags = read_word(self.field(index, descriptor::FLAGS));
        (flags & descriptor::OWN == 0).then(|| {
            cpu::barrier();
            (MEMORY + self.buffer(index)) as *mut Frame
        })
    }

    /// Gives a buffer to the interface, and moves `index` on.
    fn hand_over(&self, index: &mut u16, length: u16) {
        let buffer = self.buffer(*index);
        cpu::barrier();
        write_word(self.field(*index, descriptor::BUFFER), buffer as u16);
        write_word(self.field(*index, descriptor::LENGTH), length);
        write_word(self.field(*index, descriptor::FLAGS), descriptor::OWN | (buffer >> 16) as u16);
        *index = (*index + 1) % self.length;
    }
}

#[repr(C, align(2))]
struct Frame {
    destination: [u8; 6],
    source: [u8; 6],
    ether_type: [u8; 2],
    data: [u8; MAX_MESSAGE_BYTES],
}

/// Starts the interface. Frames wait in it for a [`Receiver`].
pub fn start() {
    let mut index = 0;
    for _ in 0..RECEIVE.length {
        RECEIVE.hand_over(&mut index, BUFFER_BYTES);
    }
    for index in 0..TRANSMIT.length {
        write_word(TRANSMIT.field(index, descriptor::FLAGS), 0);
    }
    write_word(RECEIVE_RING, RECEIVE.descriptors);
    write_word(RECEIVE_RING_LENGTH, RECEIVE.length);
    write_word(TRANSMIT_RING, TRANSMIT.descriptors);
    write_word(TRANSMIT_RING_LENGTH, TRANSMIT.length);
    interrupts::attach(INTERRUPT_LEVEL, serve);
    write_word(INTERRUPT_ENABLE, status::RECEIVED | status::TRANSMITTED);
    write_word(CONTROL, control::RUN);
}

fn serve() -> Events {
    let causes = read_word(STATUS);
    write_word(STATUS, causes);
    let on = |cause, event| if causes & cause == 0 { Events::NONE } else { event };
    on(status::RECEIVED, Events::NETWORK) | on(status::TRANSMITTED, Events::NETWORK_ROOM)
}

fn try_send(to: Destination, message: &Message) -> bool {
    NEXT_TO_SEND.with(|index| {
        let Some(frame) = TRANSMIT.frame(*index) else { return false };
        // SAFETY: the buffer is not the interface's, and no other task can run.
        let frame = unsafe { &mut *frame };
        frame.destination = match to {
            Destination::All => BROADCAST,
            Destination::Station(station) => address_of(station.0),
        };
        frame.source = address_of(configuration::station().0);
        frame.ether_type = ETHER_TYPE.to_be_bytes();
        let length = HEADER_BYTES + message.write(&mut frame.data);
        TRANSMIT.hand_over(index, length as u16);
        write_word(TRANSMIT_DEMAND, 0);
        true
    })
}

/// The receiving end. A program makes one, in the task that waits for [`Events::NETWORK`].
#[derive(Default)]
pub struct Receiver {
    next: u16,
}

impl Receiver {
    /// Passes each waiting message to `hear`, and drops frames that hold none.
    pub fn drain(&mut self, mut hear: impl FnMut(Message)) {
        while let Some(frame) = RECEIVE.frame(self.next) {
            // SAFETY: the buffer is not the interface's until it is handed over below.
            let frame = unsafe { &*frame };
            let length = usize::from(read_word(RECEIVE.field(self.next, descriptor::RESULT)));
            if frame.ether_type == ETHER_TYPE.to_be_bytes()
                && let Some(data) = frame.data.get(..length.saturating_sub(HEADER_BYTES))
                && let Ok(message) = Message::read(data)
            {
                hear(message);
            }
            RECEIVE.hand_over(&mut self.next, BUFFER_BYTES);
        }
    }
}

/// Whether the address PROM agrees with the station's switches.
pub(crate) fn has_right_address() -> bool {
    let expected = address_of(configuration::station().0);
    let words = expected.as_chunks().0.iter().zip([0, 2, 4]);
    words.into_iter().all(|(&word, offset)| read_word(ADDRESS + offset).to_be_bytes() == word)
}
