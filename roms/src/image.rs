//! An ELF file laid out flat, as memory holds it.

use object::BigEndian;
use object::elf::{EM_68K, ET_EXEC, PT_LOAD};
use object::read::elf::{ElfFile32, FileHeader, ProgramHeader};

use crate::RomError;

/// A 68000 program as the bytes of memory from address 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Everything that the file initialises, with zeros in the gaps.
    pub bytes: Vec<u8>,
    /// The address of the first instruction.
    pub entry: u32,
}

impl Image {
    /// Lays out `elf` for a memory of `memory_bytes`. Errors call it `file`.
    pub fn from_elf(file: &str, elf: &[u8], memory_bytes: u32) -> Result<Self, RomError> {
        let parsed = parse(file, elf)?;
        let mut bytes = Vec::new();
        let mut loaded = 0;
        for segment in parsed.elf_program_headers() {
            if segment.p_type(BigEndian) != PT_LOAD {
                continue;
            }
            let data = segment
                .data(BigEndian, elf)
                .map_err(|()| RomError::invalid(file, "the file is cut short"))?;
            let start = u64::from(segment.p_paddr(BigEndian));
            let size = u64::from(segment.p_memsz(BigEndian)).max(data.len() as u64);
            // The sum bounds the work that overlapping segments can ask for.
            loaded += size;
            let needed = (start + size).max(loaded);
            if needed > u64::from(memory_bytes) {
                let cause = format!("it needs {needed} bytes of memory, but has {memory_bytes}");
                return Err(RomError::invalid(file, cause));
            }
            if !data.is_empty() {
                let range = start as usize..start as usize + data.len();
                bytes.resize(bytes.len().max(range.end), 0);
                bytes[range].copy_from_slice(data);
            }
        }
        if bytes.is_empty() {
            return Err(RomError::invalid(file, "it holds nothing to load"));
        }
        Ok(Self { bytes, entry: parsed.elf_header().e_entry(BigEndian) })
    }
}

pub(crate) fn parse<'a>(file: &str, elf: &'a [u8]) -> Result<ElfFile32<'a, BigEndian>, RomError> {
    let wrong = |cause: &dyn std::fmt::Display| {
        RomError::invalid(file, format!("not a linked ELF program for the 68000 ({cause})"))
    };
    let parsed = ElfFile32::<BigEndian>::parse(elf).map_err(|error| wrong(&error))?;
    if parsed.elf_header().e_machine(BigEndian) != EM_68K {
        return Err(wrong(&"it is for another processor"));
    }
    if parsed.elf_header().e_type(BigEndian) != ET_EXEC {
        return Err(wrong(&"it is an object file or a library"));
    }
    Ok(parsed)
}
