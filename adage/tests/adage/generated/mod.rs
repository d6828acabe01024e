//! Random programs, compiled and run on an engine, against the same programs interpreted here.

mod generate;
mod interpret;
mod tree;

use crate::rig::{self, Rig};
use proptest::prelude::*;
use simnet83_adage::bus::{self, command};
use simnet83_adage::{Bank, Engine};

proptest! {
    #![proptest_config(rig::seeded(400))]

    #[test]
    fn compiled_programs_do_what_their_source_says(seed: u64) {
        let engine = if seed.is_multiple_of(2) { Engine::Transformer } else { Engine::Expander };
        let tree = generate::program(seed, engine == Engine::Transformer);
        let text = tree.to_string();
        let program = match rig::try_compile(engine, &text) {
            Err(error) if error.message.contains("microwords") => return Err(TestCaseError::reject("too long")),
            outcome => outcome.unwrap_or_else(|error| panic!("{error}\n{text}")),
        };
        let Some(expected) = interpret::run(&tree) else { return Err(TestCaseError::reject("too slow")) };

        let mut rig = Rig::new();
        for word in 0..interpret::INPUT_WORDS {
            rig.write(bus::SCRATCHPAD + word, interpret::input(word));
        }
        rig.give(Bank(0), engine.master());
        rig.load(&program);
        rig.write(engine.control(), command::RUN);
        let outcome = rig.run_out();
        let view = rig.adage.inspect(engine);
        let found = interpret::Results {
            marks: outcome.marks.iter().map(|&(value, _)| value).collect(),
            globals: view.registers[..tree::GLOBALS].to_vec(),
            ram: view.ram[..tree::RAM_WORDS].to_vec(),
        };
        prop_assert!(
            outcome.faults.is_empty() && found == expected,
            "{text}\n{}\n{:?}\n{found:?}\n{expected:?}", program.listing(), outcome.faults
        );
    }
}
