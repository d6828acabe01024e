//! How few words the compiler needs, against counts worked out from the dependences.

use crate::rig;
use simnet83_adage::Engine::Transformer;

const PRELUDE: &str = "reg a, b, c, d; var p[4], q[4];
    inline fn twice(x) { return x + x; }
    inline fn is_small(x) { return x < 9; }
    fn never_called() { a = 1; }";

fn words(body: &str) -> usize {
    rig::compile(Transformer, &format!("{PRELUDE} fn main() {{ {body} }}")).words.len()
}

/// The microcycles from the first mark to the second.
fn cycles(body: &str) -> u64 {
    let mut rig = rig::Rig::new();
    rig.start(Transformer, &format!("{PRELUDE} fn main() {{ {body} }}"));
    let marks = rig.finish().marks;
    (marks[1].1.busy - marks[0].1.busy).0 / 200
}

#[test]
fn independent_work_shares_a_word() {
    assert_eq!(words("loop { a += 1; b = p[c + 2]; acc += c * d; }"), 1);
    assert_eq!(words("a = scaled(14); acc = b * c;"), 1);
    assert_eq!(words("write(a, b); a = 0;"), 1);
    assert_eq!(words("p[a] = b + 1; c = q[d];"), 2, "the load passes a store to another var");
    assert_eq!(words("p[a] = b + 1; c = p[d];"), 3, "but not one to the same");
}

#[test]
fn values_go_straight_to_their_destinations() {
    assert_eq!(words("a = twice(b);"), 1);
    assert_eq!(words("a = twice(3) + b;"), 1);
    assert_eq!(words("let (h, l) = read(); a = h; b = l;"), 1);
    assert_eq!(words("(a, b) += (c, d);"), 2);
    assert_eq!(words("a = b & ~c;"), 1);
    assert_eq!(words("let t = p[0]; a += t; t = p[1]; b += t; t = p[2]; c += t;"), 4);
}

#[test]
fn a_test_takes_one_word() {
    for test in ["a & 4 != 0", "a < b", "below(a, 7)", "is_small(a)", "a + b == 0", "!(3 > a)"] {
        assert_eq!(
            words(&format!("loop {{ if {test} {{ break; }} }}")),
            2,
            "{test}, then the stop"
        );
    }
}

#[test]
fn loops_take_one_branch_a_pass_or_none() {
    let per_pass = |body: &str| {
        let [few, many] =
            [10, 20].map(|n| cycles(&format!("a = {n}; mark(0, a); {body} mark(0, 0);")));
        (many - few) / 10
    };
    assert_eq!(per_pass("repeat a { b += 1; }"), 1);
    assert_eq!(per_pass("while a > 0 { a -= 1; }"), 1);
    assert_eq!(per_pass("while b < a { b += 1; }"), 2);
    let arms = "{ 0 => { c += 1; } 1 => { c += 2; } 2 => { c += 3; } }";
    assert_eq!(per_pass(&format!("repeat a {{ match b & 3 {arms} }}")), 3);
    assert_eq!(per_pass(&format!("repeat a {{ match b {arms} }}")), 4);
}
