//! `[[tank]]`.

use simnet83_abi::disk::Side;
use simnet83_abi::units::{Angle, Fine};

use super::{Move, Notices, control, measure};
use crate::input::{InputError, Node, quoted};
use crate::{limits, name};

const KEYS: &[&str] =
    &["name", "side", "position", "heading", "turret", "displays", "control", "script", "crew"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tank {
    pub(crate) name: String,
    pub(crate) side: Side,
    pub(crate) position: [Fine; 2],
    pub(crate) heading: Angle,
    pub(crate) turret: Angle,
    pub(crate) displays: bool,
    /// In order of time.
    pub(crate) moves: Vec<Move>,
}

pub(super) fn read_all(nodes: &[Node], notices: &mut Notices) -> Result<Vec<Tank>, InputError> {
    let mut tanks = Vec::new();
    for node in nodes {
        tanks.push(read(node, &tanks, notices)?);
    }
    Ok(tanks)
}

fn read(node: &Node, earlier: &[Tank], notices: &mut Notices) -> Result<Tank, InputError> {
    let table = node.table("[[tank]]", KEYS)?;
    if let Some(missing) = table.get("script").or(table.get("crew")) {
        return Err(missing.place.error(format!(
            "this version cannot run a `{}`; move the tank's controls with [[tank.control]]",
            missing.key
        )));
    }
    let sides = [("blue", Side::Blue), ("red", Side::Red)];
    Ok(Tank {
        name: read_name(table.require("name", "\"A11\"")?, earlier)?,
        side: table.optional("side", |node| node.choice(&sides))?.unwrap_or_default(),
        position: measure::position(table.require("position", "[50000, 50000]")?)?,
        heading: table.optional("heading", measure::angle)?.unwrap_or_default(),
        turret: table.optional("turret", measure::angle)?.unwrap_or_default(),
        displays: table.optional("displays", Node::flag)?.unwrap_or(true),
        moves: control::read_all(table.list("control", limits::CONTROLS)?, notices)?,
    })
}

fn read_name(node: &Node, earlier: &[Tank]) -> Result<String, InputError> {
    let written = name::composed(node.text()?);
    let shown = quoted(&written);
    if let Some(objection) = name::objection(&written) {
        return Err(node.place.error(format!(
            "the name {shown} {objection}; it names the tank's folder, so use one like \"A11\""
        )));
    }
    let cause = match earlier.iter().find(|tank| name::folded(&tank.name) == name::folded(&written))
    {
        None => return Ok(written),
        Some(tank) if tank.name == written => format!("two tanks are named {shown}"),
        Some(tank) => format!(
            "the names {shown} and {} differ only in case, and would share a folder on some systems",
            quoted(&tank.name)
        ),
    };
    Err(node.place.error(format!("{cause}; give each tank a name of its own")))
}
