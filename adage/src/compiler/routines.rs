//! Compiles routines on demand, callees first, and links those that `main` reaches.

use super::allocate::{self, Convention};
use super::error::{Position, Result};
use super::graph::{RoutineId, Site};
use super::layout::{self, Target, Word};
use super::symbols::Symbols;
use super::syntax::Function;
use super::{flow, lower, schedule, tidy};
use crate::bus::Engine;
use crate::microword::{Address, STACK_DEPTH, SequencerOp};
use std::collections::BTreeMap;

pub(super) struct Routine<'s> {
    site: Site<'s>,
    words: Vec<Word<'s>>,
    pub(super) convention: Convention,
    pub(super) uses_counter: bool,
    /// The longest chain of calls, beginning with itself.
    chain: Vec<&'s str>,
}

impl Routine<'_> {
    fn callees(words: &[Word]) -> impl Iterator<Item = RoutineId> {
        words.iter().filter_map(|word| match word.target {
            Target::Routine(id) => Some(id),
            _ => None,
        })
    }
}

pub(super) struct Routines<'a, 's> {
    pub(super) symbols: &'a mut Symbols<'s>,
    pub(super) engine: Engine,
    pub(super) compiled: Vec<Routine<'s>>,
    /// The functions being compiled or expanded, outermost first.
    pub(super) open: Vec<(&'s str, &'s Function<'s>)>,
    pub(super) effort: lower::Effort,
    /// Set when a narrower scheduling window might cure the error.
    pub(super) ran_out_of_registers: bool,
    ids: BTreeMap<&'s str, RoutineId>,
    window: usize,
}

impl<'a, 's> Routines<'a, 's> {
    pub(super) fn new(symbols: &'a mut Symbols<'s>, engine: Engine, window: usize) -> Self {
        Routines {
            symbols,
            engine,
            compiled: Vec::new(),
            open: Vec::new(),
            effort: lower::Effort::default(),
            ran_out_of_registers: false,
            ids: BTreeMap::new(),
            window,
        }
    }

    pub(super) fn enter(
        &mut self,
        name: &'s str,
        function: &'s Function,
        at: Position,
    ) -> Result<()> {
        if self.open.iter().any(|&(open, _)| open == name) {
            return at
                .fail(format!("this calls `{name}` from within itself; there is no recursion"));
        }
        self.open.push((name, function));
        Ok(())
    }

    /// The routine for a function that is called from `at`.
    pub(super) fn get(
        &mut self,
        name: &'s str,
        function: &'s Function<'s>,
        at: Position,
    ) -> Result<RoutineId> {
        let id = match self.ids.get(name) {
            Some(&id) => id,
            None => {
                self.check_stack(&[name], at)?;
                self.enter(name, function, at)?;
                let routine = self.compile(name, function)?;
                self.open.pop();
                self.ids.insert(name, self.compiled.len());
                self.compiled.push(routine);
                self.compiled.len() - 1
            }
        };
        self.check_stack(&self.compiled[id].chain, at)?;
        Ok(id)
    }

    fn check_stack(&self, below: &[&'s str], at: Position) -> Result<()> {
        let above = self.open.iter().filter(|(_, function)| !function.inline);
        let chain: Vec<_> = above.map(|&(name, _)| name).chain(below.iter().copied()).collect();
        if chain.len() - 1 <= STACK_DEPTH {
            return Ok(());
        }
        at.fail(format!(
            "{} nests more calls than the sequencer's stack of {STACK_DEPTH}; make one inline",
            chain.join(" -> ")
        ))
    }

    fn compile(&mut self, name: &'s str, function: &'s Function<'s>) -> Result<Routine<'s>> {
        let mut graph = lower::lower(self, name, function)?;
        tidy::tidy(&mut graph)?;
        flow::use_conditional_returns(&mut graph);
        graph.blocks.iter_mut().for_each(|block| schedule::schedule(block, self.window));
        let convention =
            allocate::allocate(&mut graph).inspect_err(|_| self.ran_out_of_registers = true)?;
        let words = layout::lay_out(&graph);

        let callees = || Routine::callees(&words).map(|id| &self.compiled[id]);
        let loads_counter = |word: &Word| {
            matches!(word.op.word.sequencer.op, SequencerOp::Count | SequencerOp::CountResult)
        };
        let uses_counter = words.iter().any(loads_counter) || callees().any(|c| c.uses_counter);
        let mut chain = vec![name];
        chain.extend(callees().map(|c| &c.chain).max_by_key(|c| c.len()).into_iter().flatten());
        Ok(Routine { site: graph.site, words, convention, uses_counter, chain })
    }

    /// Places `main` at address 0 and its callees after it.
    pub(super) fn link(&self, main: RoutineId) -> Result<Vec<Word<'s>>> {
        let mut order = vec![main];
        let mut starts = vec![None; self.compiled.len()];
        let mut length = 0;
        while let Some(id) = order.pop() {
            if starts[id].is_none() {
                starts[id] = Some(length);
                length += self.compiled[id].words.len();
                order.extend(Routine::callees(&self.compiled[id].words));
            }
        }
        let mut placed: Vec<_> = starts
            .iter()
            .zip(&self.compiled)
            .filter_map(|(start, r)| Some(((*start)?, r)))
            .collect();
        placed.sort_by_key(|&(start, _)| start);

        let most = crate::Timing::default().engine(self.engine).control_store_words as usize;
        let largest = placed.iter().map(|&(_, routine)| routine).max_by_key(|r| r.words.len());
        if let Some(Routine { site, words, .. }) = largest.filter(|_| length > most) {
            return site.at.fail(format!(
                "the program needs {length} microwords and the {} has {most}; \
                 the largest routine is `{}`, with {}",
                self.engine,
                site.routine,
                words.len()
            ));
        }

        let mut linked = Vec::new();
        for (start, routine) in placed {
            for mut word in routine.words.iter().copied() {
                let field = &mut word.op.word.sequencer.target;
                match word.target {
                    Target::Fixed => {}
                    Target::Word(offset) => *field = Address((start + offset) as u16),
                    Target::Routine(id) => *field = Address(starts[id].unwrap_or_default() as u16),
                }
                linked.push(word);
            }
        }
        Ok(linked)
    }
}
