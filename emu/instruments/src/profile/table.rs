//! A profile as text, heaviest first.

use std::collections::BTreeMap;
use std::io::{self, Write};

use simnet83_exercise::milliseconds;
use simnet83_machine::Time;

use super::folder::{Sheet, Times};

pub(super) fn write_tables(sheet: &Sheet, out: &mut dyn Write) -> io::Result<()> {
    let ledger = &sheet.ledger;
    writeln!(out, "{}: {} {}", sheet.heading(), ledger.total(), sheet.counts)?;
    if let Some(Times { busy, waiting, idle, frames, .. }) = sheet.times {
        let [busy, waiting, idle, elapsed] =
            [busy, waiting, idle, busy + waiting + idle].map(milliseconds);
        writeln!(
            out,
            "busy {busy:.4} + waiting {waiting:.4} + idle {idle:.4} = {elapsed:.4} ms; {frames} frames"
        )?;
    }
    write_table(sheet, "function, inlined or not", &ledger.functions, None, out)?;
    if !ledger.routines.is_empty() {
        let heading = "routine, with all that it calls";
        write_table(sheet, heading, &ledger.routines, Some(&ledger.calls), out)?;
    }
    write_table(sheet, "line", &ledger.lines, None, out)
}

fn write_table(
    sheet: &Sheet,
    heading: &str,
    counts: &BTreeMap<String, u64>,
    calls: Option<&BTreeMap<String, u64>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let total = sheet.ledger.total() as f64;
    let drawing = sheet.times.filter(|times| times.frames > 0);
    write!(out, "\n{:>12}   share", sheet.counts)?;
    drawing.map(|_| write!(out, "  ms/frame")).transpose()?;
    calls.map(|_| write!(out, "     calls")).transpose()?;
    writeln!(out, "  {heading}")?;
    for (name, count) in heaviest_first(counts) {
        write!(out, "{count:12} {:6.2}%", 100.0 * count as f64 / total)?;
        if let Some(Times { cycle, frames, .. }) = drawing {
            write!(out, " {:9.3}", milliseconds(Time(count * cycle.0)) / frames as f64)?;
        }
        calls.map(|calls| write!(out, " {:9}", calls.get(name).unwrap_or(&0))).transpose()?;
        writeln!(out, "  {name}")?;
    }
    Ok(())
}

fn heaviest_first(counts: &BTreeMap<String, u64>) -> Vec<(&String, u64)> {
    let mut rows: Vec<_> = counts.iter().map(|(name, &count)| (name, count)).collect();
    rows.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    rows
}

/// One line for each stack, as flame-graph tools read them.
pub(super) fn write_folded(sheet: &Sheet, out: &mut dyn Write) -> io::Result<()> {
    let mut stacks = sheet.ledger.stacks.iter();
    stacks.try_for_each(|(stack, count)| writeln!(out, "{} {count}", stack.join(";")))
}
