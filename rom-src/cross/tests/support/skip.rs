//! What a test does when the cross tools are missing.

use std::io::Write;

/// Says so past the harness's capture, or fails if the environment forbids skipping.
pub(crate) fn skip(reason: &str) {
    assert!(std::env::var_os("SIMNET83_NO_SKIP").is_none_or(|value| value != "1"), "{reason}");
    let test = std::thread::current();
    writeln!(std::io::stderr(), "SKIPPED: {}: {reason}", test.name().unwrap_or_default()).ok();
}
