//! Calls, branches and loops.

use core::cell::Cell;
use core::hint::black_box;

use crate::trial::Trial;

trait Feature {
    fn extent(&self, scale: i16) -> (i32, bool);
    fn label(&self) -> &[u8] {
        b"feature"
    }
}

struct Tree(u8);
struct Hill {
    radius: i64,
    name: [u8; 3],
}
struct Counted<'a>(&'a Cell<u32>);

impl Feature for Tree {
    fn extent(&self, scale: i16) -> (i32, bool) {
        (i32::from(self.0) * i32::from(scale), scale < 0)
    }
}

impl Feature for Hill {
    fn extent(&self, scale: i16) -> (i32, bool) {
        ((self.radius >> (scale & 31)) as i32, self.radius > 0)
    }

    fn label(&self) -> &[u8] {
        &self.name
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() * 3 + 1);
    }
}

pub(crate) fn trait_objects(trial: &mut Trial) {
    let tree = Tree(trial.random() as u8);
    let hill = Hill { radius: trial.edgy(64) as i64, name: trial.bytes() };
    let features: [&dyn Feature; 2] = black_box([&tree, &hill]);
    let drops = Cell::new(0);
    for _ in 0..8 {
        let feature = features[trial.below(2)];
        let (extent, is_near) = feature.extent(trial.random() as i16);
        let _guard = is_near.then(|| black_box(Counted(&drops)));
        trial.record(extent as u32);
        trial.record_bytes(feature.label());
    }
    trial.record(drops.get());
}

pub(crate) fn function_pointers(trial: &mut Trial) {
    extern "C" fn mixed(a: i8, b: u64, c: i16, d: bool, e: &u8) -> i16 {
        i16::from(a).wrapping_add((b >> 29) as i16) ^ if d { c } else { i16::from(*e) }
    }
    static STEPS: [fn(u32, u8) -> u64; 3] = [
        |a, b| u64::from(a) << (b % 32),
        |a, b| u64::from(a.rotate_left(b.into())),
        |_, b| i64::from(b as i8) as u64,
    ];
    let mut total = 0u64;
    let add: &mut dyn FnMut(u64) = &mut |term| total = total.wrapping_add(term);
    for _ in 0..8 {
        let any = STEPS[trial.below(3)](trial.random(), trial.random() as u8);
        let call = black_box(mixed as extern "C" fn(_, _, _, _, &u8) -> _);
        black_box(&mut *add)(call(any as i8, any, any as i16, any & 4 == 0, &7) as u64);
    }
    trial.record_wide(total);
}

pub(crate) fn switches(trial: &mut Trial) {
    for _ in 0..24 {
        let any = trial.edgy(64);
        match any as i8 % 12 {
            -3 => trial.record_bytes(b"left"),
            0 | 7 => trial.record_wide(any),
            1 => continue,
            2 => trial.record_index(None),
            3 => drop(trial.edgy(8)),
            4..=6 => trial.record(any as u32 >> 3),
            8 => drop(trial.random()),
            _ => trial.record(0),
        }
        trial.record(match any {
            0 => 11,
            1 => 500,
            2 => 7,
            3 => 90_000,
            0x8000_0000_0000_0000 => 4,
            0x1_0000_0000 => 5,
            u64::MAX => 6,
            _ => u32::from(matches!(any as u8, b' ' | b'\t' | b'0'..=b'9' | 255)),
        });
    }
}

pub(crate) fn recursion(trial: &mut Trial) {
    fn ackermann(m: u8, n: u16) -> u16 {
        match (m, n) {
            (0, _) => n + 1,
            (_, 0) => ackermann(m - 1, 1),
            _ => ackermann(m - 1, ackermann(m, n - 1)),
        }
    }
    fn fold(bytes: &[u8]) -> [u32; 3] {
        if let [byte] = bytes {
            return [(*byte).into(); 3];
        }
        let (left, right) = bytes.split_at(bytes.len() / 2);
        let (left, right) = (fold(left), fold(right));
        [left[0] + right[1], left[1] ^ right[2], left[2].max(right[0])]
    }
    let depth = ackermann(trial.below(3) as u8, trial.below(12) as u16);
    trial.record(depth.into());
    for part in fold(&trial.bytes::<20>()[trial.below(19)..]) {
        trial.record(part);
    }
}

/// Loop variables that feed each other must all change at once.
pub(crate) fn swapped_loop_variables(trial: &mut Trial) {
    let (mut a, mut b, mut c) = (trial.random(), trial.random(), trial.random());
    for _ in 0..trial.below(20) {
        (a, b, c) = (b, c, a);
        trial.record(a);
    }
    let mut before = c;
    while b != 0 {
        (before, a, b) = (a, b, a % b);
    }
    trial.record(a ^ before);
}

pub(crate) fn iterators(trial: &mut Trial) {
    let grid: [[i16; 7]; 5] = [(); 5].map(|()| [(); 7].map(|()| trial.random() as i16));
    let cells = || grid.iter().flatten().map(|&cell| i32::from(cell));
    let products = cells().zip(cells().rev().skip(trial.below(9))).map(|(a, b)| i64::from(a * b));
    trial.record_wide(products.sum::<i64>() as u64);
    let (step, count) = (trial.below(5) + 1, trial.below(4));
    trial.record(cells().step_by(step).filter(|n| n % 3 != 0).sum::<i32>() as u32);
    trial.record_index(cells().enumerate().max_by_key(|&(_, n)| n.abs()).map(|(index, _)| index));
    trial.record(cells().take(count).try_fold(1i32, i32::checked_mul).unwrap_or(-1) as u32);
    trial
        .record(cells().filter(|n| (-9000..9000).contains(n) && n & 1 == 0 || *n > 30_000).count()
            as u32);
    let (row, column) = (trial.below(5), trial.below(7));
    trial.record(grid[row][column] as u32);
}
