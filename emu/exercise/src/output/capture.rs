//! `--pcap`: every frame that crossed the cable, timed to the nanosecond from power-on.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pcap_file::pcap::{PcapHeader, PcapPacket, PcapWriter};
use pcap_file::{Endianness, PcapError, TsResolution};
use simnet83_machine::Time;

use super::{Draft, OutputError};

const CHECK_SEQUENCE_BYTES: usize = 4;

pub(crate) struct Capture {
    path: PathBuf,
    writer: PcapWriter<Draft>,
}

impl Capture {
    pub(crate) fn begin(path: &Path) -> Result<Self, OutputError> {
        let header = PcapHeader {
            ts_resolution: TsResolution::NanoSecond,
            endianness: Endianness::Little,
            ..PcapHeader::default()
        };
        let draft = Draft::begin(path).map_err(OutputError::io(path))?;
        let writer = PcapWriter::with_header(draft, header).map_err(failure(path))?;
        Ok(Self { path: path.to_owned(), writer })
    }

    /// Adds a frame whose preamble `began` then. Like any capture, it lacks the check sequence.
    pub(crate) fn add(&mut self, began: Time, frame: &[u8]) -> Result<(), OutputError> {
        let data = &frame[..frame.len().saturating_sub(CHECK_SEQUENCE_BYTES)];
        let packet = PcapPacket::new(Duration::from_nanos(began.0), data.len() as u32, data);
        self.writer.write_packet(&packet).map(drop).map_err(failure(&self.path))
    }

    pub(crate) fn finish(self) -> Result<(), OutputError> {
        self.writer.into_writer().finish().map_err(OutputError::io(&self.path))
    }
}

fn failure(path: &Path) -> impl Fn(PcapError) -> OutputError {
    move |error| {
        OutputError::io(path)(match error {
            PcapError::IoError(cause) => cause,
            other => io::Error::other(other),
        })
    }
}
