//! Finds a hill's index from its key, by chains of the hills whose keys hash alike.

use super::MAX_HILLS;
use crate::list::Pair;

/// An index plus one, so that zero ends a chain.
type Link = u16;

pub(super) struct Directory {
    chains: [Link; 256],
    next: [Link; MAX_HILLS],
}

impl Directory {
    pub(super) const fn new() -> Self {
        Self { chains: [0; _], next: [0; _] }
    }

    /// The hills that may have a key.
    #[inline]
    pub(super) fn candidates(&self, key: Pair) -> impl Iterator<Item = usize> {
        let index = |link: Link| link.checked_sub(1).map(usize::from);
        core::iter::successors(index(self.chains[chain(key)]), move |&at| index(self.next[at]))
    }

    pub(super) fn insert(&mut self, key: Pair, index: usize) {
        self.next[index] = core::mem::replace(&mut self.chains[chain(key)], index as Link + 1);
    }

    pub(super) fn remove(&mut self, key: Pair, index: usize) {
        let before = self.candidates(key).find(|&at| self.next[at] == index as Link + 1);
        match before {
            Some(before) => self.next[before] = self.next[index],
            None => self.chains[chain(key)] = self.next[index],
        }
    }
}

fn chain([place, _]: Pair) -> usize {
    usize::from(place as u8 ^ (place >> 16) as u8)
}
