//! Every integer operation at odd widths, on the 68000, against the host's 128-bit arithmetic.

use super::{run, tools};
use crate::ir::mask;
use crate::targets;

const WIDTHS: [u32; 9] = [1, 5, 12, 24, 33, 48, 65, 100, 128];
const CASES: usize = 24;
/// Each case has 50 bytes from here: its result at 0, and its operands at 33 and 16.
const CELLS: usize = 0x40_0000;

#[derive(Clone, Copy)]
struct Operands {
    bits: u32,
    a: u128,
    b: u128,
}

impl Operands {
    fn signed(self) -> (i128, i128) {
        let extend = |x: u128| (x << (128 - self.bits)) as i128 >> (128 - self.bits);
        (extend(self.a), extend(self.b))
    }

    fn count(self) -> u32 {
        (self.b % u128::from(self.bits)) as u32
    }

    fn clamp(self, exact: i128) -> i128 {
        exact.clamp(-1 << (self.bits - 1), (1 << (self.bits - 1)) - 1)
    }

    fn can_divide_signed(self) -> bool {
        self.b != 0 && (self.a != 1 << (self.bits - 1) || self.b != mask(self.bits))
    }
}

/// IR that makes `%r` from `%a` and `%b`, all of type `T`; and the result, where it is defined.
type Rule = (&'static str, fn(Operands) -> Option<u128>);

const INSTRUCTIONS: &[Rule] = &[
    ("%r = add T %a, %b", |o| Some(o.a.wrapping_add(o.b))),
    ("%r = sub T %a, %b", |o| Some(o.a.wrapping_sub(o.b))),
    ("%r = mul T %a, %b", |o| Some(o.a.wrapping_mul(o.b))),
    ("%r = udiv T %a, %b", |o| o.a.checked_div(o.b)),
    ("%r = urem T %a, %b", |o| o.a.checked_rem(o.b)),
    ("%r = sdiv T %a, %b", |o| {
        o.can_divide_signed().then(|| (o.signed().0 / o.signed().1) as u128)
    }),
    ("%r = srem T %a, %b", |o| {
        o.can_divide_signed().then(|| (o.signed().0 % o.signed().1) as u128)
    }),
    ("%x = xor T %a, -1; %y = and T %x, %b; %r = or T %y, 1", |o| Some(!o.a & o.b | 1)),
    ("%r = shl T %a, %b", |o| (o.b < o.bits.into()).then(|| o.a << o.b)),
    ("%r = lshr T %a, %b", |o| (o.b < o.bits.into()).then(|| o.a >> o.b)),
    ("%r = ashr T %a, %b", |o| (o.b < o.bits.into()).then(|| (o.signed().0 >> o.b) as u128)),
    ("%c = icmp slt T %a, %b; %r = select i1 %c, T 1, T 0", |o| {
        Some((o.signed().0 < o.signed().1).into())
    }),
    ("%c = icmp uge T %a, %b; %r = select i1 %c, T 1, T 0", |o| Some((o.a >= o.b).into())),
    ("%x = sext T %a to i128; %y = lshr i128 %x, 64; %r = trunc i128 %y to T", |o| {
        Some(o.signed().0 as u128 >> 64)
    }),
    ("%r = call T @llvm.smax.T(T %a, T %b)", |o| Some(o.signed().0.max(o.signed().1) as u128)),
    ("%r = call T @llvm.umin.T(T %a, T %b)", |o| Some(o.a.min(o.b))),
];

/// For widths of up to 64 bits.
const INTRINSICS: &[Rule] = &[
    ("%r = call T @llvm.abs.T(T %a, i1 false)", |o| Some(o.signed().0.unsigned_abs())),
    ("%r = call T @llvm.ctpop.T(T %a)", |o| Some(o.a.count_ones().into())),
    ("%r = call T @llvm.ctlz.T(T %a, i1 false)", |o| {
        Some((o.a.leading_zeros() + o.bits - 128).into())
    }),
    ("%r = call T @llvm.cttz.T(T %a, i1 false)", |o| Some(o.a.trailing_zeros().min(o.bits).into())),
    ("%r = call T @llvm.bitreverse.T(T %a)", |o| Some(o.a.reverse_bits() >> (128 - o.bits))),
    ("%r = call T @llvm.bswap.T(T %a)", |o| {
        (o.bits % 16 == 0).then(|| o.a.swap_bytes() >> (128 - o.bits))
    }),
    ("%r = call T @llvm.fshl.T(T %a, T %b, T %b)", |o| {
        Some((o.a << o.bits | o.b) << o.count() >> o.bits)
    }),
    ("%r = call T @llvm.fshr.T(T %a, T %a, T %b)", |o| Some((o.a << o.bits | o.a) >> o.count())),
    ("%r = call T @llvm.sadd.sat.T(T %a, T %b)", |o| {
        Some(o.clamp(o.signed().0 + o.signed().1) as u128)
    }),
    ("%r = call T @llvm.ssub.sat.T(T %a, T %b)", |o| {
        Some(o.clamp(o.signed().0 - o.signed().1) as u128)
    }),
    ("%r = call T @llvm.uadd.sat.T(T %a, T %b)", |o| Some((o.a + o.b).min(mask(o.bits)))),
    ("%r = call T @llvm.usub.sat.T(T %a, T %b)", |o| Some(o.a.saturating_sub(o.b))),
    ("%r = call T @llvm.scmp.T.T(T %a, T %b)", |o| Some(o.signed().0.cmp(&o.signed().1) as u128)),
    (
        "%p = call { T, i1 } @llvm.smul.with.overflow.T(T %a, T %b); \
         %c = extractvalue { T, i1 } %p, 1; %x = extractvalue { T, i1 } %p, 0; \
         %r = select i1 %c, T -1, T %x",
        |o| {
            let exact = o.signed().0 * o.signed().1;
            Some(if o.clamp(exact) == exact { exact as u128 } else { u128::MAX })
        },
    ),
];

fn operands(bits: u32) -> impl Iterator<Item = Operands> {
    let mut state = u128::from(bits);
    let mut draw = move || {
        state = state.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645).wrapping_add(1);
        let (choice, place) = (state >> 125, (state >> 100) as u32 % bits);
        let any = state.rotate_left(61) ^ state >> 64;
        let edges =
            [0, u128::MAX, 1 << (bits - 1), place.into(), any >> (127 - place), any, any, !any];
        edges[choice as usize] & mask(bits)
    };
    std::iter::repeat_with(move || Operands { bits, a: draw(), b: draw() }).take(100 * CASES)
}

/// One operand lies at an odd address and one at an even, so both ways of loading are tried.
fn function(number: usize, rule: &str, bits: u32) -> String {
    let body = rule.replace("; ", "\n  ");
    let text = format!(
        "define internal void @f{number}(ptr %cell) {{
  %odd = getelementptr i8, ptr %cell, i32 33
  %a = load T, ptr %odd, align 1
  %even = getelementptr i8, ptr %cell, i32 16
  %b = load T, ptr %even, align 2
  {body}
  store T %r, ptr %cell, align {}
  ret void
}}
",
        1 + number % 2
    );
    text.replace('T', &format!("i{bits}"))
}

fn driver(functions: usize) -> String {
    let table: Vec<_> = (0..functions).map(|number| format!("ptr @f{number}")).collect();
    format!(
        "@table = internal constant [{functions} x ptr] [{}], align 2
define i32 @main() {{
start:
  br label %next
next:
  %case = phi i32 [ 0, %start ], [ %following, %next ]
  %number = udiv i32 %case, {CASES}
  %entry = getelementptr ptr, ptr @table, i32 %number
  %function = load ptr, ptr %entry, align 2
  %cell = getelementptr [50 x i8], ptr inttoptr (i32 {CELLS} to ptr), i32 %case
  call void %function(ptr %cell)
  %following = add i32 %case, 1
  %more = icmp ult i32 %following, {}
  br i1 %more, label %next, label %done
done:
  ret i32 0
}}
",
        table.join(", "),
        functions * CASES
    )
}

#[test]
fn odd_widths_compute_as_the_host_does() {
    let Some(tools) = tools() else { return };
    let (mut ir, mut cases) = (String::new(), Vec::new());
    for bits in WIDTHS {
        for &(rule, result) in INSTRUCTIONS.iter().chain(INTRINSICS.iter().filter(|_| bits <= 64)) {
            let defined = operands(bits).filter_map(|o| Some((rule, o, result(o)? & mask(bits))));
            let defined: Vec<_> = defined.take(CASES).collect();
            if defined.len() == CASES {
                ir += &function(cases.len() / CASES, rule, bits);
                cases.extend(defined);
            }
        }
    }
    assert!(cases.len() > 200 * CASES);
    ir += &driver(cases.len() / CASES);
    let stored =
        |bits: u32, number: u128| number.to_be_bytes()[16 - bits.div_ceil(8) as usize..].to_vec();
    let (_, ram) = run(&targets::bare(&tools, "test-widths", &ir).unwrap(), |ram| {
        for (cell, (_, o, _)) in ram[CELLS..].chunks_mut(50).zip(&cases) {
            for (offset, bytes) in [(33, stored(o.bits, o.a)), (16, stored(o.bits, o.b))] {
                cell[offset..][..bytes.len()].copy_from_slice(&bytes);
            }
        }
    });
    for (cell, (rule, Operands { bits, a, b }, result)) in ram[CELLS..].chunks(50).zip(cases) {
        let mut expected = stored(bits, result);
        expected.resize(16, 0);
        assert_eq!(cell[..16], expected, "i{bits}: {rule}, with {a:#x} and {b:#x}");
    }
}
