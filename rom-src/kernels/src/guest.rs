//! The 68000 program: runs the kernel that `REQUEST` asks for.

use crate::KERNELS;

/// A kernel's index and a seed, which the tests write into the image.
#[unsafe(no_mangle)]
static mut REQUEST: [u32; 2] = [0, 1];

#[unsafe(no_mangle)]
extern "C" fn main() -> u32 {
    // SAFETY: nothing else runs, and nothing writes it once the program has started.
    let [kernel, seed] = unsafe { (&raw const REQUEST).read_volatile() };
    KERNELS[kernel as usize].run(seed)
}

unsafe extern "C" {
    safe fn __panicked() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    __panicked()
}
