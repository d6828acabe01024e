//! Keeps the panels' indicators as they should be, and both ends of each line in step.
//!
//! A line carries under five bytes a tick, so each gets at most one change in a tick. Five times a
//! second it is also asked for one control and told one indicator again, which in time puts right
//! whatever a lost or garbled byte has done.

use simnet83_abi::panel::{Action, Control, GET, HYSTERESIS, Indicator, Noise, Panel, RESET, SET};

use crate::outside::Wiring;

const MOST: usize = Indicator::count_on(Panel::Loader) as usize;
const TICKS_A_CHECK: u8 = 10;
/// The driver's hands and foot are not steady to one step.
const LEVER_HYSTERESIS: u8 = 2;

#[derive(Clone, Copy)]
struct Line {
    wanted: [u8; MOST],
    sent: [u8; MOST],
    is_behind: bool,
    next_control: u8,
    next_indicator: u8,
}

pub(crate) struct Lamps {
    lines: [Line; Panel::ALL.len()],
    noise: Option<Noise>,
    ticks: u8,
}

impl Lamps {
    /// Resets the panels, and asks how their controls stand.
    pub(crate) fn start(wiring: &mut dyn Wiring) -> Self {
        Panel::ALL.into_iter().for_each(|panel| wiring.tell(panel, &[RESET]));
        for control in [Control::Throttle, Control::Steer, Control::Brake] {
            wiring.tell(control.panel(), &[HYSTERESIS, control.code(), LEVER_HYSTERESIS]);
        }
        Control::ALL.into_iter().for_each(|control| ask(control, wiring));
        let (wanted, sent) = ([0; MOST], [0; MOST]);
        let line = Line { wanted, sent, is_behind: false, next_control: 0, next_indicator: 0 };
        Self { lines: [line; _], noise: None, ticks: 0 }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, indicator: Indicator, value: impl Into<u8>) {
        let (line, value) = (&mut self.lines[indicator.panel().line()], value.into().min(0x7F));
        if core::mem::replace(&mut line.wanted[usize::from(indicator.number())], value) != value {
            line.is_behind = true;
        }
    }

    /// Of two noises in one tick, only the first is made.
    pub(crate) fn sound(&mut self, noise: Noise) {
        self.noise.get_or_insert(noise);
    }

    pub(crate) fn tick(&mut self, wiring: &mut dyn Wiring) {
        self.ticks = if self.ticks + 1 < TICKS_A_CHECK { self.ticks + 1 } else { 0 };
        for (panel, line) in Panel::ALL.into_iter().zip(&mut self.lines) {
            if let Some(noise) = self.noise.take_if(|_| panel == Indicator::NOISE.panel()) {
                wiring.tell(panel, &[SET, Indicator::NOISE.code(), noise as u8]);
            } else if line.is_behind {
                line.catch_up(panel, wiring);
            }
            if self.ticks == 2 * panel as u8 {
                line.check(panel, wiring);
            }
        }
    }
}

impl Line {
    #[inline(never)]
    fn catch_up(&mut self, panel: Panel, wiring: &mut dyn Wiring) {
        let pairs = self.wanted.iter().zip(&self.sent);
        let mut pairs = pairs.take(Indicator::count_on(panel).into());
        match pairs.position(|(wanted, sent)| wanted != sent) {
            Some(number) => self.send(panel, number as u8, wiring),
            None => self.is_behind = false,
        }
    }

    #[inline(never)]
    fn check(&mut self, panel: Panel, wiring: &mut dyn Wiring) {
        let controls = Control::of(panel);
        self.next_control = (self.next_control + 1) % controls.len() as u8;
        ask(controls[usize::from(self.next_control)], wiring);
        self.next_indicator = (self.next_indicator + 1) % Indicator::count_on(panel);
        self.send(panel, self.next_indicator, wiring);
    }

    fn send(&mut self, panel: Panel, number: u8, wiring: &mut dyn Wiring) {
        let value = self.wanted[usize::from(number)];
        self.sent[usize::from(number)] = value;
        wiring.tell(panel, &[SET, u8::MAX - number, value]);
    }
}

fn ask(control: Control, wiring: &mut dyn Wiring) {
    if control.action() != Action::Keys {
        wiring.tell(control.panel(), &[GET, control.code()]);
    }
}
