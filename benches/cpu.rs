//! The bare core beside `r68k`, on the same programs and the same flat memory.
//!
//! An element is one emulated clock, so Melem/s reads as emulated MHz. Both cores are credited
//! with this core's count, and so the ratio is one of time for the same work.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use r68k::cpu::ConfiguredCore;
use r68k::interrupts::AutoInterruptController;
use r68k::ram::{AddressBus, AddressSpace};
use simnet83_cpu::bare::EmptyBus;
use simnet83_cpu::{Clocks, Cpu};

const RAM_BYTES: usize = 1 << 20;
const ENTRY: usize = 0x1000;
const DATA: std::ops::Range<usize> = 0x1_0000..0x4_0000;
/// Far more than any of the programs needs.
const CLOCK_LIMIT: u32 = 100_000_000;

/// Picks features by distance against size, with branches that depend on the data.
#[rustfmt::skip]
const SCAN: &[u16] = &[
    0x41F9, 0x0001, 0x0000, //         lea $10000,a0
    0x43F9, 0x0008, 0x0000, //         lea $80000,a1
    0x3E3C, 0x4E1F,         //         move.w #19999,d7
    0x3218,                 // next:   move.w (a0)+,d1
    0x9245,                 //         sub.w d5,d1
    0x6A02,                 //         bpl.s north
    0x4441,                 //         neg.w d1
    0x3418,                 // north:  move.w (a0)+,d2
    0x9446,                 //         sub.w d6,d2
    0x6A02,                 //         bpl.s size
    0x4442,                 //         neg.w d2
    0x3618,                 // size:   move.w (a0)+,d3
    0xE24B,                 //         lsr.w #1,d3
    0xB243,                 //         cmp.w d3,d1
    0x620A,                 //         bhi.s skip
    0xB443,                 //         cmp.w d3,d2
    0x6206,                 //         bhi.s skip
    0xC5C1,                 //         muls.w d1,d2
    0xD082,                 //         add.l d2,d0
    0x22C8,                 //         move.l a0,(a1)+
    0x51CF, 0xFFDC,         // skip:   dbra d7,next
    0x4E72, 0x2700,         //         stop #$2700
];

/// A bitwise CRC-32: short instructions on registers.
#[rustfmt::skip]
const CHECKSUM: &[u16] = &[
    0x41F9, 0x0001, 0x0000, //         lea $10000,a0
    0x263C, 0xEDB8, 0x8320, //         move.l #$EDB88320,d3
    0x3E3C, 0x176F,         //         move.w #5999,d7
    0x1218,                 // byte:   move.b (a0)+,d1
    0xB300,                 //         eor.b d1,d0
    0x7407,                 //         moveq #7,d2
    0xE288,                 // bit:    lsr.l #1,d0
    0x6402,                 //         bcc.s clear
    0xB780,                 //         eor.l d3,d0
    0x51CA, 0xFFF8,         // clear:  dbra d2,bit
    0x51CF, 0xFFEE,         //         dbra d7,byte
    0x4E72, 0x2700,         //         stop #$2700
];

/// Recursive Fibonacci: calls, frames and saved registers.
#[rustfmt::skip]
const CALLS: &[u16] = &[
    0x4878, 0x0014,         //         pea 20.w
    0x6104,                 //         bsr.s fib
    0x4E72, 0x2700,         //         stop #$2700
    0x4E56, 0x0000,         // fib:    link a6,#0
    0x48E7, 0x3000,         //         movem.l d2-d3,-(sp)
    0x202E, 0x0008,         //         move.l 8(a6),d0
    0x0C80, 0x0000, 0x0002, //         cmpi.l #2,d0
    0x6D10,                 //         blt.s done
    0x5380,                 //         subq.l #1,d0
    0x2F00,                 //         move.l d0,-(sp)
    0x61E6,                 //         bsr.s fib
    0x2400,                 //         move.l d0,d2
    0x5397,                 //         subq.l #1,(sp)
    0x61E0,                 //         bsr.s fib
    0x588F,                 //         addq.l #4,sp
    0xD082,                 //         add.l d2,d0
    0x4CDF, 0x000C,         // done:   movem.l (sp)+,d2-d3
    0x4E5E,                 //         unlk a6
    0x4E75,                 //         rts
];

fn memory_with(program: &[u16]) -> Vec<u8> {
    let mut ram = vec![0; RAM_BYTES];
    ram[..4].copy_from_slice(&(RAM_BYTES as u32).to_be_bytes());
    ram[4..8].copy_from_slice(&(ENTRY as u32).to_be_bytes());
    for (slot, word) in ram[ENTRY..].chunks_mut(2).zip(program) {
        slot.copy_from_slice(&word.to_be_bytes());
    }
    let mut noise = 1_u32;
    ram[DATA].fill_with(|| {
        noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (noise >> 24) as u8
    });
    ram
}

/// Runs from reset to STOP, giving D0 and the time.
fn run_ours(ram: &mut [u8]) -> (u32, Clocks) {
    let mut cpu = Cpu::new();
    cpu.reset(ram, &mut EmptyBus);
    cpu.run(ram, &mut EmptyBus, Clocks(CLOCK_LIMIT.into()));
    assert!(cpu.is_idle() && cpu.last_exception().is_none());
    (cpu.registers().d[0], cpu.clock())
}

struct FlatMemory(Vec<u8>);

impl FlatMemory {
    fn get<const N: usize>(&self, address: u32) -> [u8; N] {
        let start = address as usize & 0xFF_FFFF;
        self.0[start..start + N].try_into().unwrap()
    }

    fn set<const N: usize>(&mut self, address: u32, bytes: [u8; N]) {
        let start = address as usize & 0xFF_FFFF;
        self.0[start..start + N].copy_from_slice(&bytes);
    }
}

impl AddressBus for FlatMemory {
    fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    fn read_byte(&self, _: AddressSpace, address: u32) -> u32 {
        u8::from_be_bytes(self.get(address)).into()
    }

    fn read_word(&self, _: AddressSpace, address: u32) -> u32 {
        u16::from_be_bytes(self.get(address)).into()
    }

    fn read_long(&self, _: AddressSpace, address: u32) -> u32 {
        u32::from_be_bytes(self.get(address))
    }

    fn write_byte(&mut self, _: AddressSpace, address: u32, value: u32) {
        self.set(address, [value as u8]);
    }

    fn write_word(&mut self, _: AddressSpace, address: u32, value: u32) {
        self.set(address, (value as u16).to_be_bytes());
    }

    fn write_long(&mut self, _: AddressSpace, address: u32, value: u32) {
        self.set(address, value.to_be_bytes());
    }
}

type Peer = ConfiguredCore<AutoInterruptController, FlatMemory>;

/// Runs from reset to STOP, giving D0.
fn run_peer(peer: &mut Peer) -> u32 {
    peer.dar = [0; 16];
    peer.reset();
    peer.execute(CLOCK_LIMIT as i32);
    peer.dar[0]
}

fn cores(criterion: &mut Criterion) {
    for (name, program) in [("scan", SCAN), ("checksum", CHECKSUM), ("calls", CALLS)] {
        let mut ram = memory_with(program);
        let mut peer = Peer::new_with(0, AutoInterruptController::new(), FlatMemory(ram.clone()));
        let (result, clocks) = run_ours(&mut ram);
        assert_eq!(run_peer(&mut peer), result, "the cores disagree on {name}");

        let mut group = criterion.benchmark_group(format!("cpu/{name}"));
        group.throughput(Throughput::Elements(clocks.0));
        group.bench_function("simnet83", |bencher| bencher.iter(|| run_ours(&mut ram)));
        group.bench_function("r68k", |bencher| bencher.iter(|| run_peer(&mut peer)));
        group.finish();
    }
}

criterion_group!(benches, cores);
criterion_main!(benches);
