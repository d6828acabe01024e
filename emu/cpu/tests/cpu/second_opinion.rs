//! Every opcode, from random states, against the `m68000` crate: an independent reading of the manual.

use std::num::Wrapping;

use m68000::cpu_details::Mc68000;
use m68000::isa::Isa;
use m68000::{M68000, MemoryAccess};
use proptest::prelude::*;
use simnet83_cpu::{Registers, Vector};

use crate::random::{Noise, registers, seeded};

const TRACE: u16 = 0x8000;
const N: u16 = 8;
const Z: u16 = 4;
const V: u16 = 2;
const C: u16 = 1;

impl MemoryAccess for Noise {
    fn get_byte(&mut self, address: u32) -> Option<u8> {
        Some(self.byte(address))
    }

    fn get_word(&mut self, address: u32) -> Option<u16> {
        Some(self.word(address))
    }

    fn set_byte(&mut self, address: u32, value: u8) -> Option<()> {
        self.store(address, &[value]);
        Some(())
    }

    fn set_word(&mut self, address: u32, value: u16) -> Option<()> {
        self.store(address, &value.to_be_bytes());
        Some(())
    }

    fn reset_instruction(&mut self) {}
}

/// The registers after one instruction, or the exception that it raises.
type Opinion = Result<Registers, Vector>;

fn ours(before: &Registers, memory: &mut Noise) -> Opinion {
    let mut cpu = memory.processor(before);
    cpu.step(&mut [], memory);
    cpu.last_exception().map_or(Ok(cpu.registers()), |exception| Err(exception.vector))
}

fn theirs(before: &Registers, memory: &mut Noise) -> Opinion {
    let mut cpu = M68000::<Mc68000>::new_no_reset();
    cpu.regs = m68000::Registers {
        d: before.d.map(Wrapping),
        a: before.a.map(Wrapping),
        usp: Wrapping(before.usp),
        ssp: Wrapping(before.ssp),
        sr: before.sr.into(),
        pc: Wrapping(before.pc),
    };
    if let (_, Some(vector)) = cpu.interpreter_exception(memory) {
        return Err(Vector(vector));
    }
    let m68000::Registers { d, a, usp, ssp, sr, pc } = cpu.regs;
    let (d, a) = (d.map(|value| value.0), a.map(|value| value.0));
    Ok(Registers { d, a, usp: usp.0, ssp: ssp.0, sr: sr.into(), pc: pc.0 })
}

/// Where the crate departs from the manual, and so has no say. The recorded cases cover the legal ones.
fn is_known_fault(opcode: u16, ours: &Opinion) -> bool {
    let (mode, register) = (opcode >> 3 & 7, opcode & 7);
    match Isa::from(opcode) {
        // It finds the target after the push, which matters if SP is the base or may be the index.
        Isa::Jsr => register == 7 || mode == 6 || (mode, register) == (7, 3),
        // It allows stores to (An)+ and loads from -(An).
        Isa::Movem => mode == if opcode & 0x400 == 0 { 3 } else { 4 },
        // It differs on digits above 9; the others are checked against arithmetic below.
        Isa::Sbcd => true,
        // It takes a quotient of -32,768 for an overflow.
        Isa::Divs => {
            ours.is_ok_and(|after| after.d[usize::from(opcode >> 9 & 7)] as i16 == i16::MIN)
        }
        _ => false,
    }
}

/// Status bits that the manual leaves undefined, or that the crate gets wrong.
fn doubtful_status_bits(opcode: u16, after: &Registers) -> u16 {
    match Isa::from(opcode) {
        Isa::Chk => N | Z | V | C,
        Isa::Divs | Isa::Divu if after.sr & V != 0 => N | Z,
        Isa::Ext if opcode & 0x40 == 0 => N | Z,
        Isa::Eoriccr | Isa::Oriccr => 0xFF00,
        _ => 0,
    }
}

/// Says whether there was anything to compare.
fn compare(opcode: u16, before: &Registers, seed: u32) -> bool {
    let mut our_memory = Noise::new(seed ^ u32::from(opcode));
    our_memory.store(before.pc, &opcode.to_be_bytes());
    let mut their_memory = our_memory.clone();
    let ours = ours(before, &mut our_memory);
    // The crate has no prefetch, so it meets an odd target an instruction later.
    if ours == Err(Vector::ADDRESS_ERROR) || is_known_fault(opcode, &ours) {
        return false;
    }
    let theirs = theirs(before, &mut their_memory);

    let doubtful = ours.map_or(0, |after| doubtful_status_bits(opcode, &after));
    let trusted = |after: Registers| Registers { sr: after.sr & !doubtful, ..after };
    assert_eq!(ours.map(trusted), theirs.map(trusted), "opcode {opcode:04X}");
    if ours.is_ok() {
        for &at in our_memory.written.keys().chain(their_memory.written.keys()) {
            assert_eq!(our_memory.byte(at), their_memory.byte(at), "opcode {opcode:04X}");
        }
    }
    true
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn every_opcode_does_what_another_emulator_says(seed: u32, registers in registers()) {
        let before = Registers { sr: registers.sr & !TRACE, ..registers };
        let compared = (0..=u16::MAX).filter(|&opcode| compare(opcode, &before, seed)).count();
        // About a quarter meet an odd displacement, index or address.
        prop_assert!(compared > 45_000, "only {compared} opcodes were compared");
    }
}

#[test]
fn decimal_instructions_agree_with_arithmetic() {
    let packed = |number: i32| (number / 10 * 16 + number % 10) as u32;
    // ABCD D1,D0 and SBCD D1,D0
    for (opcode, sign) in [(0xC101_u16, 1), (0x8101, -1)] {
        for (left, right, extend) in (0..20_000).map(|n| (n % 100, n / 100 % 100, n / 10_000)) {
            let mut before = Registers { sr: (extend as u16) << 4, ..Registers::default() };
            (before.d[0], before.d[1]) = (packed(left), packed(right));
            let after = ours_alone(opcode, &before);

            let sum = left + sign * (right + extend);
            assert_eq!(after.d[0], packed(sum.rem_euclid(100)));
            assert_eq!(after.sr & C != 0, !(0..100).contains(&sum));
        }
    }
}

#[test]
fn signed_division_overflows_exactly_when_the_quotient_does_not_fit() {
    for (dividend, divisor) in
        [(0x8000, -1), (-0x8000, 1), (-0x8000, -1), (0x8000, 1), (i32::MIN, -1)]
    {
        let mut before = Registers::default();
        (before.d[0], before.d[1]) = (dividend as u32, divisor as u32);
        // DIVS D1,D0
        let after = ours_alone(0x81C1, &before);
        let expected = match i16::try_from(i64::from(dividend) / i64::from(divisor)) {
            Ok(quotient) => (u32::from(quotient as u16), 0),
            Err(_) => (before.d[0], V),
        };
        assert_eq!((after.d[0], after.sr & V), expected);
    }
}

fn ours_alone(opcode: u16, before: &Registers) -> Registers {
    let mut memory = Noise::new(0);
    memory.store(before.pc, &opcode.to_be_bytes());
    ours(before, &mut memory).unwrap()
}
