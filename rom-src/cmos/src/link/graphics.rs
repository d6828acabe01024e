//! The graphics 68000's end of the link.

use simnet83_abi::messages::Test;
use simnet83_abi::station_data::{Answer, Order, StationData};
use simnet83_abi::surroundings::Surroundings;

use super::{DATA_BANKS, DATA_BITS, DataBank, FIRST_ORDER_BANK, OrderBank, order_bank_after};
use crate::drivers::shared_memory::{self, Bank};
use crate::interrupts::Masked;
use crate::kernel::{self, Events};

struct Exchange {
    answer: Option<Answer>,
    surroundings: Surroundings,
    newest: Option<Bank>,
    /// Tasks that are reading the newest block, which must stay until they have done.
    readers: u8,
}

static EXCHANGE: Masked<Exchange> = Masked::new(Exchange {
    answer: None,
    surroundings: Surroundings::UNKNOWN,
    newest: None,
    readers: 0,
});

/// Starts the link, and tells the simulation how the self-test went.
pub fn start(failed_test: Option<Test>) {
    EXCHANGE.with(|exchange| exchange.answer = Some(Answer { failed_test, ..Answer::default() }));
    shared_memory::on_arrival(u16::MAX, serve);
}

/// Changes the answer. The simulation sees it within two ticks.
pub fn answer(change: impl FnOnce(&mut Answer)) {
    EXCHANGE.with(|exchange| change(exchange.answer.get_or_insert_default()));
}

/// Changes the list of obstacles, which goes with the answer.
pub fn surroundings(list: &Surroundings) {
    EXCHANGE.with(|exchange| exchange.surroundings.follow(list));
}

/// Lends the newest station data block to `read`; [`Events::STATION_DATA`] tells of each new one.
///
/// Interrupts and other tasks go on meanwhile, but the block is not renewed until `read` returns.
/// The task blocks if none has come yet, which cannot be once an order has.
pub fn station_data<R>(read: impl FnOnce(&StationData) -> R) -> R {
    let block = loop {
        let newest = EXCHANGE.with(|exchange| {
            let block = exchange.newest?.contents::<DataBank>()?;
            exchange.readers += 1;
            Some(block)
        });
        match newest {
            Some(block) => break block,
            None => _ = kernel::wait(Events::STATION_DATA),
        }
    };
    // SAFETY: the simulation filled the bank, and it stays here while it has a reader.
    let result = read(unsafe { &(*block).data });
    EXCHANGE.with(|exchange| {
        exchange.readers -= 1;
        exchange.keep_newest();
    });
    result
}

/// The simulation's orders. A program makes one, in the task that waits for [`Events::ORDER`].
pub struct Orders {
    next: Bank,
}

impl Default for Orders {
    fn default() -> Self {
        Self::new()
    }
}

impl Orders {
    /// The start of the stream of orders.
    pub const fn new() -> Self {
        Self { next: FIRST_ORDER_BANK }
    }

    /// Passes the next order, if one has come, to `obey`, with its bytes (a `Piece` has some, and
    /// they start on a long word). An order left waiting holds the terrain back, and loses nothing.
    pub fn take<R>(&mut self, obey: impl FnOnce(Order, &[u8]) -> R) -> Option<R> {
        // SAFETY: the simulation filled the bank, and it stays here until it is given below.
        let bank = unsafe { &*self.next.contents::<OrderBank>()? };
        let result = obey(bank.order, &bank.bytes[..bank.length]);
        self.next.give();
        self.next = order_bank_after(self.next);
        Some(result)
    }
}

fn serve() -> Events {
    let arrived = shared_memory::take_arrivals();
    let mut events = if arrived & !DATA_BITS == 0 { Events::NONE } else { Events::ORDER };
    if arrived & DATA_BITS != 0 {
        // SAFETY: handlers run with interrupts masked.
        unsafe { EXCHANGE.get() }.keep_newest();
        events = events | Events::STATION_DATA;
    }
    events
}

impl Exchange {
    fn keep_newest(&mut self) {
        if self.readers > 0 {
            return;
        }
        let [first, second] = DATA_BANKS;
        match (first.contents::<DataBank>(), second.contents::<DataBank>()) {
            // SAFETY: both banks are owned and filled, and nobody is reading either.
            (Some(a), Some(b)) => unsafe {
                let first_is_newer = (*a).serial.wrapping_sub((*b).serial) as i16 > 0;
                let (newer, older, block) =
                    if first_is_newer { (first, second, b) } else { (second, first, a) };
                (*block).answer = self.answer.unwrap_or_default();
                (*block).surroundings.follow(&self.surroundings);
                older.give();
                self.newest = Some(newer);
            },
            (Some(_), None) => self.newest = Some(first),
            (None, Some(_)) => self.newest = Some(second),
            (None, None) => {}
        }
    }
}
