//! The checker of recorded cases must itself notice every difference, and every broken file.

use simnet83_cpu::vectors;

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

/// A file under construction, which remembers the bytes that state an expectation.
#[derive(Default)]
struct CaseFile {
    bytes: Vec<u8>,
    expectations: Vec<usize>,
}

impl CaseFile {
    fn given(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
    }

    fn expected(&mut self, bytes: &[u8]) {
        self.expectations.extend(self.bytes.len()..self.bytes.len() + bytes.len());
        self.given(bytes);
    }
}

/// MOVE.W D0,(A0) at $1000, storing $8001 at $4000.
fn one_case() -> CaseFile {
    let state = |sr, pc, opcode, next| {
        longs(&[0x8001, 1, 2, 3, 4, 5, 6, 7, 0x4000, 1, 2, 3, 4, 5, 6, 7, 8, sr, pc, opcode, next])
    };
    let mut file = CaseFile::default();
    file.given(&longs(&[0x1A3F_5D71, 1, 0, 0xABC1_2367, 0, 0x89AB_CDEF, 4]));
    file.given(b"MOVE");
    file.given(&longs(&[0, 0x0123_4567]));
    file.given(&state(0x2000, 0x1004, 0x3080, 0x4E71));
    file.given(&longs(&[1, 0x1004]));
    file.given(&0x4E75_u16.to_le_bytes());

    file.given(&longs(&[0, 0x0123_4567]));
    file.expected(&state(0x2008, 0x1006, 0x4E71, 0x4E75));
    file.expected(&longs(&[1, 0x4000]));
    file.expected(&0x8001_u16.to_le_bytes());
    file.given(&longs(&[0, 0x4567_89AB]));
    file.expected(&longs(&[8, 2]));
    for (kind, function_code, address, data) in [(1, 5, 0x4000, 0x8001), (2, 6, 0x1004, 0x4E75)] {
        file.expected(&[kind]);
        file.expected(&longs(&[4, function_code, address, data, 1, 1]));
    }
    file
}

#[test]
fn a_true_case_passes_and_no_changed_expectation_does() {
    let CaseFile { bytes, expectations } = one_case();
    assert_eq!(vectors::check(&bytes).unwrap(), vectors::Report { total: 1, failures: vec![] });
    for offset in expectations {
        for change in [1, 3, 0x80] {
            let mut changed = bytes.clone();
            changed[offset] ^= change;
            let passed = vectors::check(&changed).map_or(0, |report| report.passed());
            assert_eq!(passed, 0, "byte {offset} ^ {change:#X} went unnoticed");
        }
    }
}

#[test]
fn a_failure_names_the_case_and_the_difference() {
    let CaseFile { mut bytes, expectations } = one_case();
    bytes[expectations[4]] = 9;
    let report = vectors::check(&bytes).unwrap();
    assert_eq!(report.failures[0].to_string(), "MOVE: D1 is $1, expected $9");
}

#[test]
fn a_short_long_or_foreign_file_is_an_error() {
    let bytes = one_case().bytes;
    assert!((0..bytes.len()).all(|length| vectors::check(&bytes[..length]).is_err()));
    assert!(vectors::check(&[&bytes[..], &[0]].concat()).is_err());
    assert!(vectors::check(&longs(&[0x1A3F_5D71, u32::MAX])).is_err());
    assert_eq!(
        vectors::check(b"[{\"name\":").unwrap_err().to_string(),
        "not a SingleStepTests file: a wrong magic number at byte 0"
    );
}
