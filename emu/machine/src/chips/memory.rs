//! Big-endian memory of a fixed size, whose addresses wrap round at the end.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::bus::{Access, Reply};

#[derive(Clone, Serialize)]
pub(crate) struct Memory<const BYTES: u32>(#[serde(with = "serde_bytes")] Vec<u8>);

impl<const BYTES: u32> Default for Memory<BYTES> {
    fn default() -> Self {
        Self(vec![0; BYTES as usize])
    }
}

impl<'de, const BYTES: u32> Deserialize<'de> for Memory<BYTES> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes: Vec<u8> = serde_bytes::deserialize(deserializer)?;
        if bytes.len() != BYTES as usize {
            return Err(D::Error::custom("a memory of the wrong size"));
        }
        Ok(Self(bytes))
    }
}

impl<const BYTES: u32> Memory<BYTES> {
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    pub(crate) fn word(&self, offset: usize) -> u16 {
        u16::from_be_bytes([self.0[Self::wrap(offset)], self.0[Self::wrap(offset + 1)]])
    }

    pub(crate) fn set_word(&mut self, offset: usize, value: u16) {
        self.store(offset, &value.to_be_bytes());
    }

    pub(crate) fn load(&self, offset: usize, length: usize) -> Vec<u8> {
        (offset..offset + length).map(|offset| self.0[Self::wrap(offset)]).collect()
    }

    pub(crate) fn store(&mut self, offset: usize, bytes: &[u8]) {
        for (offset, &byte) in (offset..).zip(bytes) {
            self.0[Self::wrap(offset)] = byte;
        }
    }

    /// Answers a 68000's cycle at `offset`.
    pub(crate) fn access(&mut self, offset: usize, access: Access) -> Reply {
        let word = self.word(offset);
        if let Some(data) = access.written {
            let mask = access.strobes.mask();
            self.set_word(offset, word & !mask | data & mask);
        }
        Reply::Buffer(word)
    }

    fn wrap(offset: usize) -> usize {
        offset % BYTES as usize
    }
}
