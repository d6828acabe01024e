//! One station driving through terrain of density 1.0, with every frame hashed.
//!
//! An element is an emulated second, so criterion's `elem/s` is emulated seconds per host second.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};
use simnet83_exercise::{Exercise, Goal, Session, Time};

const EXERCISE: &str = r#"
[terrain]
density = 1.0

[[tank]]
name = "A11"
position = [50000, 50000]
heading = 30

[[tank.control]]
at = 0
throttle = 1.0
traverse = 0.3
"#;

/// Enough to be under way.
const FRAMES_BEFORE: u32 = 15;
const SECONDS: u64 = 4;

fn run_to(goal: Goal) -> Session {
    let exercise = Exercise::parse("the benchmark", EXERCISE, &[]).unwrap();
    let mut session = Session::new(exercise.into()).unwrap();
    session.run_to(goal).unwrap();
    session
}

fn drive(session: &mut Session) -> Duration {
    let goal = Goal::Time(session.now() + Time::from_millis(1000 * SECONDS));
    let began = Instant::now();
    session.run_to(goal).unwrap();
    began.elapsed()
}

/// The most memory that this process has had, where the system tells.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<f64>().ok()? / 1024.0)
}

fn main() {
    // Memory first, before criterion and snapshots take their share.
    let mut session = run_to(Goal::Frames(FRAMES_BEFORE));
    drive(&mut session);
    match peak_megabytes() {
        Some(peak) => println!("station/peak memory     {peak:.1} MB, with the support station"),
        None => println!("station/peak memory     is measured only on Linux"),
    }
    assert!(session.frames(0).last().unwrap().pose.speed > 1.0, "the tank must be driving");
    let under_way = session.snapshot();

    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("station");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.measurement_time(Duration::from_secs(15));
    group.bench_function("power-on to first frame", |timer| timer.iter(|| run_to(Goal::Frames(1))));
    group.throughput(Throughput::Elements(SECONDS));
    group.bench_function("driving", |timer| {
        let once = |_| drive(&mut Session::restore("the benchmark", &under_way).unwrap());
        timer.iter_custom(|count| (0..count).map(once).sum());
    });
    group.finish();
    criterion.final_summary();
}
