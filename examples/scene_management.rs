//! Compares the three modes of scene management, and prints the tables of
//! `docs/scene-management.md`.

#[path = "../tests/system/scene/needs.rs"]
mod needs;
#[path = "../tests/system/scene/trial.rs"]
#[expect(dead_code, reason = "only the tests compare still pictures")]
mod trial;

use needs::{LUXURY, NEEDS, Need, mean};
use simnet83_exercise::FrameRecord;
use simnet83_exercise::bundled::Shelf;
use trial::{DENSE, SENTRY, Trial};

const MODES: [&str; 3] = ["off", "uniform", "selective"];
/// The loads, in hundredths of a frame, that are within both controllers' dead bands.
const LOW: f64 = 72.0;
const HIGH: f64 = 88.0;

/// One exercise, in each mode.
struct Comparison {
    name: &'static str,
    trials: [Trial; MODES.len()],
}

fn main() {
    let report_load = Shelf::Exercises.text("report-load").expect("it is bundled");
    let comparisons = [
        Comparison { name: "Searching", trials: run(SENTRY, 150) },
        Comparison { name: "Driving", trials: run(report_load, 300) },
    ];
    println!("| Tank | Mode | On time | In band | Above | Excess | Drawn | Reversals |");
    println!("|---|---|---|---|---|---|---|---|");
    comparisons.iter().for_each(Comparison::print_loads);

    let names = comparisons.each_ref().map(|comparison| comparison.name);
    println!("\n| Pixels shown, `uniform` / `selective` | {} |", names.join(" | "));
    println!("|---|---|---|");
    let row = |name: &str, figure: &dyn Fn(&Comparison, usize) -> f64| {
        let cell = |of| format!("{:.0}% / {:.0}%", figure(of, 1), figure(of, 2));
        println!("| {name} | {} |", comparisons.each_ref().map(cell).join(" | "));
    };
    for need in &NEEDS {
        row(need.name, &|of, mode| of.percent_shown(mode, need));
    }
    row("**mean of those five**", &|of, mode| mean(|need| of.percent_shown(mode, need)));
    row(LUXURY.name, &|of, mode| of.percent_shown(mode, &LUXURY));
}

fn run(exercise: &str, frames: u32) -> [Trial; MODES.len()] {
    std::thread::scope(|scope| {
        let start = |mode| scope.spawn(move || Trial::run(exercise, mode, &[DENSE], frames));
        MODES.map(start).map(|thread| thread.join().expect("the run ends"))
    })
}

/// The busiest processor's share of 200 ms, in hundredths.
fn load(FrameRecord { busy_ms: busy, .. }: &FrameRecord) -> f64 {
    busy.graphics.max(busy.ma1024).max(busy.expander).max(busy.rasterizer) / 2.0
}

impl Comparison {
    fn print_loads(&self) {
        for (mode, trial) in MODES.iter().zip(&self.trials) {
            let frames = trial.settled();
            let mean = |figure: fn(&FrameRecord) -> f64| {
                frames.iter().map(figure).sum::<f64>() / frames.len() as f64
            };
            let late = trial.late_after_settling();
            println!(
                "| {} | `{mode}` | {:.1}% | {:.0}% | {:.0}% | {:.1} | {:.0} | {} |",
                self.name,
                100.0 - 100.0 * late as f64 / frames.len() as f64,
                100.0 * mean(|frame| (LOW..=HIGH).contains(&load(frame)).into()),
                100.0 * mean(|frame| (load(frame) > HIGH).into()),
                mean(|frame| (load(frame) - HIGH).max(0.0)),
                mean(|frame| frame.objects.drawn.into()),
                trial.reversals(),
            );
        }
    }

    fn percent_shown(&self, mode: usize, need: &Need) -> f64 {
        let [all, kept] = self.trials[mode].shown(&self.trials[0], need);
        100.0 * kept as f64 / all as f64
    }
}
