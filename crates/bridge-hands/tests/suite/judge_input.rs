//! Judge input in every spelling, and with every kind of damage.

use bridge_hands::uva555;
use fastrand::Rng;
use pretty_assertions::assert_eq;

use crate::random_deals::{clean_text, random_deals};
use crate::support::{at_once, damaged, ending, gap, however_cut, pick, printed, refusal, seeds};

const DECK: &str = "CQDTC4D8S7HTDAH7D2S3D6C6S6D9S4SAD7H2CKH5D3CTS8C9H3C3\
                    DQS9SQDJH8HAS2SKD4H4S5C7SJC8DKC5C2CAHQCJSTH6HKH9D5HJ";

fn respell_card(rng: &mut Rng, (suit, rank): (char, char)) -> String {
    let symbols = [["♣", "♧"], ["♦", "♢"], ["♠", "♤"], ["♥", "♡"]]["CDSH".find(suit).unwrap()];
    let suit = match rng.bool() {
        true => suit.to_string(),
        false => [pick(rng, &symbols), pick(rng, &["", "\u{FE0F}", "\u{FE0E}"])].concat(),
    };
    let rank = if rank == 'T' && rng.bool() { "10".into() } else { rank.to_string() };
    let card = if rng.bool() { suit + &rank } else { rank + &suit };
    if rng.bool() {
        card.to_lowercase()
    } else {
        card
    }
}

#[test]
fn any_respelling_gives_the_clean_output() {
    for mut rng in seeds(150) {
        let deals = random_deals(&mut rng, 3);
        let mut text = String::new();
        for deal in &deals {
            let name = deal.dealer;
            let spellings = [name, &name[..1], &name.to_uppercase(), &name[..1].to_lowercase()];
            text += &[&gap(&mut rng), pick(&mut rng, &spellings)].concat();
            for (place, &card) in deal.cards.iter().enumerate() {
                if place == 0 || rng.bool() {
                    text += &gap(&mut rng);
                }
                text += &respell_card(&mut rng, card);
            }
        }
        text += pick(&mut rng, &["", "#", " #", "\n#\nmore"]);
        text += ending(&mut rng);
        assert_eq!(printed(text, uva555), at_once(clean_text(&deals), uva555).printed);
    }
}

#[test]
fn damage_ends_the_same_way_however_the_input_is_cut_and_loses_no_whole_deal() {
    for mut rng in seeds(1500) {
        let text =
            clean_text(&random_deals(&mut rng, 3)).replace('\n', pick(&mut rng, &["\n", "\r\n"]));
        let bytes = damaged(&mut rng, &text);
        let outcome = however_cut(&bytes, uva555);

        let intact = text.bytes().zip(bytes).take_while(|(a, b)| a == b).count();
        let whole_deals = intact / (text.len() / 3 + 1);
        let expected = at_once(&text, uva555).printed;
        assert!(outcome.printed.starts_with(&expected[..168 * whole_deals]));
        assert_eq!(outcome.printed.len() % 168, 0);
    }
}

#[test]
fn a_deck_with_one_card_dropped_doubled_or_replaced_is_refused() {
    for mut rng in seeds(600) {
        let mut deals = random_deals(&mut rng, 3);
        let cards = &mut deals[rng.usize(..3)].cards;
        let (place, other) = (rng.usize(..52), rng.usize(1..52));
        let (suit, rank) = cards[place];
        let must_say = match rng.u8(..3) {
            0 => {
                cards.remove(place);
                format!("{suit}{rank} is missing")
            }
            1 => {
                cards.insert(place, (suit, rank));
                format!("`{suit}{rank}`")
            }
            _ => {
                cards[place] = cards[(place + other) % 52];
                format!("{suit}{rank} is missing")
            }
        };
        let error = refusal(clean_text(&deals), uva555);
        assert!(error.contains(&must_say), "{error}");
    }
}

#[test]
fn each_fault_gets_its_own_advice() {
    let cases = [
        (format!("N{DECK}"), "1:1: ", "the dealer must be a word of its own"),
        (format!("N {DECK}E {DECK}"), "1:107: ", "the dealer must be a word of its own"),
        (format!("N {DECK} C2"), "1:108: ", "deal 1 already has its 52 cards"),
        (format!("N S 7{DECK}"), "1:3: ", "nothing may stand between the suit and the rank"),
        (format!("N 10,S{DECK}"), "1:3: ", "nothing may stand between the suit and the rank"),
        (format!("N CQ\nS\n{DECK}"), "2:1: deal 1 has 1 card, not 52", "are missing"),
        ("C2".into(), "1:1: ", "found `C2`"),
        (format!("N {DECK} Nx"), "1:108: ", "found `Nx`"),
        ("N CQ South".into(), "1:6: deal 1 has 1 card, not 52", "are missing"),
        ("N CQ E".into(), "1:6: deal 1 has 1 card, not 52", "are missing"),
        ("N ♠xyz".into(), "1:3: expected a card, found `♠x`", "K, A)"),
        (format!("N CQ{DECK}"), "1:5: deal 1 has CQ twice", "first stood at line 1, column 3"),
        (" \r\n,".into(), "2:2: the input is empty", "found the end of the input"),
    ];
    for (text, start, end) in cases {
        let error = refusal(text, uva555);
        assert!(error.starts_with(start) && error.ends_with(end), "{error}");
    }
}
