//! The comparison as JUnit XML: a test case for each tank, and one for the state if it counts.

use std::io::{self, Write};

use super::Comparison;
use crate::markup::escaped;

pub(super) fn write(comparison: &Comparison, out: &mut dyn Write) -> io::Result<()> {
    let mut cases: Vec<(&str, Option<Vec<String>>)> = (comparison.tanks.iter())
        .map(|tank| (tank.name.as_str(), (!tank.agrees()).then(|| comparison.tank_lines(tank))))
        .collect();
    if comparison.options.strict {
        cases.push(("final state", comparison.state_line().map(|line| vec![line])));
    }
    let failures = cases.iter().filter(|(_, failure)| failure.is_some()).count();
    let totals = format!(r#"tests="{}" failures="{failures}" errors="0""#, cases.len());

    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, "<testsuites {totals}>")?;
    writeln!(out, r#"  <testsuite name="simnet83 diff" {totals}>"#)?;
    for (name, failure) in cases {
        writeln!(out, r#"    <testcase classname="simnet83.diff" name="{}">"#, escaped(name))?;
        if let Some(lines) = failure {
            let (message, details) = (escaped(&lines[0]), escaped(&lines.join("\n")));
            writeln!(out, r#"      <failure message="{message}">{details}</failure>"#)?;
        }
        writeln!(out, "    </testcase>")?;
    }
    writeln!(out, "    <system-out>{}</system-out>", escaped(&comparison.notes().join("\n")))?;
    writeln!(out, "  </testsuite>\n</testsuites>")
}
