//! The MC68681 DUARTs: serial lines, and the tick from the first one's counter.

use simnet83_abi::registers::duart::{
    AUXILIARY_CONTROL, BASES, CHANNELS, CLOCK_SELECT, COMMAND, COUNTER_HZ, COUNTER_LOWER,
    COUNTER_UPPER, DATA, INTERRUPT_LEVELS, INTERRUPT_MASK, INTERRUPT_STATUS, INTERRUPT_VECTOR,
    MODE, MODE_1_EIGHT_BITS_NO_PARITY, MODE_2_ONE_STOP_BIT, START_COUNTER, STATUS, STOP_COUNTER,
    TIMER_FROM_CRYSTAL_BY_16, command, interrupt, status,
};

use crate::interrupts::{self, Masked};
use crate::kernel::{self, Events};
use crate::queue::Queue;
use crate::register::{read_byte, write_byte};
use crate::time::{TICKS_A_SECOND, Ticks};

/// Stands in the input for bytes that were garbled or lost.
pub const LINE_ERROR: u8 = 0xFF;

const PRELOAD: u32 = COUNTER_HZ / 2 / TICKS_A_SECOND as u32;
const _: () = assert!(PRELOAD * 2 * TICKS_A_SECOND as u32 == COUNTER_HZ);

struct Channel {
    input: Queue<64>,
    /// Long enough that the terminal does not hold up the Gamesmaster's commands.
    output: Queue<2048>,
}

struct Chip {
    /// A copy of the write-only mask register.
    mask: u8,
    channels: [Channel; 2],
}

static CHIPS: [Masked<Chip>; 2] = [const {
    let channels = [const { Channel { input: Queue::new(), output: Queue::new() } }; 2];
    Masked::new(Chip { mask: 0, channels })
}; 2];

/// Starts the tick.
pub fn start_tick() {
    let base = BASES[0];
    write_byte(base + AUXILIARY_CONTROL, TIMER_FROM_CRYSTAL_BY_16);
    write_byte(base + COUNTER_UPPER, (PRELOAD >> 8) as u8);
    write_byte(base + COUNTER_LOWER, PRELOAD as u8);
    read_byte(base + START_COUNTER);
    enable(0, interrupt::COUNTER);
}

/// A serial line: 0 and 1 are on the first chip, 2 and 3 on the second.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    chip: usize,
    channel: usize,
}

impl Line {
    /// The line with this number.
    pub const fn new(number: usize) -> Self {
        Self { chip: number / 2, channel: number % 2 }
    }

    /// Opens the line at eight bits, no parity and one stop bit.
    pub fn open(self, clock_select: u8) {
        let Self { chip, channel } = self;
        let base = BASES[chip] + CHANNELS[channel];
        write_byte(base + COMMAND, command::RESET_MODE_POINTER);
        write_byte(base + MODE, MODE_1_EIGHT_BITS_NO_PARITY);
        write_byte(base + MODE, MODE_2_ONE_STOP_BIT);
        write_byte(base + CLOCK_SELECT, clock_select);
        write_byte(base + COMMAND, command::ENABLE_RECEIVER | command::ENABLE_TRANSMITTER);
        enable(chip, interrupt::RECEIVER_READY[channel]);
    }

    /// The oldest byte received. [`Events::SERIAL`] says when there is one.
    pub fn read(self) -> Option<u8> {
        CHIPS[self.chip].with(|chip| chip.channels[self.channel].input.pop())
    }

    /// Queues bytes to send. The task sleeps while the queue is full.
    pub fn write(self, bytes: &[u8]) {
        for &byte in bytes {
            while !CHIPS[self.chip].with(|chip| chip.queue(self, byte)) {
                kernel::wait_until(Events::NONE, kernel::now() + Ticks(1));
            }
        }
    }
}

impl core::fmt::Write for Line {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        self.write(text.as_bytes());
        Ok(())
    }
}

fn enable(number: usize, causes: u8) {
    let handlers: [interrupts::Handler; 2] = [serve::<0>, serve::<1>];
    interrupts::attach(INTERRUPT_LEVELS[number], handlers[number]);
    CHIPS[number].with(|chip| chip.set_mask(BASES[number], chip.mask | causes));
}

fn serve<const NUMBER: usize>() -> Events {
    let base = BASES[NUMBER];
    // SAFETY: handlers run with interrupts masked.
    let chip = unsafe { CHIPS[NUMBER].get() };
    let causes = read_byte(base + INTERRUPT_STATUS) & chip.mask;
    let mut events = Events::NONE;
    if causes & interrupt::COUNTER != 0 {
        read_byte(base + STOP_COUNTER);
        kernel::tick();
        events = Events::TIMEOUT;
    }
    for channel in 0..CHANNELS.len() {
        if causes & interrupt::RECEIVER_READY[channel] != 0 {
            chip.receive(base, channel);
            events = events | Events::SERIAL;
        }
        if causes & interrupt::TRANSMITTER_READY[channel] != 0 {
            chip.transmit(base, channel);
        }
    }
    events
}

impl Chip {
    fn set_mask(&mut self, base: u32, mask: u8) {
        self.mask = mask;
        write_byte(base + INTERRUPT_MASK, mask);
    }

    fn queue(&mut self, line: Line, byte: u8) -> bool {
        self.set_mask(BASES[line.chip], self.mask | interrupt::TRANSMITTER_READY[line.channel]);
        self.channels[line.channel].output.push(byte)
    }

    fn receive(&mut self, base: u32, channel: usize) {
        let base = base + CHANNELS[channel];
        let errors = read_byte(base + STATUS) & (status::OVERRUN | status::FRAMING_ERROR);
        let mut byte = read_byte(base + DATA);
        if errors != 0 {
            write_byte(base + COMMAND, command::RESET_ERRORS);
            byte = LINE_ERROR;
        }
        self.channels[channel].input.push(byte);
    }

    fn transmit(&mut self, base: u32, channel: usize) {
        match self.channels[channel].output.pop() {
            Some(byte) => write_byte(base + CHANNELS[channel] + DATA, byte),
            None => self.set_mask(base, self.mask & !interrupt::TRANSMITTER_READY[channel]),
        }
    }
}

/// Whether a chip's vector register holds what is written to it.
pub(crate) fn responds(chip: usize) -> bool {
    [0x55, 0xAA].into_iter().all(|pattern| {
        write_byte(BASES[chip] + INTERRUPT_VECTOR, pattern);
        read_byte(BASES[chip] + INTERRUPT_VECTOR) == pattern
    })
}
