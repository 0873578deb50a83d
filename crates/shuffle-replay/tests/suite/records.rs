//! Records in every spelling, and with every kind of damage.

use std::io::{self, Read};

use fastrand::Rng;
use pretty_assertions::assert_eq;
use shuffle_replay::{poj2469, uva10205};

use crate::support::{
    at_once, damaged, ending, gap, however_cut, line_end, pick, printed, refusal, seeds, spaces,
};

/// The numbers of a case that knows two shuffles, line by line.
fn random_case(rng: &mut Rng) -> Vec<Vec<usize>> {
    let mut lines = vec![vec![2]];
    for _ in 0..2 {
        let mut positions: Vec<_> = (1..=52).collect();
        rng.shuffle(&mut positions);
        lines.push(positions);
    }
    lines.extend((0..rng.usize(..4)).map(|_| vec![rng.usize(1..=2)]));
    lines
}

fn clean_text(case: &[Vec<usize>]) -> String {
    let line =
        |numbers: &Vec<usize>| numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
    case.iter().map(|numbers| line(numbers) + "\n").collect()
}

fn clean_cases(cases: &[Vec<Vec<usize>>]) -> String {
    cases.iter().fold(format!("{}\n", cases.len()), |text, case| text + "\n" + &clean_text(case))
}

#[test]
fn any_respelling_gives_the_clean_output() {
    for mut rng in seeds(150) {
        let case = random_case(&mut rng);
        let mut text: String =
            case.concat().iter().map(|number| format!("{}{number}", gap(&mut rng))).collect();
        text += ending(&mut rng);
        assert_eq!(printed(text, poj2469), at_once(clean_text(&case), poj2469).printed);
    }
}

#[test]
fn with_cases_only_the_blank_line_after_the_shuffles_matters() {
    for mut rng in seeds(150) {
        let cases = [random_case(&mut rng), random_case(&mut rng)];
        let mut text = String::from("2");
        for case in &cases {
            for (place, number) in case.concat().into_iter().enumerate() {
                text += &match place {
                    0 => {
                        [line_end(&mut rng), &spaces(&mut rng), line_end(&mut rng), &gap(&mut rng)]
                            .concat()
                    }
                    1..=104 => gap(&mut rng),
                    _ if rng.bool() => line_end(&mut rng).into(),
                    _ => spaces(&mut rng),
                };
                text += &number.to_string();
            }
        }
        text += ending(&mut rng);
        assert_eq!(printed(text, uva10205), at_once(clean_cases(&cases), uva10205).printed);
    }
}

#[test]
fn damage_ends_the_same_way_however_the_input_is_cut_and_prints_only_whole_decks() {
    for mut rng in seeds(1000) {
        let cases = [random_case(&mut rng), random_case(&mut rng)];
        let line_end = pick(&mut rng, &["\n", "\r\n"]);
        let steps =
            however_cut(damaged(&mut rng, &clean_text(&cases[0]).replace('\n', line_end)), poj2469);
        let finals =
            however_cut(damaged(&mut rng, &clean_cases(&cases).replace('\n', line_end)), uva10205);
        assert_eq!((steps.printed + &finals.printed).matches(" of ").count() % 52, 0);
    }
}

#[test]
fn a_shuffle_with_one_number_replaced_is_refused() {
    for mut rng in seeds(500) {
        let mut case = random_case(&mut rng);
        let (line, place) = (rng.usize(1..=2), rng.usize(..52));
        let lost = case[line][place];
        let number = (lost + rng.usize(1..120)) % 120;
        case[line][place] = number;
        let must_say = match number {
            1..=52 => format!("shuffle {line} has {number} twice and lacks {lost};"),
            _ => format!("from 1 to 52, found `{number}`"),
        };
        let error = refusal(clean_text(&case), poj2469);
        assert!(error.contains(&must_say), "{error}");
    }
}

#[test]
fn the_hint_at_cases_needs_a_lone_number_and_a_blank_line() {
    for (text, has_hint) in [
        ("1\n\n1 x", true),
        ("1 \r \r2", true),
        ("1\n1 x", false),
        ("1 1\n\nx", false),
        ("\n1\n\nx", false),
    ] {
        assert_eq!(refusal(text, poj2469).contains("--cases"), has_hint, "{text:?}");
    }
}

#[test]
fn a_cut_off_shuffle_and_a_number_with_no_shuffle_are_explained() {
    assert!(refusal("100000 1 2", poj2469)
        .starts_with("1:11: shuffle 1 stops after 2 of its 52 numbers"));
    assert!(refusal("0\n1\n", poj2469).ends_with("found `1`; no shuffle is known"));
}

#[test]
fn a_case_is_printed_without_reading_beyond_its_blank_line() {
    struct Broken;

    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("read too far"))
        }
    }

    let mut output = Vec::new();
    judge_io::run(b"2\r\r0\r\r".chain(Broken), &mut output, uva10205).unwrap_err();
    assert_eq!(String::from_utf8(output).unwrap().lines().count(), 52);
}

#[test]
fn a_fault_gets_the_note_that_fits_it() {
    let known: String = (1..=52).map(|position| format!(" {position}")).collect();
    assert!(refusal(format!("1{known} 2"), poj2469).ends_with("; only 1 shuffle is known"));
    assert!(refusal("1 0", poj2469).ends_with("; positions count from 1"));
    assert!(refusal("2\n\n0\n\n1 x", uva10205).ends_with("; this is case 2 of 2"));
    // The first repeat is the fault, whatever follows it.
    assert!(refusal("1 1 1 2 2 x", poj2469).starts_with("1:5: shuffle 1 has 1 twice"));
}
