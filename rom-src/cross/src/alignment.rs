//! Refuses code in which GCC has put a word or a long at an odd address.
//!
//! GCC for Linux ignores `-mstrict-align`, since Linux needs a 68020. The translator and GCC's
//! flags leave it no occasion that we know of; this catches one that we do not, at build time.

use anyhow::{Result, bail};

/// Checks assembly that `-dP` has annotated with each instruction's RTL.
pub(crate) fn check(assembly: &str) -> Result<()> {
    let mut function = "";
    for line in assembly.lines() {
        match line.strip_prefix('|') {
            Some(rtl) if rtl.split(']').any(is_unaligned) => {
                bail!("GCC made an unaligned access in {function}, which would fault:\n{line}")
            }
            None if !line.starts_with(['.', '\t']) => {
                function = line.strip_suffix(':').unwrap_or(function);
            }
            _ => {}
        }
    }
    Ok(())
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

    fn operand(description: &str) -> Result<()> {
        check(&format!(
            "step:\n|   (mem:HI (plus:SI (reg:SI 8 %a0) (const_int 1 [0x1])) {description})\n"
        ))
    }

    #[test]
    fn a_word_of_unknown_alignment_is_refused() {
        let error = operand("[0 MEM[(u32 *)p_2]+1 S2 A8]").unwrap_err();
        assert!(error.to_string().contains("in step"), "{error}");
    }

    #[test]
    fn bytes_aligned_words_and_pushes_pass() {
        for description in
            ["[0 *p_2+1 S1 A8]", "[0 *p_2+2 S2 A16]", "[0  S4 A8]", "[5 %sfp+-182 S4 A8]"]
        {
            operand(description).unwrap();
        }
    }
}
