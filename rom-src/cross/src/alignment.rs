//! Finds code in which GCC has put a word or a long at an odd address.
//!
//! GCC for Linux ignores `-mstrict-align`, since Linux needs a 68020. The translator and GCC's
//! flags leave it few occasions; this catches the rest before they can fault.

/// The functions at fault, in assembly that `-dP` has annotated with each instruction's RTL.
pub(crate) fn offenders(assembly: &str) -> Vec<&str> {
    let (mut function, mut offenders) = ("", Vec::new());
    for line in assembly.lines() {
        if line.starts_with('|') && line.split(']').any(is_unaligned) {
            offenders.push(function);
        } else if let Some(declared) = line.strip_prefix("\t.type\t") {
            function = declared.strip_suffix(", @function").unwrap_or(function);
        }
    }
    offenders.dedup();
    offenders
}

/// Memory is described as `[0 object+offset S2 A8`: a size in bytes and an alignment in bits.
/// Pushes and jump tables name no object, and their alignment means nothing.
fn is_unaligned(description: &str) -> bool {
    let Some((object, size)) = description.strip_suffix(" A8").and_then(|d| d.rsplit_once(" S"))
    else {
        return false;
    };
    let Some((object, offset)) = object.rsplit_once('+') else { return false };
    // A spilled register lies at a known offset in the frame, which is even.
    let is_even_spill = |offset: i32| object.ends_with("%sfp") && offset % 2 == 0;
    size != "1" && offset.parse().is_ok_and(|offset| !is_even_spill(offset))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_of_unknown_alignment_offend() {
        let offends = |operand| !offenders(&format!("| (mem {operand})")).is_empty();
        assert!(offends("[0 MEM[(u32 *)p_2]+1 S2 A8]") && offends("[5 %sfp+-181 S2 A8]"));
        for harmless in ["[0 *p+1 S1 A8]", "[0 *p+2 S2 A16]", "[0  S4 A8]", "[5 %sfp+-182 S4 A8]"] {
            assert!(!offends(harmless), "{harmless}");
        }
    }
}
