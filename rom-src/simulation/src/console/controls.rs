//! Follows the controls through the panels' reports (report §13.1).

use simnet83_abi::panel::{
    Action, CENTRE, CODE_BIT, Control, Panel, RELEASED, TEN_POWER, VERNIER_STEPS,
};
use simnet83_abi::station_data::Magnification;

/// A handle's full travel, in the steps of a vernier.
pub(crate) const FINE_HANDLE: i16 = CENTRE as i16 * VERNIER_STEPS as i16;
/// The bit of a button's value which says that it has been pressed since the last tick.
const FRESH: u8 = 0x80;
/// More than four lines can bring in a tick.
const MOST_TYPED: usize = 16;

/// Where every control stands, and what has been pressed and typed since the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(2))]
pub(crate) struct Controls {
    values: [u8; Control::ALL.len()],
    has_fresh: bool,
    typed_count: u8,
    typed: [(Panel, u8); MOST_TYPED],
}

impl Controls {
    pub(crate) const AT_REST: Self = {
        let mut values = [0; Control::ALL.len()];
        let mut index = 0;
        while index < values.len() {
            values[index] = Control::ALL[index].rest();
            index += 1;
        }
        Self { values, has_fresh: false, typed_count: 0, typed: [(Panel::Driver, 0); _] }
    };

    /// Moves a control, unless it has no such position.
    pub(crate) fn set(&mut self, control: Control, value: u8) {
        let old = &mut self.values[control as usize];
        match control.action() {
            _ if !control.accepts(value) => {}
            Action::Keys => {
                if let Some(free) = self.typed.get_mut(usize::from(self.typed_count)) {
                    *free = (control.panel(), value);
                    self.typed_count += 1;
                }
            }
            Action::Button if *old & !FRESH == RELEASED && value != RELEASED => {
                (*old, self.has_fresh) = (value | FRESH, true);
            }
            _ => *old = value | *old & FRESH,
        }
    }

    /// Gives the controls as they are for one tick, so that each press and key counts once.
    pub(crate) fn take(&mut self) -> Self {
        let taken = *self;
        self.typed_count = 0;
        if core::mem::take(&mut self.has_fresh) {
            self.values.iter_mut().for_each(|value| *value &= !FRESH);
        }
        taken
    }

    #[inline]
    pub(crate) fn value(&self, control: Control) -> u8 {
        self.values[control as usize] & !FRESH
    }

    #[inline]
    pub(crate) fn is_on(&self, control: Control) -> bool {
        self.value(control) != RELEASED
    }

    #[inline]
    pub(crate) fn was_pressed(&self, button: Control) -> bool {
        self.values[button as usize] & FRESH != 0
    }

    pub(crate) fn typed(&self) -> &[(Panel, u8)] {
        &self.typed[..self.typed_count.into()]
    }

    /// A two-way handle's travel, up to [`FINE_HANDLE`] either way.
    #[inline]
    pub(crate) fn handle(&self, control: Control) -> i16 {
        let fine = control.vernier().map_or(0, |vernier| self.value(vernier));
        let coarse = i16::from(self.value(control)) * i16::from(VERNIER_STEPS);
        (coarse + i16::from(fine) - FINE_HANDLE).min(FINE_HANDLE)
    }

    pub(crate) fn magnification(&self) -> Magnification {
        match self.value(Control::Magnification) {
            TEN_POWER => Magnification::Ten,
            _ => Magnification::Three,
        }
    }
}

/// Pairs each line's codes with their values.
#[derive(Default)]
pub(crate) struct Decoder {
    named: [Option<Control>; Panel::ALL.len()],
}

impl Decoder {
    /// Takes a byte from a panel, and returns the report that it completes.
    pub(crate) fn take(&mut self, panel: Panel, byte: u8) -> Option<(Control, u8)> {
        let named = &mut self.named[panel.line()];
        if byte & CODE_BIT == 0 {
            return Some((named.take()?, byte));
        }
        *named = Control::with_code(panel, byte);
        None
    }
}

#[cfg(test)]
mod tests {
    use simnet83_cmos::drivers::duart::LINE_ERROR;

    use super::*;

    fn reports(bytes: &[(Panel, u8)]) -> Vec<(Control, u8)> {
        let mut decoder = Decoder::default();
        bytes.iter().filter_map(|&(panel, byte)| decoder.take(panel, byte)).collect()
    }

    #[test]
    fn each_line_keeps_its_own_place() {
        use Panel::{Driver, Gunner};
        let bytes = [(Driver, 0x80), (Gunner, 0x80), (Driver, 120), (Gunner, 30)];
        assert_eq!(reports(&bytes), [(Control::Throttle, 120), (Control::Traverse, 30)]);
    }

    #[test]
    fn a_lost_or_garbled_byte_costs_only_its_own_report() {
        let damaged: [&[u8]; 4] = [&[0x80], &[120], &[0x80, LINE_ERROR], &[LINE_ERROR, 120]];
        for first in damaged {
            let bytes = first.iter().chain(&[0x81, 7]).map(|&byte| (Panel::Driver, byte));
            assert_eq!(reports(&bytes.collect::<Vec<_>>()), [(Control::Steer, 7)]);
        }
    }

    #[test]
    fn a_press_counts_in_one_tick_however_short_or_long_it_is() {
        for values in [&[1, 0][..], &[1], &[1, 1]] {
            let mut controls = Controls::AT_REST;
            values.iter().for_each(|&value| controls.set(Control::Fire, value));
            assert!(controls.take().was_pressed(Control::Fire));
            controls.set(Control::Fire, values[values.len() - 1]);
            assert!(!controls.take().was_pressed(Control::Fire));
        }
    }

    #[test]
    fn a_control_keeps_its_place_when_given_one_that_it_lacks() {
        let mut controls = Controls::AT_REST;
        controls.set(Control::Throttle, 121);
        controls.set(Control::Magnification, 4);
        assert_eq!(controls, Controls::AT_REST);
    }
}
