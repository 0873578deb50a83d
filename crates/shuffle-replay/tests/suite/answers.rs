//! Each judge format against an answer that the statement's rules give by hand.

use pretty_assertions::assert_eq;
use shuffle_replay::{poj2469, uva10205};

use crate::support::printed;

/// The shuffle that moves `count` cards from the bottom to the top.
fn raising(count: usize) -> String {
    let positions = (53 - count..=52).chain(1..53 - count);
    positions.map(|position| position.to_string()).collect::<Vec<_>>().join(" ")
}

/// A new deck after that.
fn raised(count: usize) -> String {
    let ranks = "2 3 4 5 6 7 8 9 10 Jack Queen King Ace".split(' ');
    let of_suit = |suit| ranks.clone().map(move |rank| format!("{rank} of {suit}\n"));
    let mut deck: Vec<_> =
        ["Clubs", "Diamonds", "Hearts", "Spades"].into_iter().flat_map(of_suit).collect();
    deck.rotate_right(count);
    deck.concat()
}

#[test]
fn each_step_starts_from_the_last_and_ends_with_an_empty_line() {
    let record = format!("2\n{}\n{}\n2\n1\n", raising(1), raising(5));
    assert_eq!(printed(record, poj2469), format!("{}\n{}\n", raised(5), raised(6)));
}

#[test]
fn each_case_has_a_new_deck_and_shuffles_of_its_own() {
    let record = format!("2\n\n1\n{}\n1\n1\n\n1\n{}\n1\n", raising(1), raising(5));
    assert_eq!(printed(record, uva10205), format!("{}\n{}", raised(2), raised(5)));
}
