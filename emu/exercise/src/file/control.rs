//! `[[tank.control]]`: a hand on the panels.

use simnet83_abi::panel::{self, Control};
use simnet83_machine::Time;

use super::{Notices, measure};
use crate::input::{InputError, Node};

const CONTROLS: [(&str, Control); 9] = [
    ("throttle", Control::Throttle),
    ("steer", Control::Steer),
    ("brake", Control::Brake),
    ("traverse", Control::Traverse),
    ("elevate", Control::Elevate),
    ("magnification", Control::Magnification),
    ("load", Control::Load),
    ("lase", Control::Lase),
    ("fire", Control::Fire),
];

/// How long a hand stays on a momentary switch.
const PRESS: Time = Time::from_millis(100);

/// One control put in one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Move {
    /// After Start.
    pub(crate) at: Time,
    pub(crate) control: Control,
    /// As the panel reports it.
    pub(crate) value: u8,
}

impl Move {
    /// The control's key in the exercise file.
    pub(crate) fn key(&self) -> &'static str {
        CONTROLS.iter().find(|(_, control)| *control == self.control).map_or("", |(key, _)| key)
    }
}

fn is_momentary(control: Control) -> bool {
    matches!(control, Control::Load | Control::Lase | Control::Fire)
}

pub(super) fn read_all(nodes: &[Node], notices: &mut Notices) -> Result<Vec<Move>, InputError> {
    let keys: Vec<&str> = ["at"].into_iter().chain(CONTROLS.map(|(key, _)| key)).collect();
    let mut moves = Vec::new();
    for node in nodes {
        let table = node.table("[[tank.control]]", &keys)?;
        let at = measure::moment(table.require("at", "1.0")?)?;
        for (key, control) in CONTROLS {
            let Some(node) = table.get(key) else { continue };
            let value = read_value(node, control)?;
            if is_momentary(control) {
                if value == panel::RELEASED {
                    continue;
                }
                let notice = "works the switch on the panel, and nothing more: \
                              this version has no gunnery";
                notices.add(&node.place, format!("`{key}` {notice}"));
            }
            moves.push(Move { at, control, value });
        }
    }
    moves.sort_by_key(|one| one.at);
    Ok(with_releases(&moves))
}

fn read_value(node: &Node, control: Control) -> Result<u8, InputError> {
    let travel = |fraction: f64| (fraction * f64::from(panel::FULL)).round() as u8;
    match control {
        Control::Throttle | Control::Brake => node.number(0.0..=1.0).map(travel),
        Control::Steer | Control::Traverse | Control::Elevate => {
            // Rounded about the centre, so that left and right mirror each other.
            let offset = (node.number(-1.0..=1.0)? * f64::from(panel::CENTRE)).round() as i8;
            Ok(panel::CENTRE.saturating_add_signed(offset))
        }
        Control::Magnification => match node.as_number() {
            Some(3.0) => Ok(panel::THREE_POWER),
            Some(10.0) => Ok(panel::TEN_POWER),
            _ => Err(node.mistake("3 or 10")),
        },
        Control::Load => node.choice(&[("sabot", panel::LOAD_SABOT), ("heat", panel::LOAD_HEAT)]),
        Control::Lase | Control::Fire => {
            Ok(if node.flag()? { panel::PRESSED } else { panel::RELEASED })
        }
    }
}

/// Lets go of each momentary switch, in time for its next press.
fn with_releases(moves: &[Move]) -> Vec<Move> {
    let mut all = Vec::new();
    for (index, &one) in moves.iter().enumerate() {
        all.push(one);
        if is_momentary(one.control) {
            let next = moves[index + 1..].iter().find(|next| next.control == one.control);
            let held = next.map_or(PRESS, |next| PRESS.min(Time((next.at - one.at).0 / 2)));
            all.push(Move { at: one.at + held, value: panel::RELEASED, ..one });
        }
    }
    all.sort_by_key(|one| one.at);
    all
}
