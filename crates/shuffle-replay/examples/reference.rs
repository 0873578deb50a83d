//! A naive solution of the judge formats, for `stress`. It shares no code with the real one.

use anyhow::{bail, Result};

fn main() -> Result<()> {
    let (mut has_cases, mut only_final, mut goes_to) = (false, false, false);
    let args: Vec<String> = std::env::args().skip(1).collect();
    for word in args.iter().flat_map(|arg| arg.split('=')) {
        match word {
            "--cases" => has_cases = true,
            "final" => only_final = true,
            "to" => goes_to = true,
            "--format" | "steps" | "--direction" | "from" => {}
            _ => bail!("the reference knows only the judge formats, not `{word}`"),
        }
    }

    let text = std::io::read_to_string(std::io::stdin())?;
    let cases = match has_cases {
        true => text.split("\n\n").skip(1).collect(),
        false => vec![text.as_str()],
    };
    for (index, case) in cases.into_iter().enumerate() {
        let numbers: Vec<usize> =
            case.split_whitespace().map(str::parse).collect::<Result<_, _>>()?;
        let (known, applied) = numbers[1..].split_at(52 * numbers[0]);
        let mut deck = new_deck();
        for k in applied {
            let old = deck.clone();
            for (i, p) in known[52 * (k - 1)..52 * k].iter().enumerate() {
                match goes_to {
                    true => deck[p - 1] = old[i].clone(),
                    false => deck[i] = old[p - 1].clone(),
                }
            }
            if !only_final {
                println!("{}\n", deck.join("\n"));
            }
        }
        if only_final {
            println!("{}{}", if index > 0 { "\n" } else { "" }, deck.join("\n"));
        }
    }
    Ok(())
}

fn new_deck() -> Vec<String> {
    let mut deck = Vec::new();
    for suit in ["Clubs", "Diamonds", "Hearts", "Spades"] {
        for rank in "2 3 4 5 6 7 8 9 10 Jack Queen King Ace".split(' ') {
            deck.push(format!("{rank} of {suit}"));
        }
    }
    deck
}
