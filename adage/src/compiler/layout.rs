//! Lays a routine's blocks end to end, and fills in the sequencer's fields.

use super::graph::{BlockId, Exit, Graph, Op, RoutineId};
use crate::microword::{Address, Condition, Microword, Sequencer, SequencerOp};

/// A word whose target awaits the routine's place in the control store.
#[derive(Clone, Copy)]
pub(super) struct Word<'s> {
    pub(super) op: Op<'s>,
    pub(super) target: Target,
}

#[derive(Clone, Copy)]
pub(super) enum Target {
    /// The field is final.
    Fixed,
    /// Within this routine.
    Word(usize),
    Routine(RoutineId),
}

pub(super) fn lay_out<'s>(graph: &Graph<'s>) -> Vec<Word<'s>> {
    let mut layout = Layout { words: Vec::new(), has_room: false, jumps: Vec::new() };
    let mut starts = Vec::new();
    for (id, block) in graph.blocks.iter().enumerate() {
        starts.push(layout.words.len());
        layout.words.extend(block.ops.iter().map(|&op| Word { op, target: Target::Fixed }));
        layout.has_room = !block.ops.is_empty();
        layout.exit(&block.exit, id + 1, Op::nothing(block.exit_site));
    }
    let Layout { mut words, jumps, .. } = layout;
    for (word, block) in jumps {
        words[word].target = Target::Word(starts[block]);
    }
    put_bare_jumps_to_work(&mut words);
    words
}

struct Layout<'s> {
    words: Vec<Word<'s>>,
    /// Whether the last word is this block's, and has its sequencer free.
    has_room: bool,
    jumps: Vec<(usize, BlockId)>,
}

impl<'s> Layout<'s> {
    fn exit(&mut self, exit: &Exit, following: BlockId, spare: Op<'s>) {
        let always = Condition::ALWAYS;
        let then = match *exit {
            Exit::Jump(next) => next,
            Exit::Branch { condition, yes, no } if yes == following => {
                self.go(SequencerOp::Jump, condition.negated(), no, spare);
                yes
            }
            Exit::Branch { condition, yes, no } => {
                self.go(SequencerOp::Jump, condition, yes, spare);
                no
            }
            Exit::Repeat { body, next } => {
                self.go(SequencerOp::Repeat, always, body, spare);
                next
            }
            Exit::Call { routine, next, .. } => {
                self.step(SequencerOp::Call, always, spare).target = Target::Routine(routine);
                next
            }
            Exit::ReturnIf { condition, next } => {
                self.step(SequencerOp::Return, condition, spare);
                next
            }
            Exit::Count { constant: Some(count), next } => {
                let word = self.step(SequencerOp::Count, always, spare);
                word.op.word.sequencer.target = Address(count - 1);
                next
            }
            Exit::Count { constant: None, next } => {
                self.step(SequencerOp::CountResult, always, spare);
                next
            }
            Exit::Table(ref targets) => {
                let table = Target::Word(self.words.len());
                self.step(SequencerOp::JumpIndexed, always, spare).target = table;
                return targets
                    .iter()
                    .for_each(|&to| self.go(SequencerOp::Jump, always, to, spare));
            }
            Exit::Return => return self.finish(SequencerOp::Return, spare),
            Exit::Fault => {
                // The word may be shared with the statement before, but a fault must name its own.
                self.step(SequencerOp::Fault, always, spare).op.site = spare.site;
                return;
            }
            Exit::Stop => return self.finish(SequencerOp::Stop, spare),
        };
        if then != following {
            self.go(SequencerOp::Jump, always, then, spare);
        }
    }

    fn step(&mut self, op: SequencerOp, condition: Condition, spare: Op<'s>) -> &mut Word<'s> {
        if !std::mem::take(&mut self.has_room) {
            self.words.push(Word { op: spare, target: Target::Fixed });
        }
        let last = self.words.len() - 1;
        self.words[last].op.word.sequencer = Sequencer { op, condition, target: Address(0) };
        &mut self.words[last]
    }

    fn finish(&mut self, op: SequencerOp, spare: Op<'s>) {
        self.step(op, Condition::ALWAYS, spare);
    }

    fn go(&mut self, op: SequencerOp, condition: Condition, block: BlockId, spare: Op<'s>) {
        self.step(op, condition, spare);
        self.jumps.push((self.words.len() - 1, block));
    }
}

/// A word that only jumps can as well do the work of the word that it jumps to.
fn put_bare_jumps_to_work(words: &mut [Word]) {
    let jump =
        Sequencer { op: SequencerOp::Jump, condition: Condition::ALWAYS, target: Address(0) };
    for index in 0..words.len() {
        let Word { op, target: Target::Word(to) } = words[index] else { continue };
        if op.word != (Microword { sequencer: jump, ..Microword::default() }) {
            continue;
        }
        let mut copy = words[to];
        let Sequencer { op: step, condition, .. } = copy.op.word.sequencer;
        match step {
            SequencerOp::Next => {
                (copy.op.word.sequencer, copy.target) = (jump, Target::Word(to + 1))
            }
            SequencerOp::Jump | SequencerOp::Return | SequencerOp::JumpIndexed
                if condition == Condition::ALWAYS => {}
            _ => continue,
        }
        words[index] = copy;
    }
}
