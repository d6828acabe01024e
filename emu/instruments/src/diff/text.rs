//! The comparison in words. The terminal, HTML and JUnit reports share these sentences.

use std::fmt;

use simnet83_exercise::printable;

use super::Comparison;
use super::compare::{FrameDifference, TankComparison, ViewDifference};
use super::pictures::PixelCount;
use super::run::advice;

fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl fmt::Display for ViewDifference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(PixelCount { pixels, first, colours }) = self.count else {
            return write!(f, "{}: the hashes differ", self.view);
        };
        let mut parts = Vec::new();
        if let Some((x, y)) = first {
            let lead = if pixels == 1 { "" } else { "the first " };
            parts.push(format!("{}, {lead}at ({x}, {y})", counted(pixels, "pixel")));
        }
        if colours > 0 {
            parts.push(format!("{} of the colour table", counted(colours, "colour")));
        }
        if parts.is_empty() {
            parts.push("the hashes differ, though the 8-bit pictures do not".to_owned());
        }
        write!(f, "{}: {}", self.view, parts.join("; "))
    }
}

impl FrameDifference {
    fn lines(&self) -> impl Iterator<Item = String> {
        let figures = self.figures.iter().map(|figure| {
            format!("{}: {} against {}", figure.name, figure.values[0], figure.values[1])
        });
        self.views.iter().map(ToString::to_string).chain(figures)
    }
}

impl Comparison {
    pub(super) fn verdict(&self) -> &'static str {
        if self.agrees() { "The runs agree." } else { "The runs differ." }
    }

    /// What happened to one tank: a headline, then the details of its first differing frame.
    pub(super) fn tank_lines(&self, tank: &TankComparison) -> Vec<String> {
        let name = printable(&tank.name);
        let [a, b] = self.runs.each_ref().map(|run| &run.label);
        let mut lines = match tank.frames {
            [Some(_), None] => vec![format!("{name}: only in {a}")],
            [None, _] => vec![format!("{name}: only in {b}")],
            [Some(m), Some(n)] if m != n => {
                vec![format!("{name}: the frame count differs, {m} in {a} and {n} in {b}")]
            }
            _ => Vec::new(),
        };
        let compared = counted(tank.frames_compared(), "frame");
        if let Some(first) = tank.differing.first() {
            let (index, differing) = (first.index, tank.differing.len());
            lines.push(format!(
                "{name}: first differs at frame {index} ({differing} of {compared})"
            ));
            lines.extend(first.lines().map(|line| format!("    {line}")));
        } else if tank.frames.iter().all(Option::is_some) {
            lines.push(format!("{name}: no difference in {compared}"));
        }
        if tank.tolerated > 0 {
            let views = counted(tank.tolerated, "view");
            let tolerance = counted(self.options.tolerance, "pixel");
            lines.push(format!("    {views} within the tolerance of {tolerance}"));
        }
        lines
    }

    pub(super) fn state_line(&self) -> Option<String> {
        let [a, b] = self.runs.each_ref().map(|run| printable(&run.record.state));
        self.state_differs().then(|| format!("The final state differs: {a} against {b}."))
    }

    /// What may explain a difference, or help to look into it.
    pub(super) fn notes(&self) -> Vec<String> {
        let [a, b] = self.runs.each_ref().map(|run| &run.record);
        let inputs = [("ROMs", &a.roms, &b.roms), ("hardware", &a.hardware, &b.hardware)];
        let changed = inputs.into_iter().filter(|(_, a, b)| a != b).map(|(what, a, b)| {
            format!("The runs used different {what}: {} against {}.", printable(a), printable(b))
        });
        let by_hash = self.tanks.iter().find_map(|tank| {
            let (frame, difference) = tank.differing_views().find(|(_, v)| v.count.is_none())?;
            let advice = advice(&self.runs, &tank.name, frame, difference.view);
            Some(format!("Where a picture is missing, only hashes were compared. {advice}"))
        });
        changed.chain(by_hash).collect()
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tanks = self.tanks.iter().flat_map(|tank| self.tank_lines(tank));
        for line in tanks.chain(self.state_line()).chain(self.notes()) {
            writeln!(f, "{line}")?;
        }
        writeln!(f, "{}", self.verdict())
    }
}
