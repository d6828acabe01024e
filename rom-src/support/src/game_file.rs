//! Reads the game file (report §4.2.1) from the disk.

use core::fmt;

use simnet83_abi::disk::{
    BadGameFile, GameHeader, MAX_STATIONS, SECTOR_BYTES, Sector, StationRecord,
};
use simnet83_abi::messages::StationId;
use simnet83_abi::patch::List;
use simnet83_cmos::drivers::disk::{ReadError, Sectors};

/// Why something on the disk cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// The controller failed.
    Disk(ReadError),
    /// The game file is damaged.
    GameFile(BadGameFile),
    /// The game file gives this number to two stations, or no game station can have it.
    StationNumber(u16),
    /// This feature list claims to be longer than its slot.
    List(List),
}

impl From<ReadError> for Unreadable {
    fn from(error: ReadError) -> Self {
        Self::Disk(error)
    }
}

impl From<BadGameFile> for Unreadable {
    fn from(error: BadGameFile) -> Self {
        Self::GameFile(error)
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Disk(ReadError(sector)) => write!(f, "cannot read sector {}", sector.0),
            Self::GameFile(error) => error.fmt(f),
            Self::StationNumber(number) => {
                write!(f, "station number {number} is repeated or not 1 to {}", StationId::MAX.0)
            }
            Self::List(List::Square(square)) => {
                write!(f, "square {}, {} is damaged", square.column, square.row)
            }
            Self::List(List::Background(_)) => f.write_str("a distant background is damaged"),
        }
    }
}

/// The stations of an exercise, and how each begins.
pub struct GameFile {
    pub(crate) header: GameHeader,
    records: [StationRecord; MAX_STATIONS],
}

impl GameFile {
    /// Reads and checks the whole file.
    pub fn read(disk: &mut impl Sectors) -> Result<Self, Unreadable> {
        let mut bytes = [0; SECTOR_BYTES];
        disk.read(Sector::HEADER, &mut bytes)?;
        let header = GameHeader::read(&bytes)?;
        let mut records = [StationRecord::default(); MAX_STATIONS];
        for index in 0..usize::from(header.stations) {
            let (sector, offset) = Sector::of_station(index as u8);
            if offset == 0 {
                disk.read(sector, &mut bytes)?;
            }
            let record = StationRecord::read(&bytes[offset..])?;
            let is_repeated = records[..index].iter().any(|other| other.number == record.number);
            if is_repeated || !(1..=StationId::MAX.0).contains(&record.number) {
                return Err(Unreadable::StationNumber(record.number));
            }
            records[index] = record;
        }
        Ok(Self { header, records })
    }

    pub(crate) fn records(&self) -> &[StationRecord] {
        &self.records[..usize::from(self.header.stations)]
    }

    /// A station's place in the file, if it is in the game.
    pub fn index_of(&self, station: StationId) -> Option<usize> {
        self.records().iter().position(|record| record.number == station.0)
    }
}
