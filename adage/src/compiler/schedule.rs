//! Packs each block's operations into as few microwords as their dependences allow.

use super::graph::{Block, Op, Role};
use crate::microword::{Alu, AluOp, MultiplierOp, Operand, Register, TransferOp};

#[derive(Clone, Copy, PartialEq)]
enum Resource {
    Register(Register),
    Accumulator,
    Carry,
    /// Transfers other than loads and stores keep their order.
    Port,
}

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Alu,
    Transfer,
    Multiplier,
}

struct Node<'s> {
    op: Op<'s>,
    unit: Unit,
    reads: Vec<Resource>,
    writes: Vec<Resource>,
}

impl<'s> Node<'s> {
    fn new(op: Op<'s>) -> Node<'s> {
        let [mut reads, mut writes] = [Role::Read, Role::Written]
            .map(|role| Vec::from_iter(op.registers(role).into_iter().map(Resource::Register)));
        let unit = match (op.word.transfer.op, op.word.multiplier.op) {
            (TransferOp::None, MultiplierOp::None) => Unit::Alu,
            (TransferOp::None, _) => Unit::Multiplier,
            _ => Unit::Transfer,
        };
        match (unit, op.word.alu.op, op.word.transfer.op) {
            (Unit::Multiplier, ..) => writes.push(Resource::Accumulator),
            (Unit::Transfer, _, TransferOp::Load | TransferOp::Store) => {}
            (Unit::Transfer, ..) => writes.push(Resource::Port),
            (_, AluOp::AddLow | AluOp::SubtractLow, _) => writes.push(Resource::Carry),
            (_, AluOp::AddHigh | AluOp::SubtractHigh, _) => reads.push(Resource::Carry),
            (_, alu, _) => reads.extend(alu.reads_accumulator().then_some(Resource::Accumulator)),
        }
        Node { op, unit, reads, writes }
    }

    /// How many words later than this node `later` must come, if their order matters at all.
    fn lead_over(&self, later: &Node) -> Option<usize> {
        let meet = |a: &[Resource], b: &[Resource]| a.iter().any(|resource| b.contains(resource));
        if meet(&self.writes, &later.reads)
            || meet(&self.writes, &later.writes)
            || may_clash_in_ram(&self.op, &later.op)
        {
            Some(1)
        } else {
            meet(&self.reads, &later.writes).then_some(0)
        }
    }
}

fn may_clash_in_ram(first: &Op, second: &Op) -> bool {
    use TransferOp::{Load, Store};
    let (a, b) = (first.word.transfer, second.word.transfer);
    let different_arrays = first.array.zip(second.array).is_some_and(|(a, b)| a != b);
    // Should the shared base change between the two, that write orders them.
    let different_offsets = a.r == b.r && a.x != b.x;
    matches!((a.op, b.op), (Store, Load | Store) | (Load, Store))
        && !different_arrays
        && !different_offsets
}

/// Schedules a block. No operation passes more than `window` others, which bounds both the work and
/// the number of values in flight.
pub(super) fn schedule(block: &mut Block, window: usize) {
    let mut nodes: Vec<Node> = block.ops.iter().copied().map(Node::new).collect();
    let has_test = block.exit.has_test();
    if has_test {
        fuse_test(&mut nodes);
    }
    let count = nodes.len();
    let waits_for: Vec<Vec<(usize, usize)>> = (0..count)
        .map(|n| {
            let earlier = n.saturating_sub(window)..n;
            earlier.filter_map(|e| Some((e, nodes[e].lead_over(&nodes[n])?))).collect()
        })
        .collect();
    let urgency = urgency(&nodes, &waits_for, has_test);

    let mut placed: Vec<Option<usize>> = vec![None; count];
    let mut words = Vec::new();
    let mut first = 0;
    while first < count {
        let (now, in_view) = (words.len(), first..count.min(first + window));
        let mut taken = Vec::new();
        let mut word = Op::nothing(nodes[first].op.site);
        loop {
            let is_ready = |&n: &usize| {
                placed[n].is_none()
                    && !taken.contains(&nodes[n].unit)
                    && waits_for[n]
                        .iter()
                        .all(|&(e, lead)| placed[e].is_some_and(|at| at + lead <= now))
                    && !(has_test && n == count - 1 && placed[first..n].contains(&None))
            };
            let Some(n) = in_view.clone().rev().filter(is_ready).max_by_key(|&n| urgency[n]) else {
                break;
            };
            add_to_word(&mut word, &nodes[n], taken.is_empty());
            taken.push(nodes[n].unit);
            placed[n] = Some(now);
        }
        words.push(word);
        first += placed[first..].iter().take_while(|place| place.is_some()).count();
    }
    block.ops = words;
}

/// For each node, the words that must follow it before the block can end.
fn urgency(nodes: &[Node], waits_for: &[Vec<(usize, usize)>], has_test: bool) -> Vec<usize> {
    let before_test = |n: usize| has_test && n + 1 < nodes.len() && nodes[n].unit == Unit::Alu;
    let mut urgency: Vec<usize> = (0..nodes.len()).map(|n| before_test(n).into()).collect();
    for (n, earlier) in waits_for.iter().enumerate().rev() {
        for &(e, lead) in earlier {
            urgency[e] = urgency[e].max(urgency[n] + lead);
        }
    }
    urgency
}

fn add_to_word<'s>(word: &mut Op<'s>, node: &Node<'s>, is_first: bool) {
    match node.unit {
        Unit::Alu => word.word.alu = node.op.word.alu,
        Unit::Transfer => word.word.transfer = node.op.word.transfer,
        Unit::Multiplier => word.word.multiplier = node.op.word.multiplier,
    }
    // Only a transfer can fault or stall, so its line is the one to show.
    if is_first || node.unit == Unit::Transfer {
        word.site = node.op.site;
    }
}

/// Where the test only looks at a register that the ALU has computed, lets that computation be the
/// test.
fn fuse_test(nodes: &mut Vec<Node>) {
    let Some((test, rest)) = nodes.split_last() else { return };
    let tested = match test.op.word.alu {
        Alu { op: AluOp::Compare, a, b: Operand::Constant(0), .. } => a,
        Alu { op: AluOp::Pass, b: Operand::Register(b), .. } => b,
        _ => return,
    };
    let Some(source) = rest.iter().rposition(|n| n.writes.contains(&Resource::Register(tested)))
    else {
        return;
    };
    let is_free = rest[source + 1..].iter().all(|later| rest[source].lead_over(later).is_none());
    if rest[source].unit == Unit::Alu && is_free {
        nodes.pop();
        nodes[source..].rotate_left(1);
    }
}
