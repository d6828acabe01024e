//! `core::fmt` and strings.

use crate::trial::Trial;

pub(crate) fn formatted_numbers(trial: &mut Trial) {
    let (any, width) = (trial.edgy(64), trial.below(24));
    let (byte, word, long, quad) = (any as u8, any as i16, any as i32, any as i64);
    trial.record_text(format_args!("{byte} {word:+} {long:>width$} {quad} {any:*^25}"));
    trial.record_text(format_args!("{byte:#010b} {word:o} {long:#x} {any:016X} {long:.2e}"));
}

pub(crate) fn formatted_structures(trial: &mut Trial) {
    #[derive(Debug)]
    #[expect(dead_code, reason = "only `Debug` reads the fields")]
    struct Report<'a> {
        place: (i16, u32),
        seen: &'a [Option<bool>],
        sign: char,
        call: Result<&'a str, core::cmp::Ordering>,
    }
    let any = trial.random();
    let report = Report {
        place: (any as i16, trial.random()),
        seen: &[None, Some(any & 1 == 0), Some(true)][trial.below(4)..],
        sign: char::from_u32(any % 0x900).unwrap_or('?'),
        call: if any & 6 == 0 { Err(any.cmp(&(1 << 31))) } else { Ok("\"Blue\"\t1\u{300}") },
    };
    trial.record_text(format_args!("{report:?} {report:#?} {:-<7.3}", "gunner"));
}

pub(crate) fn strings(trial: &mut Trial) {
    const TEXT: &str =
        "  Driver, advance; gunner, sabot, tank – 1 200 m. Überholen! 戦車 identified, fire \n";
    let start = TEXT.ceil_char_boundary(trial.below(60));
    let text = &TEXT[start..];
    trial.record(text.chars().count() as u32);
    let sought = ["tank", "fire", "er,", "hull"][trial.below(4)];
    trial.record_index(text.find(sought));
    trial.record_index(text.rfind('ü'));
    for word in text.trim().split(',').take(2) {
        word.chars().rev().for_each(|letter| trial.record(letter.to_ascii_uppercase().into()));
    }
    let mut bytes: [u8; TEXT.len()] = *TEXT.as_bytes().first_chunk().unwrap();
    bytes[trial.below(TEXT.len() as u16)] = trial.random() as u8;
    trial.record_index(str::from_utf8(&bytes[start..]).err().map(|error| error.valid_up_to()));
}

pub(crate) fn parsing(trial: &mut Trial) {
    let mut digits = [(); 21].map(|()| b'0' + trial.below(10) as u8);
    let start = trial.below(20);
    digits[start] = b"-+0f1"[trial.below(5)];
    let text = str::from_utf8(&digits[start..]).unwrap();
    trial.record_wide(text.parse::<i64>().unwrap_or(-1) as u64);
    trial.record(text.parse::<i16>().unwrap_or(-1) as u32);
    trial.record(u32::from_str_radix(text, 16).unwrap_or(1));
}
