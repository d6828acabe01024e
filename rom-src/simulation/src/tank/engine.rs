//! The turbine and its fuel.

use simnet83_abi::catalogue::Vehicle;
use simnet83_abi::happening::Happening;
use simnet83_abi::panel::{Control, FULL};
use simnet83_cmos::time::TICKS_A_SECOND;
use simnet83_fixed::mul_div;

use super::performance::ticks;
use crate::console::Controls;
use crate::outside::Outside;

/// Drops in a tenth of a litre. At a litre an hour, a tick burns one.
const DROPS: u32 = 360 * TICKS_A_SECOND as u32;

/// Hundreds of revolutions a minute.
const IDLE: u8 = 9;
const TACTICAL_IDLE: u8 = 13;
const FLAT_OUT: u8 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Off,
    /// With so many ticks to go.
    Starting(u16),
    Running,
}

pub(super) struct Engine {
    state: State,
    drops: u32,
    /// In sixteenths of the gauge's unit.
    revolutions: u16,
}

impl Engine {
    /// One that is running, on so many tenths of a litre.
    pub(super) fn new(fuel: u32) -> Self {
        Self { state: State::Running, drops: fuel * DROPS, revolutions: u16::from(IDLE) << 4 }
    }

    pub(super) fn is_running(&self) -> bool {
        self.state == State::Running
    }

    /// Hundreds a minute.
    pub(super) fn revolutions(&self) -> u8 {
        (self.revolutions >> 4) as u8
    }

    /// In tenths of a litre.
    pub(super) fn fuel(&self) -> u32 {
        self.drops.div_ceil(DROPS)
    }

    pub(super) fn refuel(&mut self, fuel: u32) {
        self.drops += fuel * DROPS;
    }

    pub(super) fn step(
        &mut self,
        controls: &Controls,
        make: &Vehicle,
        is_broken: bool,
        out: &mut Outside,
    ) {
        let must_stop = is_broken || self.drops == 0 || controls.was_pressed(Control::Shutoff);
        self.state = match self.state {
            State::Running if must_stop => {
                if self.drops == 0 {
                    out.note(Happening::OutOfFuel);
                }
                out.note(Happening::EngineStopped);
                State::Off
            }
            _ if must_stop => State::Off,
            State::Off if controls.was_pressed(Control::Start) => {
                State::Starting(ticks(make.starting))
            }
            State::Starting(0) => {
                out.note(Happening::EngineStarted);
                State::Running
            }
            State::Starting(left) => State::Starting(left - 1),
            state => state,
        };
        let throttle = match controls.value(Control::Throttle) {
            0 if controls.is_on(Control::TacticalIdle) => {
                (TACTICAL_IDLE - IDLE) * FULL.div_ceil(FLAT_OUT - IDLE)
            }
            throttle => throttle,
        };
        let between = |idle: u16, full: u16| match throttle {
            0 => idle,
            _ => idle.wrapping_add_signed(mul_div(
                full as i16 - idle as i16,
                throttle.into(),
                FULL.into(),
            )),
        };
        let (wanted, burn) = match self.state {
            State::Off => (0, 0),
            State::Starting(_) => (u16::from(IDLE) << 3, make.idle_burn),
            State::Running => (
                between(u16::from(IDLE) << 4, u16::from(FLAT_OUT) << 4),
                between(make.idle_burn, make.full_burn),
            ),
        };
        self.revolutions = wanted.clamp(self.revolutions.saturating_sub(2), self.revolutions + 3);
        self.drops = self.drops.saturating_sub(burn.into());
    }
}
