//! The few instructions that Rust cannot express; see `asm/cpu.s`.
//!
//! Each is an opaque call, so the compiler moves no memory access across one.

macro_rules! assembly {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {
        #[cfg(target_arch = "m68k")]
        unsafe extern "C" {
            $(fn $name($($argument: $type),*) $(-> $result)?;)*
        }
        $(
            #[cfg(not(target_arch = "m68k"))]
            unsafe fn $name($(_: $type),*) $(-> $result)? {
                panic!("the kernel and its drivers run only on the 68000")
            }
        )*
    };
}

assembly! {
    fn cmos_mask_interrupts() -> u32;
    fn cmos_set_status(status: u32);
    fn cmos_stop();
    fn cmos_halt();
    fn cmos_switch(save: *mut usize, resume: usize);
    fn cmos_barrier();
    fn cmos_image_sum() -> u32;
    fn cmos_free_memory_start() -> usize;
    fn cmos_image_end() -> usize;
    fn cmos_memory_end() -> usize;
}

/// Supervisor state, with every interrupt level open.
const STATUS_OPEN: u32 = 0x2000;

/// The status register as it was before interrupts were masked.
pub(crate) struct SavedStatus(u32);

pub(crate) fn mask_interrupts() -> SavedStatus {
    // SAFETY: it changes only the interrupt mask.
    SavedStatus(unsafe { cmos_mask_interrupts() })
}

pub(crate) fn restore(status: SavedStatus) {
    // SAFETY: the value came from the status register.
    unsafe { cmos_set_status(status.0) }
}

pub(crate) fn enable_interrupts() {
    restore(SavedStatus(STATUS_OPEN));
}

/// Opens interrupts and stops until one has been handled.
pub(crate) fn stop() {
    // SAFETY: only the idle task calls it, holding nothing.
    unsafe { cmos_stop() }
}

/// Stops for good.
#[cfg_attr(not(target_arch = "m68k"), expect(dead_code))]
pub(crate) fn halt() -> ! {
    loop {
        // SAFETY: nothing runs afterwards.
        unsafe { cmos_halt() }
    }
}

/// Saves this task's registers and stack pointer, and resumes another's.
///
/// # Safety
/// Interrupts must be masked, and `resume` must point at saved registers and a return address.
pub(crate) unsafe fn switch(save: *mut usize, resume: usize) {
    // SAFETY: the caller's promise.
    unsafe { cmos_switch(save, resume) }
}

/// Keeps ordinary accesses to a buffer on their side of a handover.
pub(crate) fn barrier() {
    // SAFETY: it only returns.
    unsafe { cmos_barrier() }
}

/// The sum of the image's long words at power-on. The build makes it zero.
pub(crate) fn image_sum() -> u32 {
    // SAFETY: it only reads what start-up stored.
    unsafe { cmos_image_sum() }
}

/// From the end of the program's variables to the end of RAM.
pub(crate) fn memory_after_program() -> core::ops::Range<usize> {
    // SAFETY: both only return the linker's symbols.
    unsafe { cmos_free_memory_start()..cmos_memory_end() }
}

pub(crate) fn image_end() -> usize {
    // SAFETY: it only returns the linker's symbol.
    unsafe { cmos_image_end() }
}
