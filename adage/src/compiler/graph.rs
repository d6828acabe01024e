//! A routine as a graph of basic blocks.
//!
//! Each operation is a microword that uses one unit, until the scheduler packs them together.
//! Registers from 64 up are virtual, until the allocator replaces them.

use super::error::Position;
use super::symbols::ArrayId;
use crate::microword::{
    Alu, AluOp, Condition, Microword, MultiplierOp, Operand, Register, TransferOp,
};

pub(super) type BlockId = usize;
pub(super) type RoutineId = usize;
/// One bit for each real register.
pub(super) type RegisterMask = u64;

impl Register {
    pub(super) fn is_virtual(self) -> bool {
        self.0 >= Register::COUNT
    }

    /// Empty for a virtual register.
    pub(super) fn mask(self) -> RegisterMask {
        1_u64.unbounded_shl(self.0)
    }
}

/// Where code came from: the innermost function, inline or not, and the line.
#[derive(Clone, Copy, Default)]
pub(super) struct Site<'s> {
    pub(super) routine: &'s str,
    pub(super) at: Position<'s>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Read,
    Written,
}

#[derive(Clone, Copy)]
pub(super) struct Op<'s> {
    pub(super) word: Microword,
    /// The array that a load or store stays within, if that is known.
    pub(super) array: Option<ArrayId>,
    pub(super) site: Site<'s>,
}

impl<'s> Op<'s> {
    pub(super) fn nothing(site: Site<'s>) -> Op<'s> {
        Op { word: Microword::default(), array: None, site }
    }

    /// Visits every register that it reads, then every one that it writes.
    pub(super) fn visit(&mut self, mut visit: impl FnMut(&mut Register, Role)) {
        fn named(operand: &mut Operand) -> Option<&mut Register> {
            if let Operand::Register(register) = operand { Some(register) } else { None }
        }
        let role = |written| if written { Role::Written } else { Role::Read };
        let Microword { alu, transfer, multiplier, .. } = &mut self.word;
        let mut uses = [
            (alu.op.reads_a().then_some(&mut alu.a), Role::Read),
            (named(&mut alu.b), Role::Read),
            (alu.result.as_mut(), Role::Written),
            (multiplier.op.reads_a().then_some(&mut multiplier.a), Role::Read),
            (named(&mut multiplier.b), Role::Read),
            (
                transfer.r.as_mut(),
                role(matches!(transfer.op, TransferOp::Pixel | TransferOp::Owns)),
            ),
            (named(&mut transfer.x), role(transfer.op == TransferOp::Read)),
            (
                named(&mut transfer.y),
                role(matches!(transfer.op, TransferOp::Read | TransferOp::Load)),
            ),
        ];
        for wanted in [Role::Read, Role::Written] {
            for (register, _) in uses.iter_mut().filter(|(_, role)| *role == wanted) {
                register.iter_mut().for_each(|register| visit(register, wanted));
            }
        }
    }

    pub(super) fn registers(mut self, wanted: Role) -> Vec<Register> {
        let mut found = Vec::new();
        self.visit(|register, role| found.extend((role == wanted).then_some(*register)));
        found
    }

    /// The destination and source, if the ALU copies one register to another.
    pub(super) fn copy(&self) -> Option<(Register, Register)> {
        match self.word.alu {
            Alu { op: AluOp::Pass, result: Some(to), b: Operand::Register(from), .. } => {
                Some((to, from))
            }
            _ => None,
        }
    }

    /// Whether writing registers is all that it does.
    pub(super) fn is_pure(&self) -> bool {
        !matches!(self.word.alu.op, AluOp::AddLow | AluOp::SubtractLow)
            && matches!(self.word.transfer.op, TransferOp::None | TransferOp::Load)
            && self.word.multiplier.op == MultiplierOp::None
    }
}

/// How a block ends.
#[derive(Clone)]
pub(super) enum Exit {
    Jump(BlockId),
    Branch {
        condition: Condition,
        yes: BlockId,
        no: BlockId,
    },
    Table(Vec<BlockId>),
    Call {
        routine: RoutineId,
        reads: RegisterMask,
        writes: RegisterMask,
        next: BlockId,
    },
    Return,
    ReturnIf {
        condition: Condition,
        next: BlockId,
    },
    /// Loads the counter with a constant, or else from the ALU.
    Count {
        constant: Option<u16>,
        next: BlockId,
    },
    Repeat {
        body: BlockId,
        next: BlockId,
    },
    Fault,
    Stop,
}

impl Exit {
    /// Whether it takes the ALU result of the block's last operation, which is then its *test*.
    pub(super) fn has_test(&self) -> bool {
        matches!(
            self,
            Exit::Branch { .. }
                | Exit::Table(_)
                | Exit::ReturnIf { .. }
                | Exit::Count { constant: None, .. }
                | Exit::Fault
        )
    }

    pub(super) fn targets_mut(&mut self) -> Vec<&mut BlockId> {
        match self {
            Exit::Jump(next)
            | Exit::Call { next, .. }
            | Exit::ReturnIf { next, .. }
            | Exit::Count { next, .. } => vec![next],
            Exit::Branch { yes, no, .. } => vec![yes, no],
            Exit::Repeat { body, next } => vec![body, next],
            Exit::Table(targets) => targets.iter_mut().collect(),
            Exit::Return | Exit::Fault | Exit::Stop => Vec::new(),
        }
    }

    pub(super) fn targets(&self) -> Vec<BlockId> {
        self.clone().targets_mut().into_iter().map(|target| *target).collect()
    }
}

#[derive(Clone)]
pub(super) struct Block<'s> {
    pub(super) ops: Vec<Op<'s>>,
    pub(super) exit: Exit,
    pub(super) exit_site: Site<'s>,
}

pub(super) struct Graph<'s> {
    /// In the order of the source, which is also the order in the control store. The entry is first.
    pub(super) blocks: Vec<Block<'s>>,
    pub(super) parameters: Vec<Register>,
    pub(super) result: Option<Register>,
    pub(super) globals: RegisterMask,
    /// Real and virtual together.
    pub(super) register_count: u32,
    pub(super) site: Site<'s>,
}

impl Graph<'_> {
    pub(super) fn fresh(&mut self) -> Register {
        self.register_count += 1;
        Register(self.register_count - 1)
    }

    pub(super) fn rename(&mut self, name: impl Fn(Register) -> Register) {
        for op in self.blocks.iter_mut().flat_map(|block| &mut block.ops) {
            op.visit(|register, _| *register = name(*register));
        }
        for register in self.parameters.iter_mut().chain(&mut self.result) {
            *register = name(*register);
        }
    }

    /// Keeps these blocks only, in this order. They must lead to no others.
    pub(super) fn arrange(&mut self, order: &[BlockId]) {
        let mut new_ids = vec![0; self.blocks.len()];
        order.iter().enumerate().for_each(|(new, &old)| new_ids[old] = new);
        self.blocks = order.iter().map(|&old| self.blocks[old].clone()).collect();
        for target in self.blocks.iter_mut().flat_map(|block| block.exit.targets_mut()) {
            *target = new_ids[*target];
        }
    }
}
