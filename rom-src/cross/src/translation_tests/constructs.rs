//! Aggregates, constant expressions and other constructs, each with a result worked out by hand.

use super::{run, tools};
use crate::gcc::{self, Link};
use crate::targets;

const PROGRAM: &str = r#"
%Pair = type { i8, %"In ner" }
%"In ner" = type { i24, [2 x i16] }

@pairs = internal constant [2 x %Pair] [%Pair zeroinitializer, %Pair { i8 1, %"In ner" { i24 -2, [2 x i16] [i16 30, i16 400] } }], align 2
@odd = internal constant <{ i8, ptr }> <{ i8 9, ptr getelementptr inbounds (i8, ptr @pairs, i32 10) }>, align 2
@number = internal constant i32 add (i32 ptrtoint (ptr @pairs to i32), i32 3), align 2

define internal { i1, %Pair } @wrap(%Pair %0, i1 %1) {
  %3 = insertvalue { i1, %Pair } { i1 true, %Pair poison }, %Pair %0, 1
  br i1 %1, label %4, label %6

4:
  %5 = insertvalue { i1, %Pair } %3, i16 5000, 1, 1, 1, 0
  br label %6

6:
  %7 = phi { i1, %Pair } [ %3, %2 ], [ %5, %4 ]
  ret { i1, %Pair } %7
}

define i32 @main() {
start:
  %slot = alloca [13 x i8], align 2
  %source = load ptr, ptr getelementptr inbounds (i8, ptr @odd, i32 1), align 1
  %pair = load %Pair, ptr %source, align 2
  %frozen = freeze %Pair %pair
  %same = call { i1, %Pair } @wrap(%Pair %frozen, i1 false)
  %again = extractvalue { i1, %Pair } %same, 1
  %changed = call { i1, %Pair } @wrap(%Pair %again, i1 true)
  %unaligned = getelementptr i8, ptr %slot, i32 1
  store volatile { i1, %Pair } %changed, ptr %unaligned, align 1
  %index = load volatile i8, ptr %source, align 1
  %last = getelementptr { i1, %Pair }, ptr %unaligned, i32 0, i32 1, i32 1, i32 1, i8 %index
  %a = load volatile i16, ptr %last, align 1
  %b = extractvalue { i1, %Pair } %changed, 1, 1, 1, 0
  %c = extractvalue %Pair %again, 1, 1, 0
  %d = extractvalue %Pair %again, 1, 0
  %ab = add i16 %a, %b
  %abc = add i16 %ab, %c
  %words = zext i16 %abc to i32
  %minus_two = sext i24 %d to i32
  %address = load volatile i32, ptr @number, align 2
  %three = sub i32 %address, ptrtoint (ptr @pairs to i32)
  %one = add i32 %minus_two, %three
  %sum = add i32 %words, %one
  switch i24 %d, label %wrong [
    i24 2, label %wrong
    i24 -2, label %right
  ]

right:
  ret i32 %sum

wrong:
  ret i32 0
}
"#;

#[test]
fn aggregates_and_constant_expressions_keep_their_values() {
    let Some(tools) = tools() else { return };
    let elf = targets::bare(&tools, "test-constructs", PROGRAM).unwrap();
    assert_eq!(run(&elf, |_| ()).0, 400 + 5000 + 30 - 2 + 3);
}

#[test]
fn a_word_that_gcc_puts_at_an_odd_address_is_caught_and_mended() {
    let Some(tools) = tools() else { return };
    let c = "static u32 middle(u32 *p) asm(\"tank__middle\");
             __attribute__((noipa)) static u32 middle(u32 *p) { return *p >> 8 & 0xffff; }
             u32 main(void) { u32 number = 0x12345678; return middle(&number); }";
    let assembly_folders = &["rom-src/cross/runtime/bare".to_owned()];
    let link = Link { name: "test-middle", assembly_folders, memory_bytes: 1 << 24 };
    assert_eq!(run(&gcc::build(&tools, c, &link).unwrap(), |_| ()).0, 0x3456);
}
