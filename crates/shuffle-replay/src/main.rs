//! The command line of `shuffle-replay`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{ensure, Result};
use cards_core::Seat;
use clap::{Parser, ValueEnum};
use judge_io::cli;
use shuffle_replay::{Direction, Format, Layout, Moves};

const AFTER_HELP: &str = "\
The input is n, then n shuffles of 52 numbers each, then the numbers of the
shuffles to apply.

Judges accept `--direction from`: the j-th number says where position j takes
its card from. The Chinese statement words the rule as `to`: the i-th number
says where card i goes. The sample cannot tell them apart, because both of its
shuffles are their own inverses.

The moves are out-faro, in-faro, monge, milk, reverse and cut:N. NAME*N is one
step that repeats a move.

Examples:
  shuffle-replay record.txt                           POJ 2469
  shuffle-replay --cases --format final record.txt    UVa 10205
  shuffle-replay --moves 'out-faro*3 cut:9' --format cycles";

#[derive(Parser)]
#[command(version, about, after_help = AFTER_HELP)]
struct Args {
    /// The input; standard input if absent or `-`
    file: Option<PathBuf>,

    /// What to print
    #[arg(long, value_enum, default_value_t = FormatName::Steps)]
    format: FormatName,

    /// The input starts with a count of cases, and a blank line ends each
    #[arg(long)]
    cases: bool,

    /// How to read a shuffle's numbers
    #[arg(long, value_enum, default_value_t = DirectionName::From)]
    direction: DirectionName,

    /// Apply these named shuffles, and read no input
    #[arg(long, conflicts_with_all = ["file", "cases", "direction"])]
    moves: Option<Moves>,

    /// The dealer for `--format deal`: N (the default), E, S or W
    #[arg(long, value_parser = |word: &str| word.parse::<Seat>().or(Err("expected N, E, S or W")))]
    dealer: Option<Seat>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FormatName {
    /// The deck after every shuffle, for POJ 2469
    Steps,
    /// The last deck of each case, for UVa 10205
    Final,
    /// How many repeats of each case restore the deck, and the cycles that its cards follow
    Cycles,
    /// The last deck of each case, as input for bridge-hands
    Deal,
}

#[derive(Clone, Copy, ValueEnum)]
enum DirectionName {
    /// The j-th number says where position j takes its card from, as judges expect
    From,
    /// The i-th number says where card i goes, as the Chinese statement has it
    To,
}

fn main() -> ExitCode {
    cli::main(|args: Args| {
        let format = args.format()?;
        if let Some(moves) = &args.moves {
            return cli::print(|output| shuffle_replay::play(moves, output, format));
        }
        let layout = if args.cases { Layout::Cases } else { Layout::Single };
        let direction = match args.direction {
            DirectionName::From => Direction::From,
            DirectionName::To => Direction::To,
        };
        cli::run(args.file.as_deref(), |input, output| {
            shuffle_replay::solve(input, output, layout, direction, format)
        })
    })
}

impl Args {
    fn format(&self) -> Result<Format> {
        ensure!(
            self.dealer.is_none() || self.format == FormatName::Deal,
            cli::usage_error::<Self>("'--dealer' has a meaning only with '--format deal'")
        );
        Ok(match self.format {
            FormatName::Steps => Format::Steps,
            FormatName::Final => Format::Final,
            FormatName::Cycles => Format::Cycles,
            FormatName::Deal => Format::Deal(self.dealer.unwrap_or(Seat::North)),
        })
    }
}
