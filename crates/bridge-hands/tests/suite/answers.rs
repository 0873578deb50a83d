//! Each judge format against an answer that the statement's rules give by hand.

use bridge_hands::{poj1786, uva555};
use pretty_assertions::assert_eq;

use crate::support::printed;

const RANKS: &str = "23456789TJQKA";

/// The cards come as a club, a diamond, a spade and a heart in turn, so each player gets one suit.
fn two_deals() -> String {
    let round = |rank| format!("C{rank}D{rank}S{rank}H{rank}");
    let deck: String = RANKS.chars().rev().map(round).collect();
    let (top, bottom) = deck.split_at(52);
    format!("E\n{top}\n{bottom}\nW\n{top}\n{bottom}\n#\n")
}

/// The suits of South, West, North and East, when East deals and when West does.
const SUITS: [&str; 2] = ["CDSH", "SHCD"];

fn row(piece: impl Fn(char) -> String) -> String {
    RANKS.chars().map(piece).collect()
}

#[test]
fn the_list_has_a_line_for_each_hand_and_no_blank_one() {
    let line = |(seat, suit)| format!("{seat}:{}\n", row(|rank| format!(" {suit}{rank}")));
    let deal = |suits: &str| "SWNE".chars().zip(suits.chars()).map(line).collect::<String>();
    assert_eq!(printed(two_deals(), uva555), SUITS.map(deal).concat());
}

#[test]
fn the_boxes_have_a_blank_line_between_deals() {
    let hand = |(seat, suit)| {
        let (border, ranks) = ("+---".repeat(13), row(|rank| format!("|{rank} {rank}")));
        let suits = format!("| {suit} ").repeat(13);
        format!("{seat} player:\n{border}+\n{ranks}|\n{suits}|\n{ranks}|\n{border}+\n")
    };
    let seats = ["South", "West", "North", "East"];
    let deal = |suits: &str| seats.into_iter().zip(suits.chars()).map(hand).collect::<String>();
    assert_eq!(printed(two_deals(), poj1786), SUITS.map(deal).join("\n"));
}
