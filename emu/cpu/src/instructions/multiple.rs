//! Moves of several registers, or of one register's bytes.

use crate::addressing::{DISPLACED, Mode, POSTINCREMENT, PREDECREMENT, space_of};
use crate::cpu::A0;
use crate::execution::{Abort, Core, Step};
use crate::memory::Space;
use crate::opcode::Opcode;
use crate::size::{Byte, Size, Word};

/// The numbers of a register mask's set bits, lowest first.
#[inline(always)]
fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize & 15);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// MOVEM to memory.
pub(crate) fn store_registers<S: Size, const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let mask = core.extension()?;
    let mut address = core.address::<M>(op.lower_register())?;
    for bit in set_bits(mask) {
        if M == PREDECREMENT {
            address = address.wrapping_sub(S::BYTES);
            core.write_descending::<S>(address, core.cpu.r[15 - bit])
                .map_err(Abort::with_pc_offset(2))?;
        } else {
            core.write::<S>(address, core.cpu.r[bit]).map_err(Abort::with_pc_offset(2))?;
            address = address.wrapping_add(S::BYTES);
        }
    }
    if M == PREDECREMENT {
        core.cpu.r[A0 + op.lower_register()] = address;
    }
    core.prefetch()
}

/// MOVEM from memory. It reads one word more than it needs.
pub(crate) fn load_registers<S: Size, const M: Mode>(core: &mut Core, op: Opcode) -> Step {
    let mask = core.extension()?;
    let mut address = core.address::<M>(op.lower_register())?;
    for register in set_bits(mask) {
        let value = core.read::<S>(address, space_of(M)).map_err(Abort::with_pc_offset(2))?;
        core.cpu.r[register] = S::sign_extend(value);
        address = address.wrapping_add(S::BYTES);
    }
    core.read::<Word>(address, space_of(M)).map_err(Abort::with_pc_offset(2))?;
    if M == POSTINCREMENT {
        core.cpu.r[A0 + op.lower_register()] = address;
    }
    core.prefetch()
}

/// MOVEP to memory: every other byte, most significant first.
pub(crate) fn store_peripheral<S: Size>(core: &mut Core, op: Opcode) -> Step {
    let address = core.address::<DISPLACED>(op.lower_register())?;
    let value = core.cpu.r[op.upper_register()];
    for byte in 0..S::BYTES {
        core.write::<Byte>(address.wrapping_add(2 * byte), value >> (S::BITS - 8 - 8 * byte))?;
    }
    core.prefetch()
}

/// MOVEP from memory.
pub(crate) fn load_peripheral<S: Size>(core: &mut Core, op: Opcode) -> Step {
    let address = core.address::<DISPLACED>(op.lower_register())?;
    let mut value = 0;
    for byte in 0..S::BYTES {
        value = value << 8 | core.read::<Byte>(address.wrapping_add(2 * byte), Space::Data)?;
    }
    core.set_data::<S>(op.upper_register(), value);
    core.prefetch()
}
