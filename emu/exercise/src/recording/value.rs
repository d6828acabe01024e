//! A control's value in words, as an exercise file has it.

use simnet83_abi::panel::{Action, CENTRE, Control, FULL, PRESSED, RELEASED};

use crate::input::{quoted, suggestion};

const SWITCH_WORDS: [(&str, u8); 4] =
    [("off", RELEASED), ("on", PRESSED), ("false", RELEASED), ("true", PRESSED)];

pub(super) fn write(control: Control, value: u8) -> String {
    // Three decimals tell all 121 positions apart.
    let share =
        |steps: f64, of: u8| ((steps * 1000.0 / f64::from(of)).round() / 1000.0).to_string();
    match control.action() {
        Action::Lever => share(f64::from(value), FULL),
        Action::Handle => share(f64::from(value) - f64::from(CENTRE), CENTRE),
        Action::Button | Action::Switch => SWITCH_WORDS[usize::from(value != RELEASED)].0.into(),
        Action::Selector(names) => names[usize::from(value)].into(),
        Action::Dial(..) | Action::Power | Action::Vernier | Action::Keys => value.to_string(),
    }
}

pub(super) fn read(control: Control, word: &str) -> Result<u8, String> {
    let wrong = |right: &str| format!("`{}` cannot be {}; {right}", control.key(), quoted(word));
    let steps = |least: f64, full: u8| {
        let share = word.parse().ok().filter(|share| (least..=1.0).contains(share));
        let share = share.ok_or_else(|| wrong(&format!("give a number from {least} to 1")))?;
        Ok::<f64, String>((share * f64::from(full)).round())
    };
    let choice = |choices: &[(&str, u8)]| {
        let names: Vec<_> = choices.iter().map(|(name, _)| name).collect();
        let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, value)| value).ok_or_else(|| wrong(&suggestion(word, &names)))
    };
    let number = |right: &str| {
        word.parse().ok().filter(|&value| control.accepts(value)).ok_or_else(|| wrong(right))
    };
    match control.action() {
        Action::Lever => Ok(steps(0.0, FULL)? as u8),
        Action::Handle => Ok((f64::from(CENTRE) + steps(-1.0, CENTRE)?) as u8),
        Action::Button | Action::Switch => choice(&SWITCH_WORDS),
        Action::Selector(names) => choice(&names.iter().copied().zip(0..).collect::<Vec<_>>()),
        Action::Dial(least, most) => number(&format!("give a whole number from {least} to {most}")),
        Action::Power => number("give 3 or 10"),
        Action::Vernier => number("give a whole number from 0 to 63"),
        Action::Keys => number("give an ASCII code from 32 to 126, or 13 for Return"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_of_every_control_is_read_as_it_was_written() {
        for control in Control::ALL {
            for value in (0..=u8::MAX).filter(|&value| control.accepts(value)) {
                assert_eq!(read(control, &write(control, value)), Ok(value), "{control:?}");
            }
        }
    }
}
