//! What the translator does not know, it refuses.

use crate::c::translate;

fn refusal(ir: &str) -> String {
    format!("{:#}", translate(ir).expect_err(ir))
}

#[test]
fn unknown_instructions_are_refused() {
    let cases = [
        ("%x = frobnicate i32 %a", "unknown instruction `frobnicate`"),
        ("%x = add saturating i32 %a, 1", "unknown type `saturating`"),
        ("%x = add i32 %a, 1, lazily", "unknown construct `lazily`"),
        ("%x = add i32 %a, %missing", "%missing is not defined"),
        ("%x = zext i32 %a to i129", "unknown type `i129`"),
        ("%x = sitofp i32 %a to float", "floating point"),
        ("%x = load <4 x i8>, ptr null, align 2", "vector"),
        ("%x = alloca i8, i32 %a, align 1", "expected an alignment"),
        ("%x = atomicrmw add ptr null, i32 1 seq_cst, align 4", "atomic"),
        ("%x = call i32 @llvm.novel.i32(i32 %a)", "unknown intrinsic"),
        ("%x = call i32 @llvm.ushl.sat.i32(i32 %a, i32 1)", "unknown checked operation"),
        ("%x = call i128 @llvm.ctpop.i128(i128 1)", "more than 64 bits"),
        ("call void asm sideeffect \"nop\", \"\"()", "asm/*.s"),
        ("call void @f(ptr byval([4 x i8]) null)", "by value"),
        ("call void @f(i32 %a) [ \"funclet\"(i32 0) ]", "unknown operand bundle"),
        ("musttail call void @f(i32 %a)", "unknown instruction `musttail`"),
    ];
    for (instruction, expected) in cases {
        let message =
            refusal(&format!("define void @f(i32 %a) {{\n  {instruction}\n  ret void\n}}"));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn unknown_definitions_are_refused() {
    let cases = [
        ("module asm \"nop\"", "unknown construct"),
        ("@a = alias i8, ptr @b", "unknown kind of variable `alias`"),
        ("@a = thread_local global i8 0", "unknown kind of variable `thread_local`"),
        ("@a = global ptr blockaddress(@f, %b)", "unknown instruction `blockaddress`"),
        ("define m68k_intrcc void @f() {\n  ret void\n}", "m68k_intrcc"),
        ("target datalayout = \"e-p:64:64\"", "unknown data layout"),
    ];
    for (ir, expected) in cases {
        assert!(refusal(ir).contains(expected), "{}", refusal(ir));
    }
}
