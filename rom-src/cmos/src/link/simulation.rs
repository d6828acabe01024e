//! The simulation 68000's end of the link.

use simnet83_abi::station_data::{Answer, Order, StationData};
use simnet83_abi::surroundings::Surroundings;

use super::{DATA_BANKS, DATA_BITS, DataBank, FIRST_ORDER_BANK, OrderBank, order_bank_after};
use crate::drivers::shared_memory::{self, Bank};
use crate::kernel::Events;

/// What the simulation needs of the graphics 68000, or of a test's stand-in for it.
pub trait Graphics {
    /// How many orders can be given now.
    fn room(&self) -> u8;

    /// Gives an order, for which there must be room.
    fn order(&mut self, order: Order, bytes: &[u8]);

    /// Has `fill` renew the station data block and see the obstacles, and returns the answer to an earlier one. Does
    /// neither while the graphics 68000 holds both blocks.
    fn exchange(&mut self, fill: impl FnOnce(&mut StationData, &Surroundings)) -> Option<Answer>;
}

/// The link itself. [`Events::ORDER`] says when there is more room.
pub struct Link {
    next_order: Bank,
    serial: u16,
    /// The data banks that have been to the graphics 68000, and so hold an answer.
    answered: u16,
}

impl Link {
    /// Starts the link. A program does so once.
    pub fn start() -> Self {
        for block in DATA_BANKS.into_iter().filter_map(Bank::contents::<DataBank>) {
            let (answer, data) = Default::default();
            let surroundings = Surroundings::UNKNOWN;
            // SAFETY: the bank is owned, and large enough.
            unsafe { block.write(DataBank { serial: 0, answer, data, surroundings }) };
        }
        shared_memory::on_arrival(!DATA_BITS, || {
            shared_memory::take_arrivals();
            Events::ORDER
        });
        Self { next_order: FIRST_ORDER_BANK, serial: 0, answered: 0 }
    }
}

impl Graphics for Link {
    fn room(&self) -> u8 {
        (shared_memory::owned() & !DATA_BITS).count_ones() as u8
    }

    fn order(&mut self, order: Order, bytes: &[u8]) {
        let bank = self.next_order.contents::<OrderBank>().expect("there is room for an order");
        // SAFETY: the bank is owned; any bytes are valid for all but `order`, which is not read.
        unsafe {
            (&mut (*bank).bytes)[..bytes.len()].copy_from_slice(bytes);
            (*bank).length = bytes.len();
            (&raw mut (*bank).order).write(order);
        }
        self.next_order.give();
        self.next_order = order_bank_after(self.next_order);
    }

    fn exchange(&mut self, fill: impl FnOnce(&mut StationData, &Surroundings)) -> Option<Answer> {
        let (bank, block) =
            DATA_BANKS.into_iter().find_map(|bank| Some((bank, bank.contents::<DataBank>()?)))?;
        // SAFETY: the bank is owned, and `start` filled it.
        let block = unsafe { &mut *block };
        let answer = (self.answered & bank.bit() != 0).then_some(block.answer);
        self.answered |= bank.bit();
        self.serial = self.serial.wrapping_add(1);
        block.serial = self.serial;
        fill(&mut block.data, &block.surroundings);
        bank.give();
        answer
    }
}
