//! `[[fault]]`: what goes wrong with the equipment itself.

use std::ops::Range;

use simnet83_machine::Time;

use super::{Tank, measure};
use crate::input::{InputError, Node, Table};

/// Times are after Start, and tanks are numbered from 0.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    Cable(Range<Time>),
    Panels { tank: usize, spell: Range<Time>, per_thousand: u16 },
    SelfTest { tank: usize },
}

pub(super) fn read(node: &Node, tanks: &[Tank]) -> Result<Fault, InputError> {
    const ALL: &[&str] = &["kind", "at", "duration", "tank", "share"];
    let kinds = ["cable", "panels", "self-test"].map(|kind| (kind, kind));
    let kind = node.table("[[fault]]", ALL)?.require("kind", "\"cable\"")?.choice(&kinds)?;
    let tank = |table: &Table| {
        let names: Vec<_> = tanks.iter().map(|tank| tank.name.as_str()).zip(0..).collect();
        table.require("tank", "\"A11\"")?.choice(&names)
    };
    let spell = |table: &Table| {
        let at = measure::moment(table.require("at", "10")?)?;
        Ok::<_, InputError>(at..at + measure::moment(table.require("duration", "5")?)?)
    };
    Ok(match kind {
        "cable" => Fault::Cable(spell(&node.table("a cable's fault", &ALL[..3])?)?),
        "self-test" => {
            Fault::SelfTest { tank: tank(&node.table("a self-test's fault", &["kind", "tank"])?)? }
        }
        _ => {
            let table = node.table("the panels' fault", ALL)?;
            let share = table.optional("share", |node| node.number(0.0..=1.0))?.unwrap_or(0.1);
            Fault::Panels {
                tank: tank(&table)?,
                spell: spell(&table)?,
                per_thousand: (share * 1000.0).round() as u16,
            }
        }
    })
}
