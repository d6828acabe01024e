//! Follows the controls through the panels' reports (report §13.1).

use simnet83_abi::panel::{CENTRE, CODE_BIT, Control, Panel, TEN_POWER};
use simnet83_abi::station_data::Magnification;

/// Where every control stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Controls([u8; Control::ALL.len()]);

impl Controls {
    pub(crate) const AT_REST: Self = {
        let mut values = [0; Control::ALL.len()];
        let mut index = 0;
        while index < values.len() {
            values[index] = Control::ALL[index].rest();
            index += 1;
        }
        Self(values)
    };

    /// Moves a control, unless it has no such position.
    pub(crate) fn set(&mut self, control: Control, value: u8) {
        if control.accepts(value) {
            self.0[control as usize] = value;
        }
    }

    /// A lever's travel, from 0 to `FULL`.
    pub(crate) fn lever(&self, control: Control) -> i16 {
        self.0[control as usize].into()
    }

    /// A two-way handle's travel, up to `CENTRE` either way.
    pub(crate) fn handle(&self, control: Control) -> i16 {
        self.lever(control) - i16::from(CENTRE)
    }

    pub(crate) fn magnification(&self) -> Magnification {
        match self.0[Control::Magnification as usize] {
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
    fn a_control_keeps_its_place_when_given_one_that_it_lacks() {
        let mut controls = Controls::AT_REST;
        controls.set(Control::Throttle, 121);
        controls.set(Control::Magnification, 4);
        assert_eq!(controls, Controls::AT_REST);
    }
}
