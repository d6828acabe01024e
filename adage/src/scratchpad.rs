//! The scratchpad, and the register of who owns each bank.
//!
//! A giver loses a bank at once and the receiver gains it two scan lines later. Between the two it
//! has no owner.

use crate::bus::{self, BANK_WORDS, Bank, Master, SCRATCHPAD_BANKS};
use crate::event::Fault;
use serde::{Deserialize, Serialize};

const OWNED_THINGS: usize = Bank::IMAGE.0 as usize + 1;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Scratchpad {
    pub(crate) words: Vec<u32>,
    owners: Vec<Option<Master>>,
}

impl Scratchpad {
    pub(crate) fn new(banks: u32) -> Scratchpad {
        Scratchpad {
            words: vec![0; (banks * BANK_WORDS) as usize],
            owners: vec![Some(Master::Host); OWNED_THINGS],
        }
    }

    pub(crate) fn fits(&self, banks: u32) -> bool {
        self.words.len() == (banks * BANK_WORDS) as usize && self.owners.len() == OWNED_THINGS
    }

    pub(crate) fn owner(&self, bank: u32) -> Result<Option<Master>, Fault> {
        let fitted = bank < self.words.len() as u32 / BANK_WORDS || bank == Bank::IMAGE.0.into();
        if fitted { Ok(self.owners[bank as usize]) } else { Err(Fault::NoSuchBank(bank)) }
    }

    pub(crate) fn set_owner(&mut self, bank: Bank, owner: Option<Master>) {
        if let Some(entry) = self.owners.get_mut(usize::from(bank.0)) {
            *entry = owner;
        }
    }

    /// One bit for each scratchpad bank that `master` owns.
    pub(crate) fn banks_of(&self, master: Master) -> u64 {
        let owned = (0..SCRATCHPAD_BANKS).filter(|&bank| self.owner(bank) == Ok(Some(master)));
        owned.fold(0, |bits, bank| bits | 1 << bank)
    }

    #[inline(always)]
    pub(crate) fn require(&self, master: Master, bank: Bank) -> Result<(), Fault> {
        if self.owners.get(usize::from(bank.0)) == Some(&Some(master)) {
            Ok(())
        } else {
            Err(Fault::NotOwner(bank))
        }
    }

    #[inline(always)]
    pub(crate) fn word(&mut self, master: Master, offset: u32) -> Result<&mut u32, Fault> {
        if offset as usize >= self.words.len() {
            let address = bus::SCRATCHPAD.wrapping_add(offset);
            return Err(Fault::BadAddress { function: bus::function::WORD, address });
        }
        self.require(master, Bank((offset / BANK_WORDS) as u16))?;
        Ok(&mut self.words[offset as usize])
    }
}
