//! The panic handler of a program built by `cargo roms compile`.

#![no_std]

unsafe extern "C" {
    safe fn __panicked() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    __panicked()
}
