//! Packs the records of a display list into banks.

use simnet83_abi::lists::{BANK_WORDS, Op, Ring};
use simnet83_fixed::pack;

/// A [`Feature`](simnet83_abi::lists::Feature), or a polygon's vertex.
pub(crate) type Pair = [u32; 2];

/// A place for one feature in the MA1024's memory, where it stays from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(pub(crate) u16);

impl Slot {
    /// The slot after the last.
    pub(crate) const END: Self = Self(Ring::KEPT.banks as u16 * (BANK_WORDS / 2));
}

/// [`Polygon::vertex`](simnet83_abi::lists::Polygon::vertex), in fewer instructions.
#[inline(always)]
pub(crate) fn vertex(x: i16, y: i16, z: i16) -> Pair {
    [pack(x, y), pack(z, 0)]
}

/// Where lists go: the Adage's scratchpad, or a test.
pub(crate) trait Sink {
    /// Waits for the next bank, and makes ready to write from its first word.
    fn open_bank(&mut self);
    fn write(&mut self, word: u32);
    /// Writes less than a bank.
    fn write_pairs(&mut self, pairs: &[Pair]);
    /// Hands the bank on.
    fn close_bank(&mut self);
}

/// One frame's list, as it is written.
pub(crate) struct List<S> {
    sink: S,
    /// The words left in the bank, less one for its ending.
    room: u16,
}

impl<S: Sink> List<S> {
    pub(crate) fn begin(mut sink: S) -> Self {
        sink.open_bank();
        Self { sink, room: BANK_WORDS - 1 }
    }

    pub(crate) fn end(mut self) {
        self.sink.write(Op::EndFrame.word(0));
        self.sink.close_bank();
    }

    /// Writes a record of a fixed size.
    #[inline(always)]
    pub(crate) fn record<const N: usize>(&mut self, words: [u32; N]) {
        self.reserve(N as u16);
        for word in words {
            self.sink.write(word);
        }
    }

    /// Writes a polygon's head and its vertices.
    #[inline]
    pub(crate) fn polygon(&mut self, head: Pair, vertices: &[Pair]) {
        self.reserve(2 + 2 * vertices.len() as u16);
        self.sink.write(head[0]);
        self.sink.write(head[1]);
        self.sink.write_pairs(vertices);
    }

    /// Writes the record, if any, that each item makes.
    #[inline(always)]
    pub(crate) fn records<T, const N: usize>(
        &mut self,
        items: &[T],
        record: impl Fn(&T) -> Option<[u32; N]>,
    ) {
        let mut items = items.iter();
        loop {
            // Counting in a local keeps the count in a register.
            let mut room = self.room;
            while room >= N as u16 {
                let Some(item) = items.next() else {
                    self.room = room;
                    return;
                };
                if let Some(words) = record(item) {
                    words.into_iter().for_each(|word| self.sink.write(word));
                    room -= N as u16;
                }
            }
            self.next_bank();
        }
    }

    /// Draws any number of features.
    #[inline(always)]
    pub(crate) fn features(&mut self, features: &[Pair]) {
        self.run(None, features);
    }

    /// Has the MA1024 keep any number of features, from this slot on.
    #[inline(always)]
    pub(crate) fn keep(&mut self, first: Slot, features: &[Pair]) {
        self.run(Some(first), features);
    }

    /// Draws the features that are kept in some slots.
    #[inline(always)]
    pub(crate) fn recall(&mut self, Slot(mut first): Slot, mut count: u16) {
        while count > 0 {
            let now = count.min(BANK_WORDS / 2 - 1);
            self.record([pack(Op::Recall as i16, now as i16), (2 * first).into()]);
            (first, count) = (first + now, count - now);
        }
    }

    #[inline(always)]
    fn run(&mut self, first: Option<Slot>, features: &[Pair]) {
        if features.len() >= usize::from(self.room / 2) {
            self.run_across_banks(first, features);
        } else if !features.is_empty() {
            self.run_that_fits(first, features);
        }
    }

    #[inline(always)]
    fn run_that_fits(&mut self, first: Option<Slot>, features: &[Pair]) {
        let count = features.len() as u16;
        if let Some(Slot(first)) = first {
            self.room -= 2 + 2 * count;
            self.sink.write(pack(Op::Keep as i16, count as i16));
            self.sink.write((2 * first).into());
        } else {
            self.room -= 1 + 2 * count;
            self.sink.write(pack(Op::Features as i16, count as i16));
        }
        self.sink.write_pairs(features);
    }

    #[inline(never)]
    fn run_across_banks(&mut self, mut first: Option<Slot>, mut features: &[Pair]) {
        while !features.is_empty() {
            if self.room < 4 {
                self.next_bank();
            }
            let (now, later) =
                features.split_at(features.len().min(usize::from(self.room / 2 - 1)));
            self.run_that_fits(first, now);
            (first, features) = (first.map(|Slot(first)| Slot(first + now.len() as u16)), later);
        }
    }

    #[inline(always)]
    fn reserve(&mut self, words: u16) {
        if self.room < words {
            self.next_bank();
        }
        self.room -= words;
    }

    #[inline(never)]
    fn next_bank(&mut self) {
        self.sink.write(Op::EndBank.word(0));
        self.sink.close_bank();
        self.sink.open_bank();
        self.room = BANK_WORDS - 1;
    }
}
