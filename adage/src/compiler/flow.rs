//! Simplifies control flow: threads jumps, joins straight lines and drops what cannot be reached.

use super::graph::{Block, BlockId, Exit, Graph};
use crate::engine::Arithmetic;
use crate::microword::{Alu, AluOp, Operand};

/// Enough for real code, and an end to loops made only of jumps.
const MOST_HOPS: usize = 32;

pub(super) fn simplify(graph: &mut Graph) {
    for id in 0..graph.blocks.len() {
        let mut exit = graph.blocks[id].exit.clone();
        for target in exit.targets_mut() {
            *target = past_jumps(&graph.blocks, *target);
        }
        graph.blocks[id].exit = exit;
        if let Exit::Jump(target) = graph.blocks[id].exit {
            let next = &graph.blocks[target];
            if next.ops.is_empty() && matches!(next.exit, Exit::Return | Exit::Repeat { .. }) {
                graph.blocks[id].exit = next.exit.clone();
            } else if let Some(decided) = foregone_branch(&graph.blocks[id], next) {
                graph.blocks[id].exit = Exit::Jump(decided);
            }
        }
    }
    prune(graph);
    join(graph);
    prune(graph);
}

fn past_jumps(blocks: &[Block], mut id: BlockId) -> BlockId {
    for _ in 0..MOST_HOPS {
        match blocks[id].exit {
            Exit::Jump(next) if blocks[id].ops.is_empty() => id = next,
            _ => break,
        }
    }
    id
}

/// Where `next` will go, if all that it does is to test the constant that `block` has just set.
fn foregone_branch(block: &Block, next: &Block) -> Option<BlockId> {
    let (Exit::Branch { condition, yes, no }, [test]) = (&next.exit, &next.ops[..]) else {
        return None;
    };
    let Alu { op: AluOp::Pass, result: Some(set), b: Operand::Constant(value), .. } =
        block.ops.last()?.word.alu
    else {
        return None;
    };
    match test.word.alu {
        Alu { op: AluOp::Compare, result: None, a, b: Operand::Constant(other) } if a == set => {
            let result = Arithmetic::default().compute(AluOp::Compare, value, other);
            Some(if condition.holds(result) { *yes } else { *no })
        }
        _ => None,
    }
}

/// Appends to each block any that only it jumps to.
fn join(graph: &mut Graph) {
    let mut entries = vec![0; graph.blocks.len()];
    entries[0] = 1;
    graph.blocks.iter().flat_map(|block| block.exit.targets()).for_each(|id| entries[id] += 1);
    for id in 0..graph.blocks.len() {
        while let Exit::Jump(next) = graph.blocks[id].exit
            && next != id
            && entries[next] == 1
        {
            let emptied = Block { ops: Vec::new(), exit: Exit::Stop, exit_site: graph.site };
            let tail = std::mem::replace(&mut graph.blocks[next], emptied);
            let block = &mut graph.blocks[id];
            block.ops.extend(tail.ops);
            (block.exit, block.exit_site) = (tail.exit, tail.exit_site);
        }
    }
}

fn prune(graph: &mut Graph) {
    let mut reached = vec![false; graph.blocks.len()];
    let mut waiting = vec![0];
    while let Some(id) = waiting.pop() {
        if !std::mem::replace(&mut reached[id], true) {
            waiting.extend(graph.blocks[id].exit.targets());
        }
    }
    let kept: Vec<_> = (0..reached.len()).filter(|&id| reached[id]).collect();
    graph.arrange(&kept);
}

/// Turns a branch to a bare return into a conditional return, where the other way falls through.
pub(super) fn use_conditional_returns(graph: &mut Graph) {
    let is_bare = |block: &Block| block.ops.is_empty() && matches!(block.exit, Exit::Return);
    let bare: Vec<bool> = graph.blocks.iter().map(is_bare).collect();
    for (id, block) in graph.blocks.iter_mut().enumerate() {
        let Exit::Branch { condition, yes, no } = block.exit else { continue };
        let follows = |next| next == id + 1 || next == id + 2 && bare[id + 1];
        if bare[yes] && follows(no) {
            block.exit = Exit::ReturnIf { condition, next: no };
        } else if bare[no] && follows(yes) {
            block.exit = Exit::ReturnIf { condition: condition.negated(), next: yes };
        }
    }
    prune(graph);
}
