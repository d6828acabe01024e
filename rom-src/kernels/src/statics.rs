//! Data that the linker lays out.

use core::hint::black_box;
use core::sync::atomic::{Ordering, compiler_fence};

use crate::trial::Trial;

struct Station {
    name: &'static str,
    crew: &'static [i16],
    range: u64,
    next: Option<&'static Station>,
}

static SEATS: [i16; 6] = [-1, 2, -300, 4000, i16::MIN, 0];
static RING: [Station; 3] = [
    Station { name: "A\"1\\1??/", crew: SEATS.split_at(2).1, range: 1 << 40, next: Some(&RING[2]) },
    Station { name: "", crew: &[], range: 0, next: None },
    Station { name: "Ä\0\u{1}7", crew: &SEATS, range: u64::MAX - 1, next: Some(&RING[0]) },
];
static SQUARES: [u32; 300] = {
    let mut squares = [0; 300];
    let mut n = 0;
    while n < squares.len() {
        squares[n] = (n * n) as u32;
        n += 1;
    }
    squares
};

pub(crate) fn constant_tables(trial: &mut Trial) {
    let first = black_box(&RING[trial.below(3)]);
    for station in core::iter::successors(Some(first), |station| station.next).take(4) {
        trial.record_bytes(station.name.as_bytes());
        trial.record_wide(station.range);
        station.crew.iter().for_each(|&seat| trial.record(seat as u32));
        trial.record(u32::from(core::ptr::eq(station, &RING[2])));
    }
    let index = trial.below(300);
    trial.record(SQUARES[index]);
}

/// Leaves what it reads as it found it, so that the host can run it again.
pub(crate) fn mutable_statics(trial: &mut Trial) {
    static mut ZEROED: [u16; 33] = [0; 33];
    static mut PRESET: (u8, u32, [i8; 3]) = (7, 0xdead_beef, [-1, 0, 1]);
    let (zeroed, preset) = (&raw mut ZEROED, &raw mut PRESET);
    let (index, change) = (trial.below(33), trial.random());
    #[repr(align(2))]
    struct Flags([u8; 4]);
    static mut FLAGS: Flags = Flags([0; 4]);
    // SAFETY: as below.
    let flags = unsafe {
        (&raw mut FLAGS).write_volatile(Flags(change.to_be_bytes()));
        // Neighbours that start at an odd address must not be cleared as one word.
        (FLAGS.0[1], FLAGS.0[2]) = (0, 0);
        black_box(&raw const FLAGS).read()
    };
    trial.record_bytes(&flags.0);
    for _ in 0..2 {
        // SAFETY: only this function uses them, and the tests run each kernel on one thread.
        let (words, (byte, long, signed)) = unsafe {
            (*zeroed)[index] ^= change as u16;
            let long = &raw mut (*preset).1;
            long.write_volatile(long.read_volatile() ^ change);
            compiler_fence(Ordering::SeqCst);
            (*zeroed, preset.read_volatile())
        };
        words.iter().for_each(|&word| trial.record(word.into()));
        trial.record(long ^ u32::from(byte) ^ signed[index % 3] as u32);
    }
}
