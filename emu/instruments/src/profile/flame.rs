//! A flame graph: one SVG picture with no script, in which each caller lies under what it calls.

use std::io::{self, Write};

use super::folder::Sheet;
use crate::markup::escaped;

const WIDTH: f64 = 1200.0;
const MARGIN: f64 = 10.0;
const ROW: f64 = 17.0;
const HEADING_ROWS: usize = 2;
/// Of the 11-pixel monospaced font.
const LETTER: f64 = 6.7;
/// Narrower bars could not be seen or pointed at.
const NARROWEST: f64 = 0.2;

type Stack<'a> = (&'a [String], u64);

struct Graph<'a> {
    out: &'a mut dyn Write,
    counts: &'static str,
    total: u64,
    rows: usize,
}

pub(super) fn write_graph(sheet: &Sheet, out: &mut dyn Write) -> io::Result<()> {
    let stacks: Vec<Stack> =
        sheet.ledger.stacks.iter().map(|(names, &count)| (names.as_slice(), count)).collect();
    let rows = HEADING_ROWS + stacks.iter().map(|(names, _)| names.len()).max().unwrap_or(0);
    let (width, height) = (WIDTH + 2.0 * MARGIN, rows as f64 * ROW + MARGIN);
    let (total, counts) = (sheet.ledger.total(), sheet.counts);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="11">
<rect width="100%" height="100%" fill="white"/>
<text x="{MARGIN}" y="20" font-size="14">{}: {total} {counts}</text>"#,
        escaped(&sheet.heading())
    )?;
    Graph { out, counts, total, rows }.row(&stacks, 0, 0)?;
    writeln!(out, "</svg>")
}

impl Graph<'_> {
    /// Draws sorted stacks that agree below `depth`, with `before` counts to their left.
    fn row(&mut self, stacks: &[Stack], depth: usize, mut before: u64) -> io::Result<()> {
        for group in stacks.chunk_by(|a, b| a.0.get(depth) == b.0.get(depth)) {
            let count = group.iter().map(|(_, count)| count).sum();
            if let Some(name) = group[0].0.get(depth).filter(|_| self.across(count) >= NARROWEST) {
                self.bar(name, depth, before, count)?;
                self.row(group, depth + 1, before)?;
            }
            before += count;
        }
        Ok(())
    }

    fn across(&self, count: u64) -> f64 {
        WIDTH * count as f64 / self.total as f64
    }

    fn bar(&mut self, name: &str, depth: usize, before: u64, count: u64) -> io::Result<()> {
        let (x, y) = (MARGIN + self.across(before), (self.rows - 1 - depth) as f64 * ROW);
        let width = self.across(count);
        // The same name has the same colour in every graph.
        let hue = name.bytes().fold(0, |hue, byte| (hue * 31 + u32::from(byte)) % 53);
        writeln!(
            self.out,
            r#"<g><title>{}: {count} {}, {:.2}%</title><rect x="{x:.2}" y="{y}" width="{width:.2}" height="{}" fill="hsl({hue},85%,68%)" stroke="white" stroke-width="0.4"/><text x="{:.2}" y="{}">{}</text></g>"#,
            escaped(name),
            self.counts,
            100.0 * width / WIDTH,
            ROW - 1.0,
            x + 2.0,
            y + 12.0,
            escaped(&tail(name, ((width - 4.0) / LETTER) as usize)),
        )
    }
}

/// As much of a name as fits. The end of a Rust path says the most.
fn tail(name: &str, room: usize) -> String {
    match name.chars().count() {
        letters if letters <= room => name.to_owned(),
        _ if room < 4 => String::new(),
        letters => ['…'].into_iter().chain(name.chars().skip(letters + 1 - room)).collect(),
    }
}
