//! The SingleStepTests cases.

use std::io::Write;
use std::path::Path;
use std::{env, fs, io};

use simnet83_cpu::vectors;

#[test]
fn every_recorded_case_passes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/m68000-vectors");
    let Ok(entries) = fs::read_dir(&folder) else {
        let reason = format!("the 68000 cases are not in {}", folder.display());
        assert!(env::var("SIMNET83_NO_SKIP").as_deref() != Ok("1"), "{reason}");
        writeln!(io::stderr(), "SKIPPED: {reason}").unwrap();
        return;
    };
    let (mut passed, mut total) = (0, 0);
    for path in entries.map(|entry| entry.unwrap().path()) {
        if path.to_string_lossy().ends_with(".json.bin") {
            let report = vectors::check(&fs::read(&path).unwrap()).unwrap();
            report.failures.iter().take(5).for_each(|failure| println!("{failure}"));
            passed += report.passed();
            total += report.total;
        }
    }
    assert!(total >= 190_500, "only {total} cases were found");
    assert_eq!(passed, total);
}
