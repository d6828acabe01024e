//! The `.json.bin` format: little-endian, unpadded blocks, each headed by its size and a magic number.

use super::transaction::{Kind, Transaction};
use crate::memory::ADDRESS_SPACE_BYTES;
use crate::{Clocks, Registers, Strobes};

const FILE_MAGIC: u32 = 0x1A3F_5D71;
const CASE_MAGIC: u32 = 0xABC1_2367;
const NAME_MAGIC: u32 = 0x89AB_CDEF;
const STATE_MAGIC: u32 = 0x0123_4567;
const TRANSACTIONS_MAGIC: u32 = 0x4567_89AB;

/// The bytes are not a file of test cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a SingleStepTests file: {problem} at byte {offset}")]
pub struct FormatError {
    offset: usize,
    problem: &'static str,
}

pub(super) struct Case {
    pub(super) name: String,
    pub(super) before: Snapshot,
    pub(super) after: Snapshot,
    pub(super) clocks: Clocks,
    pub(super) transactions: Vec<Transaction>,
}

pub(super) struct Snapshot {
    /// Here `pc` is the address of the next word to be fetched.
    pub(super) registers: Registers,
    pub(super) prefetch: [u16; 2],
    /// Words, at even addresses below 16 MB.
    pub(super) memory: Vec<(u32, u16)>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Vec<Case>, FormatError> {
    let mut reader = Reader { bytes, offset: 0 };
    reader.magic(FILE_MAGIC)?;
    let cases = reader.list(Reader::case)?;
    if reader.offset < bytes.len() {
        return Err(reader.error("bytes after the last case"));
    }
    Ok(cases)
}

struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl Reader<'_> {
    fn case(&mut self) -> Result<Case, FormatError> {
        self.block(CASE_MAGIC)?;
        self.block(NAME_MAGIC)?;
        let name = self.list(|reader| Ok(reader.take::<1>()?[0]))?;
        let name = String::from_utf8(name).map_err(|_| self.error("a name that is not UTF-8"))?;
        let (before, after) = (self.snapshot()?, self.snapshot()?);

        self.block(TRANSACTIONS_MAGIC)?;
        let clocks = Clocks(self.long()?.into());
        let mut now = Clocks(0);
        let transactions = self.list(|reader| reader.transaction(&mut now))?;
        let transactions = transactions.into_iter().flatten().collect();
        Ok(Case { name, before, after, clocks, transactions })
    }

    fn snapshot(&mut self) -> Result<Snapshot, FormatError> {
        self.block(STATE_MAGIC)?;
        let registers = Registers {
            d: self.longs()?,
            a: self.longs()?,
            usp: self.long()?,
            ssp: self.long()?,
            sr: self.padded_word()?,
            pc: self.long()?,
        };
        let prefetch = [self.padded_word()?, self.padded_word()?];
        let memory = self.list(|reader| {
            let address = reader.long()?;
            if address & 1 != 0 || address as usize >= ADDRESS_SPACE_BYTES {
                return Err(reader.error("a memory address that is odd or above 16 MB"));
            }
            Ok((address, u16::from_le_bytes(reader.take()?)))
        })?;
        Ok(Snapshot { registers, prefetch, memory })
    }

    /// Idle time only moves `now`.
    fn transaction(&mut self, now: &mut Clocks) -> Result<Option<Transaction>, FormatError> {
        let [kind] = self.take()?;
        let start = *now;
        let length = Clocks(self.long()?.into());
        *now += length;
        let kind = match kind {
            0 => return Ok(None),
            1 => Kind::Write,
            2 => Kind::Read,
            4 => Kind::MisalignedRead,
            5 => Kind::MisalignedWrite,
            _ => return Err(self.error("an unknown kind of bus cycle")),
        };
        let (function_code, address, data) = (self.long()?, self.long()?, self.padded_word()?);
        // An abandoned read takes no data. The word listed for it is not in the case's memory.
        let data = if kind == Kind::MisalignedRead { 0 } else { data };
        let strobes = match self.longs()? {
            [1, 1] => Strobes::Both,
            [1, 0] => Strobes::Upper,
            [0, 1] => Strobes::Lower,
            _ => return Err(self.error("a bus cycle without a data strobe")),
        };
        Ok(Some(Transaction { kind, start, length, function_code, address, strobes, data }))
    }

    /// A count, then that many items. Memory grows only as items are found.
    fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, FormatError>,
    ) -> Result<Vec<T>, FormatError> {
        (0..self.long()?).map(|_| item(self)).collect()
    }

    /// A block's contents say where it ends, so its size is not needed.
    fn block(&mut self, magic: u32) -> Result<(), FormatError> {
        self.long()?;
        self.magic(magic)
    }

    fn magic(&mut self, magic: u32) -> Result<(), FormatError> {
        let wrong = self.error("a wrong magic number");
        if self.long()? == magic { Ok(()) } else { Err(wrong) }
    }

    fn longs<const N: usize>(&mut self) -> Result<[u32; N], FormatError> {
        let mut longs = [0; N];
        for long in &mut longs {
            *long = self.long()?;
        }
        Ok(longs)
    }

    fn padded_word(&mut self) -> Result<u16, FormatError> {
        let too_wide = self.error("a word of more than 16 bits");
        self.long()?.try_into().map_err(|_| too_wide)
    }

    fn long(&mut self) -> Result<u32, FormatError> {
        self.take().map(u32::from_le_bytes)
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], FormatError> {
        let taken = self.bytes[self.offset..].first_chunk().ok_or(self.error("an early end"))?;
        self.offset += N;
        Ok(*taken)
    }

    fn error(&self, problem: &'static str) -> FormatError {
        FormatError { offset: self.offset, problem }
    }
}
