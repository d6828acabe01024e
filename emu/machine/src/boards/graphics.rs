//! The graphics 68000's half of the processor board: the Adage port and microcode PROM (§7.2.3.1).

use simnet83_abi::registers::{MICROCODE_PROM, MICROCODE_PROM_BYTES, adage, shared};
use simnet83_adage::{Scheduler, Time};

use crate::bus::{Access, Board, BusError, Refusal, Reply, highest_level, register_block};
use crate::chips::adage_port::AdagePort;
use crate::chips::configuration::Configuration;
use crate::chips::shared::SharedPort;
use crate::computer::Wiring;
use crate::journal::Journal;

pub(crate) struct GraphicsBoard<'a> {
    pub(crate) port: &'a mut AdagePort,
    pub(crate) prom: &'a [u8],
    pub(crate) shared: SharedPort<'a>,
    pub(crate) configuration: Configuration,
    pub(crate) journal: &'a mut Journal,
    pub(crate) scheduler: Scheduler,
}

impl GraphicsBoard<'_> {
    fn access_prom(&self, offset: usize, access: Access) -> Result<Reply, Refusal> {
        if access.written.is_some() {
            return Err(BusError::ReadOnly.into());
        }
        let bytes = [offset, offset + 1].map(|offset| self.prom.get(offset).copied().unwrap_or(0));
        Ok(Reply::Buffer(u16::from_be_bytes(bytes)))
    }
}

impl Board for GraphicsBoard<'_> {
    fn take_in(&mut self, now: Time) {
        self.port.take_in(now);
        self.shared.take_in(now);
    }

    fn next_event(&self) -> Time {
        self.port.next_event().min(self.shared.next_event())
    }

    fn interrupt_level(&self) -> u8 {
        highest_level([
            (self.port.interrupting(), adage::INTERRUPT_LEVEL),
            (self.shared.interrupting(), shared::INTERRUPT_LEVEL),
        ])
    }

    fn access(&mut self, access: Access) -> Result<Reply, Refusal> {
        match register_block(access.address) {
            adage::BASE => self.port.access(access, self.scheduler),
            shared::BASE => access.on_registers(&mut self.shared),
            _ => match access.within(MICROCODE_PROM, MICROCODE_PROM_BYTES) {
                Some(offset) => self.access_prom(offset, access),
                None => self.shared.access_memory(access),
            },
        }
    }
}

impl Wiring for GraphicsBoard<'_> {
    fn configuration(&self) -> Configuration {
        self.configuration
    }

    fn journal(&mut self) -> &mut Journal {
        self.journal
    }
}
