//! The Motorola MC68681 DUART: two serial channels and a counter, on a 3.6864 MHz crystal.
//!
//! | Processor  | DUART | Channel A            | Channel B        |
//! |------------|-------|----------------------|------------------|
//! | simulation | 0     | panel 0, driver      | panel 1, gunner  |
//! | simulation | 1     | panel 2, commander   | panel 3, loader  |
//! | support    | 0     | terminal, 9600 baud  | not connected    |
//!
//! The registers are `u8`, at odd addresses. Reach a chip register at `BASES[chip] + REGISTER`, and
//! a channel register at `BASES[chip] + CHANNELS[channel] + REGISTER`.
//!
//! The panels speak 2400 baud, eight bits, no parity, one stop bit (Appendix C). A channel set any
//! other way is not understood, and receives framing errors. To open one, write
//! [`command::RESET_MODE_POINTER`], [`MODE_1_EIGHT_BITS_NO_PARITY`], [`MODE_2_ONE_STOP_BIT`],
//! [`BAUD_2400`], then both of [`command::ENABLE_RECEIVER`] and [`command::ENABLE_TRANSMITTER`].
//! The receiver queues three characters, and holds a fourth in its shift register.
//!
//! For a tick, write [`TIMER_FROM_CRYSTAL_BY_16`] to [`AUXILIARY_CONTROL`] and a preload N, then
//! read [`START_COUNTER`]. [`interrupt::COUNTER`] then sets every 2N counts of [`COUNTER_HZ`] (N =
//! 1152 gives 100 Hz), and reading [`STOP_COUNTER`] clears it without stopping the timer.

/// The two chips.
pub const BASES: [u32; 2] = [0xF2_0000, 0xF3_0000];
/// Their interrupt levels.
pub const INTERRUPT_LEVELS: [u8; 2] = [6, 5];
/// The offsets of channels A and B.
pub const CHANNELS: [u32; 2] = [0x00, 0x10];

/// Channel: MR1 on the first access after the pointer is reset, then MR2.
pub const MODE: u32 = 0x01;
/// Channel, read: the bits of [`status`].
pub const STATUS: u32 = 0x03;
/// Channel, write: the receiver's rate in the high four bits, the transmitter's in the low.
pub const CLOCK_SELECT: u32 = 0x03;
/// Channel, write: a [`command`].
pub const COMMAND: u32 = 0x05;
/// Channel: reads the oldest character received, or writes one to send.
pub const DATA: u32 = 0x07;

/// Chip, write: the set of baud rates (bit 7), and the counter's mode and source (bits 6-4).
pub const AUXILIARY_CONTROL: u32 = 0x09;
/// Chip, read: the bits of [`interrupt`], whether masked or not.
pub const INTERRUPT_STATUS: u32 = 0x0B;
/// Chip, write: the bits of [`interrupt`] that interrupt.
pub const INTERRUPT_MASK: u32 = 0x0B;
/// Chip: writes the high byte of the preload, or reads that of the count.
pub const COUNTER_UPPER: u32 = 0x0D;
/// Chip: writes the low byte of the preload, or reads that of the count.
pub const COUNTER_LOWER: u32 = 0x0F;
/// Chip: the vector register, which these autovectored boards do not use.
pub const INTERRUPT_VECTOR: u32 = 0x19;
/// Chip, read: starts the counter from its preload.
pub const START_COUNTER: u32 = 0x1D;
/// Chip, read: clears [`interrupt::COUNTER`]. It stops a counter, but not a timer.
pub const STOP_COUNTER: u32 = 0x1F;

/// The crystal.
pub const CRYSTAL_HZ: u32 = 3_686_400;
/// The rate of counting under [`TIMER_FROM_CRYSTAL_BY_16`].
pub const COUNTER_HZ: u32 = CRYSTAL_HZ / 16;
/// For [`AUXILIARY_CONTROL`]: a repeating timer at [`COUNTER_HZ`], and the first set of rates.
pub const TIMER_FROM_CRYSTAL_BY_16: u8 = 0x70;
/// For MR1.
pub const MODE_1_EIGHT_BITS_NO_PARITY: u8 = 0x13;
/// For MR2.
pub const MODE_2_ONE_STOP_BIT: u8 = 0x07;
/// For [`CLOCK_SELECT`]: the panels' rate.
pub const BAUD_2400: u8 = 0x88;
/// For [`CLOCK_SELECT`]: the terminal's rate.
pub const BAUD_9600: u8 = 0xBB;

/// The bits of a channel's status register.
pub mod status {
    /// A character is waiting.
    pub const RECEIVER_READY: u8 = 0x01;
    /// Three characters are waiting.
    pub const FIFO_FULL: u8 = 0x02;
    /// The transmitter can take a character.
    pub const TRANSMITTER_READY: u8 = 0x04;
    /// The transmitter has sent everything.
    pub const TRANSMITTER_EMPTY: u8 = 0x08;
    /// A character was lost.
    pub const OVERRUN: u8 = 0x10;
    /// The oldest character was sent at another rate or in another format.
    pub const FRAMING_ERROR: u8 = 0x40;
}

/// A channel's commands. One receiver, one transmitter and one reset command may be combined.
pub mod command {
    /// Starts receiving.
    pub const ENABLE_RECEIVER: u8 = 0x01;
    /// Stops receiving.
    pub const DISABLE_RECEIVER: u8 = 0x02;
    /// Lets characters be sent.
    pub const ENABLE_TRANSMITTER: u8 = 0x04;
    /// Takes no more characters, but sends those that it has.
    pub const DISABLE_TRANSMITTER: u8 = 0x08;
    /// Points the mode register at MR1.
    pub const RESET_MODE_POINTER: u8 = 0x10;
    /// Disables the receiver and empties its queue.
    pub const RESET_RECEIVER: u8 = 0x20;
    /// Disables the transmitter and abandons its characters.
    pub const RESET_TRANSMITTER: u8 = 0x30;
    /// Clears the error bits.
    pub const RESET_ERRORS: u8 = 0x40;
}

/// The bits of the interrupt status and mask registers.
pub mod interrupt {
    /// Channel A or B can take a character.
    pub const TRANSMITTER_READY: [u8; 2] = [0x01, 0x10];
    /// Channel A or B has a character (or three, if bit 6 of its MR1 is set).
    pub const RECEIVER_READY: [u8; 2] = [0x02, 0x20];
    /// The counter has run out, or the timer has finished a cycle.
    pub const COUNTER: u8 = 0x08;
}
