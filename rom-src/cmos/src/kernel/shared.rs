//! Data that several tasks use.

use core::cell::RefCell;

/// Data that tasks take turns with. While one task has it, no other task runs; interrupts do.
pub struct Shared<T>(RefCell<T>);

// SAFETY: there is one processor, and `with` stops task switches. A handler that used the data
// while a task had it would find the `RefCell` borrowed.
unsafe impl<T: Send> Sync for Shared<T> {}

impl<T> Shared<T> {
    /// Wraps a value, for a `static`.
    pub const fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    /// Lends the data to `work`, which must not wait.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        super::hold();
        let result = work(&mut self.0.borrow_mut());
        super::release();
        result
    }
}
