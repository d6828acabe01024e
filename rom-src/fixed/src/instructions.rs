//! Operations that the build's `prelude.h` spells out for the 68000, and the same for the host.
//!
//! Left in Rust, LLVM would merge them with the arithmetic around them, into 32-bit products and
//! long shifts. The kernels hold the two versions equal.

#[cfg(target_arch = "m68k")]
pub(crate) use guest::*;
#[cfg(not(target_arch = "m68k"))]
pub(crate) use host::*;

#[cfg(target_arch = "m68k")]
mod guest {
    // SAFETY: the prelude defines them all, and they touch no memory that can change.
    unsafe extern "C" {
        #[unsafe(ffi_const)]
        pub(crate) safe fn simnet83_muls(a: i16, b: i16) -> i32;
        #[unsafe(ffi_const)]
        pub(crate) safe fn simnet83_mulu(a: u16, b: u16) -> u32;
        #[unsafe(ffi_const)]
        pub(crate) safe fn simnet83_round(product: i32) -> i16;
        #[unsafe(ffi_const)]
        pub(crate) safe fn simnet83_pack(high: i16, low: i16) -> u32;
        #[unsafe(ffi_const)]
        pub(crate) safe fn simnet83_shift_rounded(value: i32, places: u16) -> i16;
        #[unsafe(ffi_const)]
        pub(crate) safe fn simnet83_sqrt(square: u32) -> u16;
    }
}

#[cfg(not(target_arch = "m68k"))]
mod host {
    pub(crate) fn simnet83_muls(a: i16, b: i16) -> i32 {
        i32::from(a) * i32::from(b)
    }

    pub(crate) fn simnet83_mulu(a: u16, b: u16) -> u32 {
        u32::from(a) * u32::from(b)
    }

    pub(crate) fn simnet83_round(product: i32) -> i16 {
        (product.wrapping_add(0x4000) >> 15) as i16
    }

    pub(crate) fn simnet83_pack(high: i16, low: i16) -> u32 {
        u32::from(high as u16) << 16 | u32::from(low as u16)
    }

    pub(crate) fn simnet83_shift_rounded(value: i32, places: u16) -> i16 {
        (((i64::from(value) << 1 >> (places % 64)) + 1) >> 1) as i16
    }

    pub(crate) fn simnet83_sqrt(square: u32) -> u16 {
        square.isqrt() as u16
    }
}
