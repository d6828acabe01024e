//! The three 68000 programs.

use simnet83_abi::registers;

/// One of the 68000 programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Program {
    /// Runs on a game station's simulation 68000.
    Simulation,
    /// Runs on a game station's graphics 68000.
    Graphics,
    /// Runs on the support station.
    Support,
}

impl Program {
    /// Every program.
    pub const ALL: [Self; 3] = [Self::Simulation, Self::Graphics, Self::Support];

    /// Its name, which is also its folder in `rom-src`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Simulation => "simulation",
            Self::Graphics => "graphics",
            Self::Support => "support",
        }
    }

    /// The name of its ELF file.
    pub fn file_name(self) -> String {
        format!("{}.elf", self.name())
    }

    /// The size of the memory that it runs in.
    pub fn memory_bytes(self) -> u32 {
        match self {
            Self::Simulation => registers::SIMULATION_MEMORY_BYTES,
            Self::Graphics => registers::GRAPHICS_MEMORY_BYTES,
            Self::Support => registers::SUPPORT_MEMORY_BYTES,
        }
    }
}
