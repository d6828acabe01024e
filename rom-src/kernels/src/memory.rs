//! The block helpers, at every alignment and overlap, and the slice functions built on them.

use core::hint::black_box;

use crate::trial::Trial;

pub(crate) fn overlapping_copies(trial: &mut Trial) {
    let mut bytes: [u8; 128] = trial.bytes();
    for _ in 0..4 {
        let (from, to, length) = (trial.below(24), trial.below(24), trial.below(104));
        bytes.copy_within(from..from + length, to);
        trial.record_bytes(&bytes);
        let (source, destination) = bytes.split_at_mut(64);
        destination[to..][..length % 40].copy_from_slice(&source[from..][..length % 40]);
    }
    trial.record_bytes(&bytes);
}

pub(crate) fn fills(trial: &mut Trial) {
    let (mut bytes, mut words) = ([0u8; 112], [0u16; 40]);
    for _ in 0..4 {
        let (start, length, value) = (trial.below(8), trial.below(100), trial.random());
        bytes[start..][..length >> trial.below(4)].fill(value as u8);
        words[start..][..length % 32].fill(value as u16);
        trial.record_bytes(&bytes);
    }
    words.iter().for_each(|&word| trial.record(word.into()));
}

pub(crate) fn comparisons(trial: &mut Trial) {
    let original: [u8; 40] = trial.bytes();
    for _ in 0..12 {
        let mut changed = original;
        changed[trial.below(40)] = trial.random() as u8;
        let (start, length) = (trial.below(8), trial.below(33));
        let (left, right) = (&original[start..][..length], &changed[start..][..length]);
        trial.record(left.cmp(right) as u32);
        trial.record(u32::from(black_box(left) == right));
        trial.record(original[..length].cmp(&changed[..start * 4]) as u32);
    }
}

/// Lengths either side of 65,536, where a 16-bit loop counter would wrap.
pub(crate) fn large_blocks(trial: &mut Trial) {
    let (mut first, mut second) = ([0u8; 65_560], [0u8; 65_560]);
    let length = 65_530 + trial.below(12);
    first[trial.below(4)..][..length].fill(trial.random() as u8 | 1);
    second.copy_from_slice(black_box(&first));
    second[65_528 + trial.below(16)] = 0xfe;
    trial.record(first[..length].cmp(&second[..length]) as u32);
    second.copy_within(..length, trial.below(8));
    trial.record_bytes(&second[..16]);
    trial.record_bytes(&second[65_520..]);
}

pub(crate) fn sorting(trial: &mut Trial) {
    let mut words = [(); 70].map(|()| trial.random() as i16 >> 6);
    let words = &mut words[trial.below(60)..];
    words.sort_unstable();
    words.iter().for_each(|&word| trial.record(word as u32));
    let sought = trial.random() as i16 >> 6;
    trial.record(words.partition_point(|&word| word < sought) as u32);

    let mut triples: [[u8; 3]; 25] = core::array::from_fn(|_| trial.bytes());
    trial.record_bytes(triples.select_nth_unstable(9).1);
    triples.sort_unstable_by_key(|&[a, b, c]| (c & 3, core::cmp::Reverse(a), b, c));
    trial.record_bytes(triples.as_flattened());
}

pub(crate) fn slices(trial: &mut Trial) {
    let mut bytes: [u8; 61] = trial.bytes();
    bytes[trial.below(9)..].rotate_left(trial.below(50));
    bytes[..trial.below(61)].reverse();
    let (left, right) = bytes.split_at_mut(31);
    left[1..].swap_with_slice(right);
    trial.record_bytes(&bytes);
    let sought = trial.random() as u8;
    let start = trial.below(9);
    trial.record(u32::from(bytes[start..].contains(&sought)));
    trial.record_index(bytes.iter().rposition(|&byte| byte > sought));
    trial.record(bytes.windows(2).filter(|pair| pair[0] < pair[1]).count() as u32);
    bytes[trial.below(61)] = 0;
    let text = core::ffi::CStr::from_bytes_until_nul(&bytes).unwrap();
    // SAFETY: the pointer comes from a live `CStr`.
    let measured = unsafe { core::ffi::CStr::from_ptr(black_box(text.as_ptr())) };
    trial.record(measured.count_bytes() as u32);
}
