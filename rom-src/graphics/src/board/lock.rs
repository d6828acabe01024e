//! Data that tasks take turns with, and may sleep while they hold.

use core::cell::UnsafeCell;

use simnet83_cmos::interrupts::Masked;
use simnet83_cmos::kernel;

use super::UNLOCKED;

struct State {
    held: bool,
    wanted: bool,
}

pub(super) struct Lock<T> {
    state: Masked<State>,
    value: UnsafeCell<T>,
}

// SAFETY: only the task that set `held` reaches the value.
unsafe impl<T: Send> Sync for Lock<T> {}

impl<T> Lock<T> {
    pub(super) const fn new(value: T) -> Self {
        let state = Masked::new(State { held: false, wanted: false });
        Self { state, value: UnsafeCell::new(value) }
    }

    /// Sleeps until no other task has the data, and lends it to `work`.
    #[inline]
    pub(super) fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        acquire(&self.state);
        // SAFETY: this task holds the lock.
        let result = work(unsafe { &mut *self.value.get() });
        release(&self.state);
        result
    }
}

#[inline(never)]
fn acquire(state: &Masked<State>) {
    let is_taken = |state: &mut State| {
        state.wanted |= state.held;
        core::mem::replace(&mut state.held, true)
    };
    while state.with(is_taken) {
        kernel::wait(UNLOCKED);
    }
}

#[inline(never)]
fn release(state: &Masked<State>) {
    let wanted = state.with(|state| {
        state.held = false;
        core::mem::take(&mut state.wanted)
    });
    if wanted {
        kernel::signal(UNLOCKED);
    }
}
