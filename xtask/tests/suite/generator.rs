//! The generator that `new --add` writes.

use std::collections::BTreeSet;

use pretty_assertions::assert_eq;

use crate::scratch::{Ran, Scratch};

/// Runs the starter, finished with this `code`, and gives the numbers and words on each line.
fn finished_with(code: &str) -> impl Fn(u64, usize) -> Vec<Vec<String>> {
    let scratch = Scratch::with_puppet();
    let starter = include_str!("../../template/starters/generator.rs");
    scratch.write("generator.rs", starter.replace("unimplemented!", &format!("{code} //")));
    Ran::of(scratch.command("rustc").args(["--edition=2021", "generator.rs"])).expect(0, &[]);
    move |seed, size| {
        let mut command = scratch.command(scratch.path("generator"));
        let printed =
            Ran::of(command.args([seed.to_string(), size.to_string()])).expect(0, &[]).stdout;
        printed.lines().map(|line| line.split(' ').map(String::from).collect()).collect()
    }
}

#[test]
fn the_cases_add_up_to_the_size_and_any_five_seeds_give_both_one_and_several() {
    let generate = finished_with("");
    let count_of_cases = |seed, size| {
        let lines = generate(seed, size);
        let lengths: Vec<_> = lines[1..].chunks(2).map(|case| case[1].len()).collect();
        assert!(lines[1..].chunks(2).all(|case| case[0] == [case[1].len().to_string()]));
        assert_eq!(
            (lengths.iter().sum::<usize>(), &lines[0][0]),
            (size, &lengths.len().to_string())
        );
        lengths.len()
    };
    assert!((0..6).all(|seed| count_of_cases(seed, 1) == 1));
    let counts: Vec<_> = (0..15).map(|seed| count_of_cases(seed, 2000)).collect();
    assert!(counts.windows(5).all(|five| five.contains(&1) && five != [1; 5]), "{counts:?}");
}

#[test]
fn it_makes_a_permutation_a_tree_and_a_string() {
    let generate = finished_with(
        r#"random.tree(size).iter().for_each(|(a, b)| println!("{a} {b}"));
        println!("{}", format!("{:?}", random.permutation(size)).replace(['[', ',', ']'], ""));
        println!("{}", random.string(size, "aé"));"#,
    );
    let all: BTreeSet<_> = (1..=30).map(|number: u8| number.to_string()).collect();
    let mut permutations = BTreeSet::new();
    for seed in 0..8 {
        let lines = generate(seed, 30);
        let [edges @ .., permutation, string] = &lines[lines.len() - 31..] else { unreachable!() };
        assert_eq!(
            (BTreeSet::from_iter(permutation.clone()), permutation.len()),
            (all.clone(), 30)
        );
        permutations.insert(permutation.clone());
        assert_eq!(BTreeSet::from_iter(string[0].chars()), ['a', 'é'].into());
        assert_eq!(string[0].chars().count(), 30);
        // These 29 edges are a tree if they reach all 30 vertices.
        let mut reached = BTreeSet::from(["1".to_owned()]);
        for edge in edges.iter().cycle().take(29 * 29) {
            if edge.iter().any(|vertex| reached.contains(vertex)) {
                reached.extend(edge.clone());
            }
        }
        assert_eq!(reached, all);
    }
    assert_eq!(permutations.len(), 8);
}
