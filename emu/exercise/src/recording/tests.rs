use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use simnet83_abi::battle::Round;
use simnet83_abi::panel::{Control, Panel};
use simnet83_machine::Time;

use super::*;
use crate::Medium;

const TEXT: &str = r#"simnet83 recording 1
inputs 12ab

# Seconds after Start, tank, deed.
on+3.00000  Gamesmaster  type "start"
0.50000  A11  throttle 0.5
0.50000  "Red Two"  steer -1
1.25006  A11  load heat
2.00000  A11  radio gunner "He said ""go"" # twice"
3.00000  A11  fire on
9.00000  end
"#;

fn parse(text: &str) -> Result<Recording, InputError> {
    read::recording(&Place::whole("r"), text, vec!["A11".into(), "Red Two".into()])
}

#[test]
fn the_text_means_what_it_says_and_is_written_back_the_same() {
    let after = |micros| Moment::Running(Time::from_micros(micros));
    let text = "He said \"go\" # twice".to_owned();
    let deeds = [
        (Moment::Loading(Time::from_millis(3000)), Deed::Type("start".into())),
        (after(500_000), Deed::Move { tank: 0, control: Control::Throttle, value: 60 }),
        (after(500_000), Deed::Move { tank: 1, control: Control::Steer, value: 0 }),
        (after(1_250_060), Deed::Load { tank: 0, round: Round::Heat }),
        (
            after(2_000_000),
            Deed::Say { tank: 0, speaker: Panel::Gunner, over: Medium::Radio, text },
        ),
        (after(3_000_000), Deed::Move { tank: 0, control: Control::Fire, value: 1 }),
    ];
    let recording = parse(TEXT).unwrap();
    assert_eq!(recording.deeds, deeds);
    assert_eq!(recording.end, Some(after(9_000_000)));
    assert_eq!(recording.to_string(), TEXT);
}

#[test]
fn case_spacing_comments_and_the_order_of_times_do_not_matter() {
    let edited = "# Mine\n\n  SIMNET83\tRecording 1\r\n9 END\n3 a11\u{A0}FIRE True# now\n\
        .5\tA11\tThrottle\t+0.50 \n0.5 \"red two\" steer -1.0\n1.25006 \"A11\" Load HEAT\n\
        2 A11 RADIO Gunner \"He said \"\"go\"\" # twice\"\nON+3 gamesmaster TYPE start\nInputs 12AB";
    assert_eq!(parse(edited), parse(TEXT));
}

#[test]
fn a_mistake_is_given_with_its_line_and_what_would_be_right() {
    for (line, advice) in [
        ("1 A12 fire on", "did you mean `A11`?"),
        ("1 A11 throtle 1", "did you mean `throttle`?"),
        ("1 A11 throttle 2", "from 0 to 1"),
        ("1 A11 steer NaN", "from -1 to 1"),
        ("1 A11 gear top", "neutral, pivot"),
        ("1 A11 magnification 4", "3 or 10"),
        ("1 A11 fire", "takes one value"),
        ("1 A11 load artillery", "sabot, heat"),
        ("1 A11 radio driver \"Hello\"", "only the intercom"),
        ("1 A11 say gunner \"Zoë\"", "ASCII"),
        ("1 A11 say gunner two words", "in quotes"),
        ("1 A11 say gunner \"Up", "not closed"),
        ("1 Gamesmaster fire on", "types one line"),
        ("1,5 A11 fire on", "not a time"),
        ("-1 A11 fire on", "not a time"),
        ("1e99 end", "from 0 to 14400"),
        ("2 end", "second `end`"),
        ("1 A11", "such as"),
    ] {
        let error = parse(&format!("simnet83 recording 1\n5 end\n{line}\n")).unwrap_err();
        assert!(error.line() == Some(3) && error.to_string().contains(advice), "{line}: {error}");
    }
    for (text, cause) in
        [("", "it is empty"), ("a = \"", "not a recording"), ("simnet83 recording 2", "format `2`")]
    {
        assert!(parse(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1983), failure_persistence: None, ..Config::default() })]

    #[test]
    fn whatever_an_edit_leaves_readable_is_written_back_as_the_same_deeds(
        at in 0..TEXT.len(), cut in 0..4_usize, added in "[ \"#a-z0-9é\n.+-]{0,3}",
    ) {
        let edited = [&TEXT[..at], &added, &TEXT[(at + cut).min(TEXT.len())..]].concat();
        let deeds = |read: Recording| read.deeds.into_iter().map(|(_, deed)| deed).collect::<Vec<_>>();
        match parse(&edited) {
            Ok(read) => prop_assert_eq!(deeds(parse(&read.to_string()).unwrap()), deeds(read)),
            Err(error) => prop_assert!(error.line().is_some()),
        }
    }
}
