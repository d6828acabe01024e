//! Packs the records of a display list into banks.

use simnet83_abi::lists::{BANK_WORDS, Op};

/// A [`Feature`](simnet83_abi::lists::Feature), or a polygon's vertex.
pub(crate) type Pair = [u32; 2];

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

    /// Writes any number of features.
    #[inline(always)]
    pub(crate) fn features(&mut self, features: &[Pair]) {
        if features.is_empty() {
        } else if 2 * features.len() < usize::from(self.room) {
            self.features_that_fit(features);
        } else {
            self.features_across_banks(features);
        }
    }

    #[inline(always)]
    fn features_that_fit(&mut self, features: &[Pair]) {
        let count = features.len() as u16;
        self.room -= 1 + 2 * count;
        self.sink.write(Op::Features.word(count));
        self.sink.write_pairs(features);
    }

    #[inline(never)]
    fn features_across_banks(&mut self, mut features: &[Pair]) {
        while !features.is_empty() {
            if self.room < 3 {
                self.next_bank();
            }
            let (now, later) = features.split_at(features.len().min((self.room as usize - 1) / 2));
            self.features_that_fit(now);
            features = later;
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
