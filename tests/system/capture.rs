//! The capture, as Wireshark reads it and as the Ethernet standard would have it.

use std::process::Command;

use crate::support::{BUSY, Scratch, skip};

const BYTE_NS: u64 = 800;
const PREAMBLE_AND_CHECK_BYTES: u64 = 8 + 4;
const GAP_NS: u64 = 9_600;

/// A capture of two stations loading and driving, and each frame's time and length in it.
fn capture() -> (Scratch, Vec<(u64, u64)>) {
    let scratch = Scratch::with_exercise(BUSY);
    scratch.simnet83("run x.toml --frames 3 --pcap c.pcap", 0);
    let file = scratch.bytes("c.pcap");
    let word = |at: usize| u64::from(u32::from_le_bytes(file[at..at + 4].try_into().unwrap()));
    assert_eq!((word(0), word(20)), (0xA1B2_3C4D, 1), "nanosecond times, and Ethernet");
    let (mut frames, mut at) = (Vec::new(), 24);
    while at < file.len() {
        frames.push((word(at) * 1_000_000_000 + word(at + 4), word(at + 8)));
        at += 16 + word(at + 8) as usize;
    }
    assert!(frames.len() > 200, "two patches cannot fit in {} frames", frames.len());
    (scratch, frames)
}

#[test]
fn frames_have_legal_lengths_and_keep_the_gap() {
    let (_, frames) = capture();
    assert!(frames.iter().all(|(_, length)| (60..=1514).contains(length)));
    for pair in frames.windows(2) {
        let [(began, length), (next, _)] = [pair[0], pair[1]];
        let ended = began + (length + PREAMBLE_AND_CHECK_BYTES) * BYTE_NS;
        assert!(
            next >= ended + GAP_NS,
            "a frame ended at {ended} ns, and the next began at {next}"
        );
    }
}

#[test]
fn tshark_reads_every_frame() {
    if Command::new("tshark").arg("--version").output().is_err() {
        return skip("tshark is not installed, so it has not read the capture");
    }
    let (scratch, frames) = capture();
    let fields = "-n -T fields -e frame.time_epoch -e frame.len -e eth.type -e _ws.malformed -r";
    let mut tshark = Command::new("tshark");
    let output = tshark.args(fields.split(' ')).arg(scratch.path("c.pcap")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let line = |(time, length): &(u64, u64)| {
        format!("{}.{:09}\t{length}\t0x5208\t", time / 1_000_000_000, time % 1_000_000_000)
    };
    let read = String::from_utf8(output.stdout).unwrap();
    assert_eq!(read.lines().collect::<Vec<_>>(), frames.iter().map(line).collect::<Vec<_>>());
}
