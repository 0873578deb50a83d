//! PBN and LIN.

use bridge_hands::{solve, Format, Source};
use judge_io::{Input, Output};
use pretty_assertions::assert_eq;

use crate::random_deals::{clean_text, random_deals};
use crate::support::{at_once, damaged, however_cut, printed, refusal, seeds, Solve};

/// North has the spades, East the hearts, South the diamonds and West the clubs.
const PBN_HANDS: &str = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";
const LIN_HANDS: &str = "SHDAKQJT98765432C,SHDCAKQJT98765432,SAKQJT98765432HDC,SHAKQJT98765432DC";

fn to(format: Format) -> impl Solve {
    move |input: &mut Input, output: &mut Output| solve(input, output, Source::Detect, format)
}

fn expand(text: &str) -> String {
    text.replace("DEAL", &format!("[Deal \"{PBN_HANDS}\"]")).replace("HANDS", LIN_HANDS)
}

/// The number, dealer and vulnerability of each board, all of which must hold the hands above.
#[track_caller]
fn boards(text: impl AsRef<[u8]>) -> String {
    let summary = |line: &str| {
        let fields: Vec<_> = line.split('|').collect();
        assert_eq!(&fields[3][1..], LIN_HANDS);
        let dealer = ["S", "W", "N", "E"][fields[3][..1].parse::<usize>().unwrap() - 1];
        format!("{}{dealer}{}", &fields[7]["Board ".len()..], fields[5])
    };
    printed(text, to(Format::Lin)).lines().map(summary).collect::<Vec<_>>().join(" ")
}

#[test]
fn pbn_games_are_found_and_numbered() {
    let cases = [
        ("DEAL", "1No"),
        ("[Deal \" ? \"][Deal \"\"]DEAL", "1No"),
        ("DEAL DEAL\nDEAL", "1No 2Nn 3Ne"),
        ("[Board \"6\"]DEAL[Board \"16\"]DEAL", "6Ee 16We"),
        ("DEAL[Board \"7\"]\n \t\nDEAL", "7Sb 2Nn"),
        ("DEAL\r[Board \"7\"]\r\rDEAL\r\n[Dealer \"w\"]", "7Sb 2Wn"),
        ("[Dealer \"E\"][Dealer \"W\"][Vulnerable \"Both\"][Vulnerable \"-\"]DEAL", "1Eb"),
        ("[Dealer \"?\"][Vulnerable \"\"][Board \"2\"]DEAL", "2En"),
        ("[Vulnerable \"N-S \"]DEAL\n\n[Vulnerable \"Love\"]DEAL", "1Nn 2No"),
        ("[\nDealer\n\n\"S\" {why}\n] DEAL", "1So"),
        ("[Board \"5\"]{\n\n[Board \"9\"]DEAL; }DEAL", "5Nn"),
        ("% [Board \"9\"] {\n; [Board \"9\"] {\n5% [Board \"5\"]DEAL", "5Nn"),
        (r#"[Event "a]{;\"\\"][T "x\2R"] "[Board \"9\"] {" DEAL"#, "1No"),
        ("[Board \"4\"]DEAL\n\n\n[Board \"#\"]DEAL\n\nDEAL", "4Wb 4Wb 3Ne"),
        ("[Board \"##4\"]\n\nDEAL\n\n[Board \"2\"]DEAL\n\nDEAL", "4Wb 2En 4Wb"),
        ("[Dealer \"#\"][Board \"x\"]\n\nDEAL", "1No"),
        ("[Board \"8\"][Deal \"?\"][Board \"9\"]DEAL", "9Ne"),
        ("[Deal \"N:A... K... Q... J...\"]\n\n[Deal \"S:- - - -\"]\n\nDEAL", "3Ne"),
        ("[Board \"0\"]DEAL\n\n[Board \"2a\"]DEAL", "1No 2Nn"),
        ("DEAL\n[Event \"x\nDEAL[Event \"x\" DEAL[Event {x} y;]DEAL[]DEAL", "1No 2Nn 3Ne 4Nb 5Nn"),
        ("DEAL\n{\nDEAL", "1No"),
        ("DEAL\n[Event {\nDEAL", "1No"),
        ("[Event x][Site \"x\n[]DEAL", "1No"),
        ("[Board \"7\"]\r\r\nDEAL\r\r\n\r\r\n[Dealer \"W\"]\r\r\nDEAL", "7Sb 2Wn"),
        ("[Dealer \"E\"]DEAL[Dealer \"W\"][Board \"7\"]DEAL", "1Eo 7Wb"),
        ("[Board \"1\"][Dealer \"E\"]DEAL[Dealer \"W\"][Board \"7\"]DEAL", "1Eo 7Wb"),
        ("[Dealer \"E\"]DEAL[Dealer \"W\"][Board \"7\"]\n\nDEAL", "7Eb 2Nn"),
        (";\n% a\n; North has\n[Board \"7\"]DEAL", "7Sb"),
        ("[Deal \"e:.23456789tjqka.. S.H.DAKQJ1098765432.C - AKQJT98765432...\"]", "1Eo"),
    ];
    for (text, expected) in cases {
        assert_eq!(boards(expand(text)), expected, "{text}");
    }
    assert_eq!(boards([b"[Site \"K\xF6ln\"]", expand("DEAL").as_bytes()].concat()), "1No");
}

#[test]
fn lin_boards_are_found_and_numbered() {
    let cases = [
        ("md|1HANDS|md|2HANDS|pn|a,b|md|4HANDS,|", "1So 2Wn 3Ee"),
        ("vg|x|pn|a|pg||\nqx|o3|pn|a|md|3HANDS|\r\nsv|0|mb|p|\nqx|c3|sv|B|md|3HANDS|", "3No 3Nb"),
        ("qx|o1|md|3HANDS|ah|Board 17|nt|a\nb|qx|o2|qx|o5|ah|Final|md|3HANDS|sv||", "17No 5Nn"),
        ("md|3d23456789tjqka,\nC 23456789 10JQKA,SAKQJT98765432|sv|e|", "1Ne"),
        ("sv|b|md|1HANDS|sv|e|ah|Board 9|md|2HANDS|", "1Sb 9We"),
        ("sv|b|md|1HANDS|sv|e|ah|Board 9|pn|a|md|2HANDS|", "9Sb 2Wn"),
        ("% a\n%md\nmd|1HANDS|\n% sv|b|\nnonsense\nmb|1N", "1So"),
        ("qx|o7|md|1HANDS|md|2HANDS\r\n", "7Sb 2Wn"),
        ("pn|a|nonsense\nMD|1HANDS|", "1So"),
        ("md||md|1,,,|md|1HANDS|", "2Sn"),
    ];
    for (text, expected) in cases {
        assert_eq!(boards(expand(text)), expected, "{text}");
    }
}

#[test]
fn faults_are_placed_and_cost_only_their_own_board() {
    // It has all 52 cards and the length of a clean deal.
    let junk_for_last_dot = "[Deal \"N:...R .R.. ..R. R..x\"]".replace('R', "AKQJT98765432");
    let cases = [
        ("[Event \"x\"]\n", 0, "2:1: there is no deal to show"),
        ("[Deal \"N:- - - -\"]", 0, "1:19: there is no deal to show"),
        ("DEAL\n[Deal \"N:AKA... - - -\"]", 1, "2:12: deal 2 has SA twice"),
        (
            "[Deal \"N:AKQJT98765432.A.. - - -\"]",
            0,
            "1:33: North's hand in deal 1 is the wrong size",
        ),
        ("[Deal \"N:AKX... - - -\"]", 0, "1:12: expected a rank"),
        (&junk_for_last_dot, 0, "1:76: expected a rank"),
        ("[Deal \"?:A... - - -\"]\n\nDEAL", 0, "1:9: expected `\"` after `?`"),
        ("[Deal \"N:HA... - - -\"]", 0, "1:10: expected a rank"),
        ("[Deal \"N:- - -\"]", 0, "1:15: expected West's hand"),
        ("DEAL\n\n[Deal \"#\"]", 1, "3:8: expected the seat"),
        ("DEAL\n[Dealer \"#\"]", 0, "2:10: expected a dealer"),
        ("[Vulnerable \"##NS\"]DEAL", 0, "1:14: expected a vulnerability"),
        ("DEAL\n[Dealer \"E", 0, "2:11: expected `\"` after"),
        ("[Dealer \"N\"]DEAL\n[Dealer \"E", 1, "2:11: expected `\"` after"),
        ("DEAL\n[Board 3]", 0, "2:8: expected `\"` before"),
        ("DEAL\n[Board \"3\" DEAL", 0, "2:12: expected `]`"),
        ("DEAL\n\n[Dealer {\n\"N\"]DEAL", 1, "3:9: this comment is never closed"),
        // In a file with no deal, a fault in something unused is the error.
        ("[Event x]\n[Dealer \"N\"]", 0, "1:8: expected `\"` before"),
        ("[Event \"x\n", 0, "1:10: expected `\"` after"),
        ("[Event \"x\"]\n[]", 0, "2:2: expected the name of a tag"),
        ("[Event {x\n", 0, "1:8: this comment is never closed"),
        ("[Event \"x\"]\n{\nDEAL", 0, "2:1: this comment is never closed"),
        ("pn|a|\nnonsense", 0, "2:1: expected a key"),
        ("pn|a", 0, "1:5: expected `|` after the value"),
        ("pn|a|", 0, "1:6: there is no deal to show"),
        ("md|1HANDS|\nmd|5HANDS|", 1, "2:4: expected a dealer"),
        ("md|1SAKA,,,|", 0, "1:8: deal 1 has SA twice"),
        ("md|1SAK,,,|", 0, "1:11: South's hand in deal 1 is the wrong size"),
        ("md|1SAK", 0, "1:8: expected a suit"),
        ("md|1HANDS|\nsv|x|", 0, "2:4: expected a vulnerability"),
    ];
    for (text, boards, start) in cases {
        let outcome = however_cut(expand(text), to(Format::Lin));
        let error = outcome.error.unwrap_or_default();
        assert!(error.starts_with(start), "{text}: {error}");
        assert_eq!(outcome.printed.lines().count(), boards, "{text}");
    }
}

#[test]
fn an_opening_semicolon_is_a_comment_in_pbn_and_a_separator_in_judge_input() {
    assert_eq!(boards(expand("; [Board \"9\"]\nDEAL")), "1No");
    let judge = clean_text(&random_deals(&mut seeds(1).next().unwrap(), 2));
    let expected = printed(&judge, to(Format::List));
    for text in
        [judge.replace('\n', "\n;"), judge.replace('\n', " ") + "\n[end]", format!("\n{judge}")]
    {
        assert_eq!(printed(format!(";{text}"), to(Format::List)), expected);
    }
    let as_pbn =
        |input: &mut Input, output: &mut Output| solve(input, output, Source::Pbn, Format::Lin);
    assert!(refusal(" \n", as_pbn).starts_with("2:1: the input is empty"));
}

#[test]
fn what_is_passed_over_may_have_any_length() {
    let long = "x".repeat(3 << 20);
    let texts = [
        "{LONG}DEAL",
        "[Event \"LONG\"]DEAL",
        "[Event {LONG} \"x\"]DEAL",
        "[]LONG DEAL",
        "%LONG\nDEAL",
        "nt|LONG|md|3HANDS|",
    ];
    for text in texts {
        let outcome = at_once(expand(text).replace("LONG", &long), to(Format::List));
        assert_eq!((outcome.printed.lines().count(), outcome.error), (4, None), "{text}");
    }
}

#[test]
fn a_latin_1_letter_is_one_column() {
    let error = refusal(b"[Site \"\xB0\xE9x\"][Deal \"X\"]", to(Format::List));
    assert!(error.starts_with("1:20: "), "{error}");
}

#[test]
fn writing_and_reading_back_is_lossless() {
    for mut rng in seeds(30) {
        let lin = at_once(clean_text(&random_deals(&mut rng, 4)), to(Format::Lin)).printed;
        // Boards that follow no convention show that what is stated survives.
        let mut restate = |line: &str| {
            let (vulnerable, number) = (["o", "n", "e", "b"][rng.usize(..4)], rng.u64(1..));
            format!("{}sv|{vulnerable}|ah|Board {number}|\n", line.split("sv|").next().unwrap())
        };
        let restated: String = lin.lines().map(&mut restate).collect();
        assert_eq!(printed(printed(&restated, to(Format::Pbn)), to(Format::Lin)), restated);

        let judge = clean_text(&random_deals(&mut rng, 17));
        for format in [Format::Pbn, Format::Lin] {
            let written = at_once(&judge, to(format)).printed;
            assert_eq!(at_once(written, to(Format::Json)), at_once(&judge, to(Format::Json)));
        }
    }
}

#[test]
fn damage_ends_the_same_way_however_the_input_is_cut() {
    for mut rng in seeds(400) {
        let judge = clean_text(&random_deals(&mut rng, 2));
        for (source, format) in [(Source::Pbn, Format::Pbn), (Source::Lin, Format::Lin)] {
            let bytes = damaged(&mut rng, &at_once(&judge, to(format)).printed);
            however_cut(bytes, |input: &mut Input, output: &mut Output| {
                solve(input, output, source, format)
            });
        }
    }
}

#[test]
fn colour_marks_the_red_suits_and_moves_nothing() {
    let draw = |colour| printed(expand("DEAL"), to(Format::Diagram { colour }));
    let unmarked = draw(true).replace("\x1B[31m♥\x1B[0m", "h").replace("\x1B[31m♦\x1B[0m", "d");
    assert_eq!(unmarked, draw(false).replace('♥', "h").replace('♦', "d"));
}
