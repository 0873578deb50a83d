//! The named moves against published facts.

use judge_io::{Input, Output};
use pretty_assertions::assert_eq;
use shuffle_replay::{play, Format, Moves};

use crate::support::printed;

fn played(moves: &str, format: Format) -> String {
    let moves: Moves = moves.parse().unwrap();
    printed("", |_: &mut Input, output: &mut Output| play(&moves, output, format))
}

/// The position, from 0, that the card at each position goes to.
fn destinations(moves: &str) -> Vec<usize> {
    let (before, after) = (played("", Format::Final), played(moves, Format::Final));
    before.lines().map(|card| after.lines().position(|other| other == card).unwrap()).collect()
}

#[test]
fn each_move_has_its_published_order_and_direction() {
    let moves = [
        ("out-faro", 8, [0, 2, 1, 51]),
        ("in-faro", 52, [1, 3, 0, 50]),
        ("monge", 12, [26, 25, 39, 0]),
        ("milk", 51, [50, 48, 1, 51]),
        ("reverse", 2, [51, 50, 25, 0]),
        ("cut:9", 52, [43, 44, 17, 42]),
    ];
    for (name, order, expected) in moves {
        assert!(played(name, Format::Cycles).starts_with(&format!("order: {order}\n")), "{name}");
        let destinations = destinations(name);
        assert_eq!([0, 1, 26, 51].map(|position| destinations[position]), expected, "{name}");
    }
}

#[test]
fn twenty_six_in_faros_reverse_the_deck() {
    assert_eq!(destinations("in-faro*26"), (0..52).rev().collect::<Vec<_>>());
}

#[test]
fn faros_that_spell_k_in_binary_move_the_top_card_to_k() {
    for k in 0..52 {
        let moves = format!("{k:b}").replace('1', "in-faro ").replace('0', "out-faro ");
        assert_eq!(destinations(&moves)[0], k);
    }
}

#[test]
fn counts_may_be_zero_or_huge() {
    assert_eq!(played("monge*0", Format::Cycles), "order: 1\n()\n");
    // 2^64 - 1 is 7 modulo 8, and 10^30 is 40 modulo 52.
    assert_eq!(destinations("out-faro*18446744073709551615"), destinations(&"out-faro ".repeat(7)));
    assert_eq!(destinations(&format!("cut:1{}", "0".repeat(30))), destinations("cut:20*2"));
}

#[test]
fn a_repeated_move_is_one_step() {
    assert_eq!(played("out-faro*3 reverse*0", Format::Steps).lines().count(), 2 * 53);
}

#[test]
fn near_misses_are_refused() {
    for moves in [
        "faro",
        "cut",
        "cut:",
        "cut:-1",
        "cut:1x",
        "milk*",
        "milk*-1",
        "milk*2*2",
        "*2",
        "milk*18446744073709551616",
    ] {
        assert!(moves.parse::<Moves>().is_err(), "{moves}");
    }
}

#[test]
fn the_pipe_into_bridge_hands_is_tested_as_two_cases() {
    assert_eq!(
        include_str!("../../../../testdata/shuffle-replay/two-out-faros/deal.out"),
        include_str!("../../../../testdata/bridge-hands/diagram/two-out-faros.in")
    );
}
