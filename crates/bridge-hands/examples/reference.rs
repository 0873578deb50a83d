//! A naive solution of the judge formats, for `stress`. It shares no code with the real one.

use anyhow::{bail, Context, Result};

fn main() -> Result<()> {
    let (mut list, mut chinese, mut final_blank_line) = (false, false, false);
    let args: Vec<String> = std::env::args().skip(1).collect();
    for word in args.iter().flat_map(|arg| arg.split('=')) {
        match word {
            "list" => list = true,
            "zh" => chinese = true,
            "--final-blank-line" => final_blank_line = true,
            "--format" | "boxes" | "--lang" | "en" | "--from" | "judge" => {}
            _ => bail!("the reference knows only the judge formats, not `{word}`"),
        }
    }

    let text = std::io::read_to_string(std::io::stdin())?;
    let words: Vec<&str> = text.split_whitespace().take_while(|&word| word != "#").collect();
    for (index, deal) in words.chunks(3).enumerate() {
        let deck: Vec<char> = deal[1..].concat().chars().collect();
        let mut player = "SWNE".find(deal[0]).context("no dealer")?;
        let mut hands = vec![Vec::new(); 4];
        for card in deck.chunks(2) {
            player = (player + 1) % 4;
            hands[player].push((card[0], card[1]));
        }

        if index > 0 && !list && !final_blank_line {
            println!();
        }
        let names = [("South", '南'), ("West", '西'), ("North", '北'), ("East", '东')];
        for (mut hand, (name, character)) in hands.into_iter().zip(names) {
            hand.sort_by_key(|&(suit, rank)| ("CDSH".find(suit), "23456789TJQKA".find(rank)));
            let row = |draw: fn(&(char, char)) -> String| hand.iter().map(draw).collect::<String>();
            if list {
                println!("{}:{}", &name[..1], row(|(suit, rank)| format!(" {suit}{rank}")));
                continue;
            }
            match chinese {
                true => println!("{character}（{name}）玩家:"),
                false => println!("{name} player:"),
            }
            let border = "+---".repeat(13);
            let ranks = row(|(_, rank)| format!("|{rank} {rank}"));
            let suits = row(|(suit, _)| format!("| {suit} "));
            println!("{border}+\n{ranks}|\n{suits}|\n{ranks}|\n{border}+");
        }
        if final_blank_line {
            println!();
        }
    }
    Ok(())
}
