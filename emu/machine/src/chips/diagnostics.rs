//! The diagnostic port: see [`simnet83_abi::registers::diagnostics`].

use serde::{Deserialize, Serialize};
use simnet83_abi::registers::diagnostics::{
    FAULT_ADDRESS, FAULT_PC, FAULT_VECTOR, LOG, PANIC_FILE, PANIC_FILE_LENGTH, PANIC_LINE,
    SELF_TEST, STAGE,
};
use simnet83_adage::Time;

use crate::bus::{BusError, Registers, set_half};

const PANIC_FILE_LOW: u32 = PANIC_FILE + 2;
const FAULT_PC_LOW: u32 = FAULT_PC + 2;
const FAULT_ADDRESS_LOW: u32 = FAULT_ADDRESS + 2;
const LOG_END: u32 = LOG + 4 * 256;

/// Something that the firmware has said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Report {
    Stage(u16),
    SelfTest(u16),
    Log { tag: u8, value: u32 },
    Panic { file: u32, file_length: u16, line: u16 },
    Fault { vector: u16, pc: u32, address: u32 },
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Diagnostics {
    log_value: u32,
    panic_file: u32,
    panic_file_length: u16,
    fault_pc: u32,
    fault_address: u32,
    /// Emptied after every instruction.
    #[serde(skip)]
    pub(crate) reports: Vec<(Time, Report)>,
}

impl Diagnostics {
    fn latch(&mut self, register: u32, value: u16) -> Result<Option<Report>, BusError> {
        match register {
            STAGE => return Ok(Some(Report::Stage(value))),
            SELF_TEST => return Ok(Some(Report::SelfTest(value))),
            PANIC_LINE => {
                let (file, file_length) = (self.panic_file, self.panic_file_length);
                return Ok(Some(Report::Panic { file, file_length, line: value }));
            }
            FAULT_VECTOR => {
                let (pc, address) = (self.fault_pc, self.fault_address);
                return Ok(Some(Report::Fault { vector: value, pc, address }));
            }
            PANIC_FILE | PANIC_FILE_LOW => set_half(&mut self.panic_file, register, value),
            PANIC_FILE_LENGTH => self.panic_file_length = value,
            FAULT_PC | FAULT_PC_LOW => set_half(&mut self.fault_pc, register, value),
            FAULT_ADDRESS | FAULT_ADDRESS_LOW => set_half(&mut self.fault_address, register, value),
            LOG..LOG_END => {
                set_half(&mut self.log_value, register, value);
                let tag = ((register - LOG) / 4) as u8;
                let is_low_half = register & 2 != 0;
                return Ok(is_low_half.then_some(Report::Log { tag, value: self.log_value }));
            }
            _ => return Err(BusError::Unmapped),
        }
        Ok(None)
    }
}

impl Registers for Diagnostics {
    fn read(&mut self, _: Time, register: u32) -> Result<u16, BusError> {
        match register {
            STAGE..=FAULT_VECTOR | LOG..LOG_END => Ok(0),
            _ => Err(BusError::Unmapped),
        }
    }

    fn write(&mut self, at: Time, register: u32, value: u16) -> Result<(), BusError> {
        let report = self.latch(register, value)?;
        self.reports.extend(report.map(|report| (at, report)));
        Ok(())
    }
}
