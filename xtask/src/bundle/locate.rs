//! Finds the file and the line that a place in a bundle came from.
//!
//! Bundling keeps no positions. So the text around the place, without its white space, is looked
//! for in the files of its crate.

use proc_macro2::{TokenStream, TokenTree};

use super::compile::Position;
use super::parts::Parts;
use super::source::Source;
use crate::report::{indented, shortened, WIDTH};

/// A shorter match may be chance.
const SHORTEST_MATCH: usize = 12;

pub struct Place<'a> {
    pub source: &'a Source,
    /// `FILE:LINE`, or else the crate's name.
    pub name: String,
    /// The line of that file, or else of the bundle.
    code: String,
}

impl<'a> Place<'a> {
    pub fn in_file(source: &'a Source, file: &str, text: &str, line: usize) -> Self {
        let code = text.lines().nth(line - 1).unwrap_or_default().into();
        Self { source, name: format!("{file}:{line}"), code }
    }

    /// Where the code at `position` of the `bundle` came from.
    pub fn in_bundle(parts: &'a Parts, bundle: &str, position: &Position) -> Self {
        let source = crate_at(parts, bundle, position.line);
        let letters = squeezed(bundle);
        let middle = letters.partition_point(|letter| letter.1 < (position.line, position.column));
        let (before, after) = letters.split_at(middle);

        let mut matches = Vec::new();
        for (file, text) in parts.inliner.files.get(&source.module).into_iter().flatten() {
            let own = squeezed(text);
            for start in 0..own.len() {
                let forward = common_length(own[start..].iter(), after.iter());
                if forward > 0 {
                    let backward = common_length(own[..start].iter().rev(), before.iter().rev());
                    matches.push((forward + backward, file, text, own[start].1 .0));
                }
            }
        }
        matches.sort_by_key(|found| std::cmp::Reverse(found.0));
        let runner_up = matches.get(1).map_or(0, |found| found.0);
        match matches.first() {
            Some(&(length, file, text, line)) if length >= SHORTEST_MATCH && length > runner_up => {
                Self::in_file(source, file, text, line)
            }
            _ => {
                let line = bundle.lines().nth(position.line - 1).unwrap_or_default();
                let code = line.chars().skip(position.column.saturating_sub(WIDTH / 2)).collect();
                Self { source, name: format!("`{}`", source.package), code }
            }
        }
    }

    /// The place with a `message` about it, and its code on a second line.
    pub fn quote(&self, message: &str) -> String {
        let code = indented(&shortened(self.code.trim(), WIDTH));
        format!("{}: {}\n{code}", self.name, shortened(message, 3 * WIDTH))
    }
}

/// A character that is not white space, with its line and column.
type Letter = (char, (usize, usize));

fn squeezed(text: &str) -> Vec<Letter> {
    let letters = text.lines().zip(1..).flat_map(|(text, line)| {
        text.chars().zip(1..).map(move |(letter, column)| (letter, (line, column)))
    });
    letters.filter(|letter| !letter.0.is_whitespace()).collect()
}

fn common_length<'a>(
    one: impl Iterator<Item = &'a Letter>,
    other: impl Iterator<Item = &'a Letter>,
) -> usize {
    one.zip(other).take_while(|(one, other)| one.0 == other.0).count()
}

/// The crate whose module holds that line of the bundle. Any other line is the problem's.
fn crate_at<'a>(parts: &'a Parts, bundle: &str, line: usize) -> &'a Source {
    let top: Vec<TokenTree> = bundle.parse::<TokenStream>().into_iter().flatten().collect();
    let holder = top.windows(2).find_map(|pair| {
        let (name, body) = (pair[0].to_string(), pair[1].span());
        let holds_line = (body.start().line..body.end().line).contains(&line);
        parts.sources.iter().find(|source| holds_line && source.module == name)
    });
    holder.unwrap_or(parts.problem())
}
