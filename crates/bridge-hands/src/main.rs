//! The command line of `bridge-hands`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{ensure, Result};
use bridge_hands::{Format, Lang, Source};
use clap::{Parser, ValueEnum};
use judge_io::cli;

const AFTER_HELP: &str = "\
Judge input is a series of deals, ended by `#`. A deal is the dealer (N, E, S
or W), then 52 cards such as CQ or H7, top card first.

Examples:
  bridge-hands deals.txt                     POJ 1786
  bridge-hands --format list deals.txt       UVa 555
  bridge-hands --format diagram match.pbn";

#[derive(Parser)]
#[command(version, about, after_help = AFTER_HELP)]
struct Args {
    /// The input; standard input if absent or `-`
    file: Option<PathBuf>,

    /// How to print the deals
    #[arg(long, value_enum, default_value_t = FormatName::Boxes)]
    format: FormatName,

    /// The language of the headings over the boxes
    #[arg(long, value_enum)]
    lang: Option<LangName>,

    /// Print a blank line after the last deal's boxes too
    #[arg(long)]
    final_blank_line: bool,

    /// The kind of input; by default, the start of the input decides
    #[arg(long, value_enum, value_name = "KIND")]
    from: Option<SourceName>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FormatName {
    /// Drawn cards, for POJ 1786
    Boxes,
    /// A line for each hand, for UVa 555
    List,
    /// Portable Bridge Notation 2.1
    Pbn,
    /// Bridge Base Online's notation, a line for each board
    Lin,
    /// A JSON object on a line for each board
    Json,
    /// The four hands around a table, as in a newspaper
    Diagram,
}

#[derive(Clone, Copy, ValueEnum)]
enum LangName {
    /// English, which the judge expects (the default)
    En,
    /// Chinese, as in the Chinese statement
    Zh,
}

#[derive(Clone, Copy, ValueEnum)]
enum SourceName {
    /// Dealers and decks, as in the statements
    Judge,
    /// Portable Bridge Notation
    Pbn,
    /// Bridge Base Online's notation
    Lin,
}

fn main() -> ExitCode {
    cli::main(|args: Args| {
        let (source, format) = (args.source(), args.format()?);
        cli::run(args.file.as_deref(), |input, output| {
            bridge_hands::solve(input, output, source, format)
        })
    })
}

impl Args {
    fn source(&self) -> Source {
        match self.from {
            None => Source::Detect,
            Some(SourceName::Judge) => Source::Judge,
            Some(SourceName::Pbn) => Source::Pbn,
            Some(SourceName::Lin) => Source::Lin,
        }
    }

    fn format(&self) -> Result<Format> {
        let needs_boxes = |option| {
            cli::usage_error::<Self>(format!("'{option}' has a meaning only with '--format boxes'"))
        };
        if self.format != FormatName::Boxes {
            ensure!(self.lang.is_none(), needs_boxes("--lang"));
            ensure!(!self.final_blank_line, needs_boxes("--final-blank-line"));
        }
        Ok(match self.format {
            FormatName::Boxes => Format::Boxes {
                lang: match self.lang {
                    None | Some(LangName::En) => Lang::English,
                    Some(LangName::Zh) => Lang::Chinese,
                },
                final_blank_line: self.final_blank_line,
            },
            FormatName::List => Format::List,
            FormatName::Pbn => Format::Pbn,
            FormatName::Lin => Format::Lin,
            FormatName::Json => Format::Json,
            FormatName::Diagram => Format::Diagram { colour: cli::stdout_has_colour() },
        })
    }
}
