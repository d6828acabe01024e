//! Removes needless operations and needless dependences, ahead of scheduling.

use super::error::Result;
use super::flow;
use super::graph::{Graph, Role};
use super::liveness::{self, Conflicts};
use crate::microword::Register;
use std::collections::BTreeMap;

/// Each round uncovers a little more; real code settles in three or four.
const MOST_ROUNDS: usize = 8;

pub(super) fn tidy(graph: &mut Graph) -> Result<()> {
    for _ in 0..MOST_ROUNDS {
        flow::simplify(graph);
        if !(drop_dead_operations(graph)? | coalesce(graph)?) {
            break;
        }
    }
    flow::simplify(graph);
    split_values(graph)
}

fn drop_dead_operations(graph: &mut Graph) -> Result<bool> {
    let liveness = liveness::analyse(graph)?;
    let mut dropped = false;
    for (block, mut live) in graph.blocks.iter_mut().zip(liveness.at_exit) {
        let mut is_test = block.exit.has_test();
        block.ops.reverse();
        block.ops.retain(|op| {
            let wanted = op.registers(Role::Written).into_iter().any(|r| live.contains(r));
            let idle_copy = op.copy().is_some_and(|(to, from)| to == from);
            let kept = std::mem::take(&mut is_test) || !op.is_pure() || wanted && !idle_copy;
            if kept {
                live.step_back(op);
            }
            dropped |= !kept;
            kept
        });
        block.ops.reverse();
    }
    Ok(dropped)
}

/// Gives both ends of a copy one register, where they never hold different live values.
fn coalesce(graph: &mut Graph) -> Result<bool> {
    let liveness = liveness::analyse(graph)?;
    forget_unused_parameters(graph, &liveness.at_entry);
    let mut conflicts = Conflicts::find(graph, &liveness);
    let mut merged = BTreeMap::new();
    let current = |merged: &BTreeMap<Register, Register>, mut register| {
        while let Some(&kept) = merged.get(&register) {
            register = kept;
        }
        register
    };
    for (to, from) in graph.blocks.iter().flat_map(|block| &block.ops).filter_map(|op| op.copy()) {
        let (to, from) = (current(&merged, to), current(&merged, from));
        let (kept, gone) = (to.min(from), to.max(from));
        if gone != kept && gone.is_virtual() && !conflicts.of(gone).contains(kept) {
            conflicts.merge(gone, kept);
            merged.insert(gone, kept);
        }
    }
    graph.rename(|register| current(&merged, register));
    Ok(!merged.is_empty())
}

/// Parts each parameter whose incoming value is never read from the register that bears its name,
/// which may yet be merged with one that callers must not write.
fn forget_unused_parameters(graph: &mut Graph, at_entry: &liveness::RegisterSet) {
    for index in 0..graph.parameters.len() {
        if !at_entry.contains(graph.parameters[index]) {
            graph.parameters[index] = graph.fresh();
        }
    }
}

/// Gives each value that lives and dies within a block a register of its own, so that reusing a
/// name does not hold the scheduler back.
fn split_values(graph: &mut Graph) -> Result<()> {
    let liveness = liveness::analyse(graph)?;
    let mut blocks = std::mem::take(&mut graph.blocks);
    for (block, live_at_exit) in blocks.iter_mut().zip(liveness.at_exit) {
        let mut writes_left = BTreeMap::<Register, u32>::new();
        for register in block.ops.iter().flat_map(|op| op.registers(Role::Written)) {
            *writes_left.entry(register).or_default() += 1;
        }
        let mut names = BTreeMap::new();
        for op in &mut block.ops {
            op.visit(|register, role| {
                if role == Role::Written && register.is_virtual() {
                    let left = writes_left.entry(*register).or_default();
                    *left -= 1;
                    let escapes = *left == 0 && live_at_exit.contains(*register);
                    names.insert(*register, if escapes { *register } else { graph.fresh() });
                }
                *register = names.get(register).copied().unwrap_or(*register);
            });
        }
    }
    graph.blocks = blocks;
    Ok(())
}
