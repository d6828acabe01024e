//! Interrupt handlers, and data that tasks share with them.

use core::cell::UnsafeCell;

use crate::cpu;
use crate::kernel::{self, Events};

/// Quiets its device and returns the events to signal. It runs with interrupts masked, and may
/// find that its device has nothing to say.
pub type Handler = fn() -> Events;

static HANDLERS: Masked<[Option<Handler>; 8]> = Masked::new([None; 8]);

/// Makes `handler` serve an autovectored interrupt level, 1 to 6.
pub fn attach(level: u8, handler: Handler) {
    HANDLERS.with(|handlers| handlers[usize::from(level)] = Some(handler));
}

/// Does some brief work with interrupts masked.
pub fn masked<R>(work: impl FnOnce() -> R) -> R {
    let status = cpu::mask_interrupts();
    let result = work();
    cpu::restore(status);
    result
}

/// Data that tasks and handlers take turns with, by masking interrupts.
pub struct Masked<T> {
    value: UnsafeCell<T>,
    lent: UnsafeCell<bool>,
}

// SAFETY: there is one processor, and the data is reached only with interrupts masked.
unsafe impl<T: Send> Sync for Masked<T> {}

impl<T> Masked<T> {
    /// Wraps a value, for a `static`.
    pub const fn new(value: T) -> Self {
        Self { value: UnsafeCell::new(value), lent: UnsafeCell::new(false) }
    }

    /// Lends the data to `work`, which must be brief and must not wait.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        // SAFETY: interrupts are masked, and `lent` refuses a second loan.
        masked(|| unsafe {
            assert!(!self.lent.get().replace(true));
            let result = work(self.get());
            self.lent.get().write(false);
            result
        })
    }

    /// # Safety
    /// Interrupts must stay masked, and no other reference be made, while the result lives.
    #[expect(clippy::mut_from_ref)]
    pub(crate) unsafe fn get(&self) -> &mut T {
        // SAFETY: the caller's promise.
        unsafe { &mut *self.value.get() }
    }
}

/// Called by the autovectors in `asm/vectors.s`, with interrupts masked.
#[cfg_attr(target_arch = "m68k", unsafe(no_mangle))]
#[cfg_attr(not(target_arch = "m68k"), expect(dead_code))]
extern "C" fn cmos_interrupt(level: u32) {
    // SAFETY: interrupts are masked, and no reference outlives its statement.
    unsafe {
        let handler = HANDLERS.get()[level as usize & 7];
        let events = handler.expect("an interrupt has no handler")();
        if events != Events::NONE {
            kernel::signal_masked(events);
        }
    }
}
