//! `[vehicles]` and `[ordnance]`: the bundled files, then a file of the user's, then single figures.

use simnet83_abi::catalogue::{Catalogue, Figure, Figures};
use simnet83_abi::panel::RACKS;

use super::{Attachments, check_format};
use crate::bundled::Shelf;
use crate::input::{InputError, Node, Place};

/// One table's figures, and their words.
type Section<'a> = Vec<(&'static Figure, &'a mut u16)>;

fn section<T: Figures>(table: &mut T) -> Section<'_> {
    T::FIGURES.iter().zip(table.words()).collect()
}

pub(super) fn read(
    exercise: &Node,
    attachments: &mut Attachments,
) -> Result<Catalogue, InputError> {
    let mut catalogue = Catalogue::default();
    for name in ["vehicles", "ordnance"] {
        let bundled = Node::parse(Shelf::Catalogue.text(name)?, &Place::whole(name))?;
        apply(&bundled, name, "format", &mut catalogue)?;
        let Some(table) = exercise.child(name) else { continue };
        if let Some(file) = table.child("file") {
            apply(&attachments.document(file)?, name, "format", &mut catalogue)?;
        }
        apply(table, name, "file", &mut catalogue)?;
    }
    Ok(catalogue)
}

fn apply(
    node: &Node,
    name: &str,
    other_key: &str,
    catalogue: &mut Catalogue,
) -> Result<(), InputError> {
    let Catalogue {
        tanks: [m1, t72],
        fleets: [supply, repair],
        flights,
        lethalities,
        battery,
        shell,
    } = catalogue;
    let ([sabot, heat], [sabot_hit, heat_hit]) = (flights, lethalities);
    let both = |first, second| [first, second].into_iter().flatten().collect::<Section>();
    let sections = match name {
        "vehicles" => vec![
            ("m1", section(m1)),
            ("t72", section(t72)),
            ("supply", section(supply)),
            ("repair", section(repair)),
        ],
        _ => vec![
            ("sabot", both(section(sabot), section(sabot_hit))),
            ("heat", both(section(heat), section(heat_hit))),
            ("artillery", both(section(battery), section(shell))),
        ],
    };
    let keys: Vec<_> = sections.iter().map(|(key, _)| *key).chain([other_key]).collect();
    let title = format!("the {name}");
    let table = node.table(&title, &keys)?;
    table.optional("format", check_format)?;
    for (key, mut section) in sections {
        table.optional(key, |node| fill(node, &mut section))?;
    }
    Ok(())
}

fn fill(node: &Node, section: &mut Section) -> Result<(), InputError> {
    let (title, keys) = (format!("[{}]", node.key), section.iter().map(|(figure, _)| figure.key));
    let table = node.table(&title, &keys.collect::<Vec<_>>())?;
    for (figure, word) in section.iter_mut() {
        let scale = f64::from(figure.scale);
        let range = f64::from(figure.least) / scale..=f64::from(figure.most) / scale;
        if let Some(number) = table.optional(figure.key, |node| node.number(range))? {
            **word = (number * scale).round() as u16;
        }
    }
    let shares: [(&[&str], u16); 2] = [
        (&["destroys", "mobility", "firepower", "radio"], 100),
        (&["sabot", "heat"], RACKS.into()),
    ];
    for (keys, most) in shares {
        let words = section.iter().filter(|(figure, _)| keys.contains(&figure.key));
        let sum: u16 = words.map(|(_, word)| **word).sum();
        if let Some(written) = keys.iter().find_map(|key| table.get(key)).filter(|_| sum > most) {
            let keys = keys.join("` + `");
            return Err(written
                .place
                .error(format!("`{keys}` in {title} come to {sum}, and the most is {most}")));
        }
    }
    Ok(())
}
