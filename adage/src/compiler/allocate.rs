//! Gives each virtual register a real one.
//!
//! A routine's callees have been allocated already, so a value that lives across a call simply
//! avoids the registers that the callee writes.

use super::error::Result;
use super::graph::{Exit, Graph, RegisterMask, Role};
use super::liveness::{self, Conflicts};
use crate::microword::Register;

/// How a routine is called.
#[derive(Clone)]
pub(super) struct Convention {
    /// `None` for a parameter that is never read.
    pub(super) parameters: Vec<Option<Register>>,
    pub(super) result: Option<Register>,
    /// Every register that it, or anything that it calls, may write.
    pub(super) writes: RegisterMask,
}

pub(super) fn allocate(graph: &mut Graph) -> Result<Convention> {
    let liveness = liveness::analyse(graph)?;
    let conflicts = Conflicts::find(graph, &liveness);
    let is_read: Vec<_> = graph.parameters.iter().map(|&p| liveness.at_entry.contains(p)).collect();

    let mut real: Vec<_> = (0..graph.register_count).map(Register).collect();
    let mut order = Vec::from_iter(graph.result);
    order.extend(&liveness.at_entry.virtuals);
    let ops = graph.blocks.iter().flat_map(|block| &block.ops);
    order.extend(ops.flat_map(|op| op.registers(Role::Written)));
    order.sort_by_key(|&register| (!conflicts.of(register).real).count_ones());
    for register in order {
        if real[register.0 as usize].is_virtual() {
            let others = conflicts.of(register);
            let allocated = others.virtuals.iter().map(|other| real[other.0 as usize].mask());
            let taken = allocated.fold(others.real | graph.globals, |all, one| all | one);
            if taken == RegisterMask::MAX {
                return Err(liveness::out_of_registers(graph));
            }
            real[register.0 as usize] = Register(taken.trailing_ones());
        }
    }
    graph.rename(|register| real[register.0 as usize]);

    let mut writes = 0;
    for block in &graph.blocks {
        let written = block.ops.iter().flat_map(|op| op.registers(Role::Written));
        writes = written.fold(writes, |all, register| all | register.mask());
        if let Exit::Call { writes: by_callee, .. } = block.exit {
            writes |= by_callee;
        }
    }
    let parameters = graph.parameters.iter().zip(is_read).map(|(&p, read)| read.then_some(p));
    Ok(Convention { parameters: parameters.collect(), result: graph.result, writes })
}
