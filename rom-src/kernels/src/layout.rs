//! Values at odd addresses and of odd sizes. The 68000 faults on a word at an odd address.

use core::hint::black_box;

use crate::trial::Trial;

pub(crate) fn odd_addresses(trial: &mut Trial) {
    let mut bytes: [u8; 24] = trial.bytes();
    for _ in 0..8 {
        let at = &mut bytes[trial.below(16)..];
        let word = u16::from_be_bytes(*at.first_chunk().unwrap());
        let long = i32::from_le_bytes(*at.first_chunk().unwrap());
        let quad = u64::from_be_bytes(*at.first_chunk().unwrap());
        trial.record_wide(quad ^ u64::from(word) ^ long as u64);
        at[..8].copy_from_slice(&quad.rotate_left(9).to_le_bytes());
        at[1..5].copy_from_slice(&long.wrapping_mul(3).to_be_bytes());
        at[5..7].copy_from_slice(&word.to_le_bytes());
    }
    trial.record_bytes(&bytes);
}

/// Fields that start at an odd byte of an aligned long, and neighbouring bytes, all of which a
/// compiler for the 68020 would reach as words.
pub(crate) fn middle_words(trial: &mut Trial) {
    #[inline(never)]
    fn of_arguments(long: u32, quad: u64) -> u32 {
        (long >> 8 & 0xffff) + u32::from((quad >> 40) as u16)
    }
    type Step = fn(&mut u32, &mut u64, &mut [u8; 9], u16) -> u32;
    let steps: [Step; 11] = [
        |long, _, _, _| *long >> 8 & 0xffff,
        |long, _, _, _| (*long >> 8) as i16 as u32,
        |long, _, _, word| u32::from((*long >> 8) as u16 == word || *long & 0xff_ff00 == 0),
        |_, quad, _, _| (*quad >> 8) as u32,
        |long, quad, _, _| of_arguments(*long, *quad),
        |_, quad, _, _| u32::from((*quad >> 40) as u16),
        |long, _, _, word| core::mem::replace(long, *long & 0xff00_00ff | u32::from(word) << 8) & 1,
        |long, _, _, _| {
            *long |= 0xff_ff00;
            0
        },
        |long, _, bytes, word| {
            (bytes[1], bytes[2], bytes[3], bytes[4]) = (1, 2, (word >> 8) as u8, word as u8);
            *long &= 0xff00_00ff;
            0
        },
        |_, _, bytes, _| u32::from(bytes[1]) << 8 | u32::from(bytes[2]),
        |_, _, bytes, _| u32::from(bytes[1] == bytes[5] && bytes[2] == bytes[6]),
    ];
    for step in black_box(steps) {
        let (mut long, mut quad, mut bytes) = (trial.random(), trial.edgy(64), trial.bytes::<10>());
        let unaligned = bytes[trial.below(2)..].first_chunk_mut().unwrap();
        let result = step(&mut long, &mut quad, unaligned, trial.random() as u16);
        trial.record_wide(u64::from(result) << 32 | u64::from(long));
        trial.record_bytes(&bytes);
    }
}

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Packed {
    tag: u8,
    long: u32,
    word: i16,
    name: &'static str,
    quad: u64,
}

pub(crate) fn packed_structs(trial: &mut Trial) {
    let mut records = [(); 5].map(|()| Packed {
        tag: trial.random() as u8,
        long: trial.random(),
        word: trial.random() as i16,
        name: ["hull", "turret"][trial.below(2)],
        quad: trial.edgy(64),
    });
    black_box(&mut records)[trial.below(5)].long ^= 0x0102_0304;
    records.swap(trial.below(5), trial.below(5));
    for Packed { tag, long, word, name, quad } in records {
        trial.record_wide(quad.wrapping_add(word as u64) ^ u64::from(long) ^ u64::from(tag));
        trial.record_bytes(name.as_bytes());
    }
}

/// rustc passes small arrays as integers: `i24`, `i40`, `i48` and `i56`.
pub(crate) fn odd_sized_values(trial: &mut Trial) {
    #[inline(never)]
    fn stir<const N: usize>(mut bytes: [u8; N], other: [u8; N]) -> [u8; N] {
        bytes[0] = bytes[N - 1].wrapping_add(other[1]);
        bytes[N / 2] ^= u8::from(bytes == other);
        bytes.rotate_left(1);
        bytes
    }
    fn round<const N: usize>(trial: &mut Trial) {
        let bytes = stir::<N>(trial.bytes(), trial.bytes());
        trial.record_bytes(&stir(bytes, bytes));
    }
    #[inline(never)]
    fn turn([x, y, z]: [i16; 3]) -> [i16; 3] {
        [y.wrapping_neg(), z >> 3, x.wrapping_mul(z)]
    }
    round::<3>(trial);
    round::<5>(trial);
    round::<6>(trial);
    round::<7>(trial);
    round::<12>(trial);
    round::<16>(trial);
    for coordinate in turn(turn([(); 3].map(|()| trial.edgy(16) as i16))) {
        trial.record(coordinate as u32);
    }
}

pub(crate) fn over_aligned(trial: &mut Trial) {
    #[repr(align(32))]
    struct Aligned([u8; 5]);
    static FIXED: Aligned = Aligned(*b"silos");
    let local = Aligned(trial.bytes());
    for value in [&local, &FIXED] {
        trial.record((black_box(value) as *const Aligned).addr() as u32 % 32);
        trial.record_bytes(&value.0);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    Halt,
    Move { east: i16, north: i16 },
    Fire(Option<bool>, u8),
    Report(Result<u64, char>),
}

pub(crate) fn enums(trial: &mut Trial) {
    #[inline(never)]
    fn decode(code: u32) -> Option<Order> {
        Some(match code % 7 {
            0 => Order::Halt,
            1 | 2 => Order::Move { east: (code >> 8) as i16, north: (code >> 16) as i16 },
            3 => Order::Fire((code & 256 != 0).then_some(code & 512 != 0), code as u8),
            4 => Order::Report(Ok(u64::from(code) << 13)),
            5 => Order::Report(Err(char::from_u32(code >> 11)?)),
            _ => return None,
        })
    }
    let mut previous = None;
    for _ in 0..24 {
        let order = decode(trial.random());
        trial.record(order.cmp(&previous) as u32);
        trial.record_wide(match order {
            None => 1,
            Some(Order::Halt) => 2,
            Some(Order::Move { east, north }) => (i32::from(east) - i32::from(north)) as u64,
            Some(Order::Fire(loaded, rounds)) => loaded.map_or(9, u64::from) + u64::from(rounds),
            Some(Order::Report(report)) => report.unwrap_or_else(u64::from),
        });
        previous = order;
    }
}
