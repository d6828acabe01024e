//! The Ethernet interface (§6.3, §7.2.3.1): rings of descriptors, after the AMD Am7990, in a packet
//! memory of its own.
//!
//! Lay out the rings and buffers in [`MEMORY`], write the four ring registers, and set
//! [`control::RUN`]. A descriptor with [`descriptor::OWN`] set belongs to the interface.
//!
//! **Sending.** Fill the next transmit descriptor's buffer with destination, source, type and data
//! (14 to 1,514 bytes), set `OWN` last, and write [`TRANSMIT_DEMAND`]. The interface pads the frame
//! and adds its check sequence. It asks for the cable 500 µs later; 500 µs after the frame has gone
//! it clears `OWN` and sets [`status::TRANSMITTED`]. Frames go in ring order, back to back.
//!
//! **Receiving.** 500 µs after the end of a frame for [`address_of`] this station or for
//! [`BROADCAST`], the interface stores it in the next receive buffer (and the following ones, if it
//! does not fit), clears `OWN` and sets [`status::RECEIVED`]. Padding is stored, the check sequence
//! is not. A station does not hear its own frames.

/// The packet memory. Rings and buffers are given as offsets from here.
pub const MEMORY: u32 = 0xA0_0000;
/// Its size. Offsets wrap round at the end.
pub const MEMORY_BYTES: u32 = 128 * 1024;

/// The first register.
pub const BASE: u32 = 0xF4_0000;
/// The bits of [`control`].
pub const CONTROL: u32 = BASE;
/// The bits of [`status`]. Writing ones clears them.
pub const STATUS: u32 = BASE + 0x02;
/// The bits of [`STATUS`] that interrupt; none at power-on.
pub const INTERRUPT_ENABLE: u32 = BASE + 0x04;
/// Write anything: the interface takes every transmit descriptor that it has been given.
pub const TRANSMIT_DEMAND: u32 = BASE + 0x06;
/// The offset of the receive ring, which is therefore in the first 64 KB.
pub const RECEIVE_RING: u32 = BASE + 0x08;
/// The number of receive descriptors, from 1 to [`MOST_DESCRIPTORS`].
pub const RECEIVE_RING_LENGTH: u32 = BASE + 0x0A;
/// The offset of the transmit ring.
pub const TRANSMIT_RING: u32 = BASE + 0x0C;
/// The number of transmit descriptors, from 1 to [`MOST_DESCRIPTORS`].
pub const TRANSMIT_RING_LENGTH: u32 = BASE + 0x0E;
/// Read: the frames missed for want of a buffer, modulo 65,536.
pub const MISSED_FRAMES: u32 = BASE + 0x10;
/// Read: three registers that hold this station's address.
pub const ADDRESS: u32 = BASE + 0x12;

/// The interrupt level.
pub const INTERRUPT_LEVEL: u8 = 4;
/// The longest ring.
pub const MOST_DESCRIPTORS: u16 = 512;
/// Destination, source and type.
pub const HEADER_BYTES: usize = 14;
/// The longest frame, without its check sequence.
pub const LONGEST_FRAME_BYTES: usize = 1514;
/// The EtherType registered to BBN for SimNet.
pub const ETHER_TYPE: u16 = 0x5208;
/// The address of every station.
pub const BROADCAST: [u8; 6] = [0xFF; 6];

/// The address in a station's PROM: locally administered, and ending in its number.
pub const fn address_of(station: u16) -> [u8; 6] {
    let [high, low] = station.to_be_bytes();
    [0x02, b'B', b'B', b'N', high, low]
}

/// The bits of the control register.
pub mod control {
    /// Sends and receives. Clearing it returns both rings to their first descriptors.
    pub const RUN: u16 = 1;
}

/// The bits of the status register.
pub mod status {
    /// A frame has been stored.
    pub const RECEIVED: u16 = 1;
    /// A transmit descriptor has come back.
    pub const TRANSMITTED: u16 = 2;
    /// A frame was missed for want of a buffer.
    pub const MISSED: u16 = 4;
}

/// A descriptor of either ring: the offsets of its four `u16`s, and its flags.
pub mod descriptor {
    /// Its size.
    pub const BYTES: u32 = 8;
    /// The low 16 bits of the buffer's offset.
    pub const BUFFER: u32 = 0;
    /// Flags in the high byte; in the low byte, bits 23-16 of the buffer's offset.
    pub const FLAGS: u32 = 2;
    /// The size of a receive buffer, or of the frame to send.
    pub const LENGTH: u32 = 4;
    /// Written by the interface: a received frame's whole length, in its last descriptor; or the
    /// collisions that a sent frame met.
    pub const RESULT: u32 = 6;

    /// The interface owns the descriptor and its buffer.
    pub const OWN: u16 = 0x8000;
    /// The frame was not sent: its length was impossible, or it met 16 collisions.
    pub const ERROR: u16 = 0x4000;
    /// This buffer holds the start of a received frame.
    pub const START_OF_FRAME: u16 = 0x0200;
    /// This buffer holds the end of a received frame.
    pub const END_OF_FRAME: u16 = 0x0100;
}
