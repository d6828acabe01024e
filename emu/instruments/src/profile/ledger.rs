//! Turns counts by address into counts by name.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use simnet83_adage::compiler::Place;
use simnet83_cpu::Profile;
use simnet83_exercise::printable;
use simnet83_roms::Symbols;

/// One processor's clocks or microcycles.
#[derive(Default)]
pub(super) struct Ledger {
    /// By the function in whose text the instruction stands, inlined or not.
    pub(super) functions: BTreeMap<String, u64>,
    /// By `file:line function`.
    pub(super) lines: BTreeMap<String, u64>,
    /// By the routine that was called, with all that it called in turn.
    pub(super) routines: BTreeMap<String, u64>,
    pub(super) calls: BTreeMap<String, u64>,
    /// By chain of names, outermost first.
    pub(super) stacks: BTreeMap<Vec<String>, u64>,
}

/// The names of one address.
struct Names {
    routine: String,
    function: String,
    line: String,
}

impl Ledger {
    pub(super) fn of_instructions(profile: &Profile, symbols: &Symbols) -> Self {
        let mut ledger = Self::default();
        let mut known = HashMap::new();
        for count in profile.counts() {
            let addresses = || count.callers.iter().chain([&count.address]);
            for &address in addresses() {
                known.entry(address).or_insert_with(|| Names::of_instruction(address, symbols));
            }
            let chain = || addresses().map(|address| &known[address]);
            let stack = chain().flat_map(Names::frames).cloned().collect();
            ledger.add(&known[&count.address], stack, count.clocks.0);
            // A routine that calls itself has the time once.
            for routine in chain().map(|names| &names.routine).collect::<BTreeSet<_>>() {
                *ledger.routines.entry(routine.clone()).or_default() += count.clocks.0;
            }
        }
        for (address, calls) in profile.calls() {
            let routine = Names::of_instruction(address, symbols).routine;
            *ledger.calls.entry(routine).or_default() += calls;
        }
        ledger
    }

    pub(super) fn of_microwords<'a>(
        counts: &[u64],
        place_of: impl Fn(u16) -> Option<&'a Place>,
    ) -> Self {
        let mut ledger = Self::default();
        for (microword, &cycles) in (0..=u16::MAX).zip(counts).filter(|(_, cycles)| **cycles > 0) {
            let names = match place_of(microword) {
                Some(Place { routine, file, line }) => {
                    Names::new(routine, routine, &format!("{file}:{line}"))
                }
                None => Names::new(UNNAMED, UNNAMED, &format!("microword {microword}")),
            };
            ledger.add(&names, vec![names.function.clone(), names.line.clone()], cycles);
        }
        ledger
    }

    pub(super) fn total(&self) -> u64 {
        self.functions.values().sum()
    }

    fn add(&mut self, names: &Names, stack: Vec<String>, count: u64) {
        *self.functions.entry(names.function.clone()).or_default() += count;
        *self.lines.entry(format!("{} {}", names.line, names.function)).or_default() += count;
        *self.stacks.entry(stack).or_default() += count;
    }
}

const UNNAMED: &str = "(unnamed)";

impl Names {
    fn new(routine: &str, function: &str, line: &str) -> Self {
        // Folded stacks are split at semicolons and line ends, and an array's type has one.
        let [routine, function, line] =
            [routine, function, line].map(|name| printable(name).replace(';', ","));
        Self { routine, function, line }
    }

    fn of_instruction(address: u32, symbols: &Symbols) -> Self {
        let routine = symbols.routine(address).unwrap_or(UNNAMED);
        match symbols.locate(address) {
            Some(at) => {
                // Where the table of functions is silent, the linker's name stands in.
                let is_own = symbols.symbol(address) == Some(&at.function);
                let function = if is_own { routine } else { &at.function };
                Self::new(routine, function, &format!("{}:{}", at.file, at.line))
            }
            None => Self::new(routine, routine, &format!("${address:06X}")),
        }
    }

    /// The routine, and then the function that was inlined into it here, if any.
    fn frames(&self) -> impl Iterator<Item = &String> {
        [&self.routine].into_iter().chain((self.function != self.routine).then_some(&self.function))
    }
}
