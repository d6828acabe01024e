//! The committed 68000 builds of the kernels, run on our core, against the host's build.

use std::collections::HashSet;

use simnet83_cpu::{Clocks, bare};
use simnet83_kernels::KERNELS;
use simnet83_roms::{Image, Symbols};

const BUILDS: [(&str, &[u8]); 2] = [
    ("kernels.elf", include_bytes!("../kernels.elf")),
    ("kernels-small.elf", include_bytes!("../kernels-small.elf")),
];
const MOST_SEEDS: u32 = 400;
/// A kernel is given fresh seeds until it has run for this long.
const CLOCKS_A_KERNEL: u64 = 15_000_000;
const LEAST_SEEDS: u32 = 12;

struct Guest {
    image: Image,
    request: u32,
}

impl Guest {
    fn load((name, elf): (&str, &[u8])) -> Self {
        let request = Symbols::from_elf(name, elf).unwrap().address_of("REQUEST").unwrap();
        Self { image: Image::from_elf(name, elf, 1 << 24).unwrap(), request }
    }

    fn run(&self, kernel: usize, seed: u32) -> Result<bare::Outcome, bare::Error> {
        let request = [kernel as u32, seed].map(u32::to_be_bytes);
        let segments = [
            bare::Segment { address: 0, bytes: &self.image.bytes },
            bare::Segment { address: self.request, bytes: request.as_flattened() },
        ];
        bare::run(&segments, self.image.entry, Clocks(100_000_000))
    }
}

#[test]
fn every_kernel_gives_the_hosts_results() {
    let scale: u32 = std::env::var("SIMNET83_KERNEL_EFFORT").map_or(1, |n| n.parse().unwrap());
    let mut failures = Vec::new();
    for build in BUILDS {
        let guest = Guest::load(build);
        for (index, kernel) in KERNELS.iter().enumerate() {
            let (mut clocks, mut digests) = (0, HashSet::new());
            for seed in 0..MOST_SEEDS * scale {
                let (expected, outcome) = (kernel.run(seed), guest.run(index, seed));
                digests.insert(expected);
                match outcome {
                    Ok(outcome) if outcome.d0 == expected => clocks += outcome.clocks.0,
                    _ => {
                        let name = kernel.name;
                        failures.push(format!(
                            "{} {name} seed {seed}: {outcome:?}, not {expected}",
                            build.0
                        ));
                        break;
                    }
                }
                if seed >= LEAST_SEEDS && clocks > CLOCKS_A_KERNEL * u64::from(scale) {
                    break;
                }
            }
            assert!(!failures.is_empty() || digests.len() > 8, "{} ignores its seed", kernel.name);
        }
    }
    assert!(failures.is_empty(), "after a change, run `cargo roms build kernels`\n{failures:#?}");
}

#[test]
fn a_panic_is_not_a_result() {
    let outcome = Guest::load(BUILDS[0]).run(KERNELS.len(), 0);
    assert!(matches!(outcome, Err(bare::Error::Unhandled(_))), "{outcome:?}");
}

#[test]
fn addresses_lead_to_the_rust_that_was_inlined_there() {
    let (name, elf) = BUILDS[0];
    let symbols = Symbols::from_elf(name, elf).unwrap();
    let places = |symbol| {
        let start = symbols.address_of(symbol).unwrap();
        let inside = (start..).step_by(2).take_while(|&at| symbols.symbol(at) == Some(symbol));
        inside.filter_map(|at| symbols.locate(at)).collect::<Vec<_>>()
    };
    let source: Vec<_> = include_str!("../src/trial.rs").lines().collect();
    let written_at = |place: &simnet83_roms::SourceLine, function, text| {
        place.file == "rom-src/kernels/src/trial.rs"
            && place.function == function
            && source[place.line as usize - 1].contains(text)
    };

    // `rotate_left` is inlined from `core`, and counts as the line that calls it.
    let record = places("kernels__trial__Trial__record");
    assert!(record.iter().all(|place| written_at(place, "kernels::trial::Trial::record", "")));
    assert!(record.iter().any(|p| written_at(p, "kernels::trial::Trial::record", "rotate_left")));

    let fills = places("kernels__memory__fills");
    assert!(fills.iter().any(|place| written_at(place, "kernels::trial::Trial::below", "% limit")));

    let helper = &places("memmove")[0];
    assert_eq!((&*helper.function, &*helper.file), ("memmove", "rom-src/cross/runtime/memory.s"));
}
