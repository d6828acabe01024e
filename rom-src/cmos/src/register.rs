//! Reads and writes device registers, at the addresses in `simnet83_abi::registers`.

use simnet83_abi::registers::shared;

/// Keeps these safe functions away from private memory. It costs nothing for a constant address.
#[inline(always)]
fn device<T>(address: u32) -> *mut T {
    assert!(cfg!(target_arch = "m68k") && address >= shared::MEMORY);
    address as usize as *mut T
}

macro_rules! accessors {
    ($($read:ident $write:ident $type:ty;)*) => {$(
        #[doc = concat!("Reads a `", stringify!($type), "` register.")]
        #[inline(always)]
        pub fn $read(address: u32) -> $type {
            // SAFETY: the address is a device's; a wrong one is a bus error, which is reported.
            unsafe { device::<$type>(address).read_volatile() }
        }

        #[doc = concat!("Writes a `", stringify!($type), "` register.")]
        #[inline(always)]
        pub fn $write(address: u32, value: $type) {
            // SAFETY: the address is a device's; a wrong one is a bus error, which is reported.
            unsafe { device::<$type>(address).write_volatile(value) }
        }
    )*};
}

accessors! {
    read_byte write_byte u8;
    read_word write_word u16;
    read_long write_long u32;
}
