//! Finds the file and the line that a place in a bundle came from.
//!
//! Bundling keeps no positions. So the text around the place, without its white space, is looked
//! for in the files of its crate.

use std::collections::BTreeMap;

use proc_macro2::{TokenStream, TokenTree};

use super::compile::{Position, BUNDLE};
use super::parts::Parts;
use super::source::Source;
use crate::report::{indented, shortened, WIDTH};

/// A shorter match may be chance.
const SHORTEST_MATCH: usize = 12;

/// The text of a bundle, with the files that it was made from.
pub struct SourceMap {
    pub text: String,
    sources: Vec<Source>,
    files: BTreeMap<String, BTreeMap<String, String>>,
}

pub struct Place {
    /// `FILE:LINE`, or else the crate's name.
    pub name: String,
    column: Option<usize>,
    /// The line of that file, or else of the bundle.
    code: String,
}

impl SourceMap {
    pub(super) fn new(parts: &Parts, text: &str) -> Self {
        let (sources, files) = (parts.sources.clone(), parts.inliner.files.clone());
        Self { text: text.into(), sources, files }
    }

    /// Turns the `bundle.rs:LINE:COLUMN` of a panic into that place in the user's files.
    pub fn translate(&self, place: &str) -> Option<String> {
        let (line, column) = place.strip_prefix(BUNDLE)?.strip_prefix(':')?.split_once(':')?;
        let (line, column) = (line.parse().ok().filter(|&line| line > 0)?, column.parse().ok()?);
        let found = self.place(&Position { file: BUNDLE.into(), line, column });
        Some(format!("{}:{}", found.name, found.column?))
    }

    /// Where the code at `position` of the bundle came from.
    pub(super) fn place(&self, position: &Position) -> Place {
        let source = self.crate_at(position.line);
        let letters = squeezed(&self.text);
        let middle = letters.partition_point(|letter| letter.1 < (position.line, position.column));
        let (before, after) = letters.split_at(middle);

        let mut matches = Vec::new();
        for (file, text) in self.files.get(&source.module).into_iter().flatten() {
            let own = squeezed(text);
            for start in 0..own.len() {
                let forward = common_length(own[start..].iter(), after.iter());
                if forward > 0 {
                    let backward = common_length(own[..start].iter().rev(), before.iter().rev());
                    matches.push((forward + backward, file, text, own[start].1));
                }
            }
        }
        matches.sort_by_key(|found| std::cmp::Reverse(found.0));
        let runner_up = matches.get(1).map_or(0, |found| found.0);
        match matches.first().filter(|best| best.0 >= SHORTEST_MATCH && best.0 > runner_up) {
            Some(&(_, file, text, (line, column))) => {
                Place { column: Some(column), ..Place::in_file(file, text, line) }
            }
            None => {
                let line = self.text.lines().nth(position.line - 1).unwrap_or_default();
                let code = line.chars().skip(position.column.saturating_sub(WIDTH / 2)).collect();
                Place { name: format!("`{}`", source.package), column: None, code }
            }
        }
    }

    /// The crate whose module holds that line. Any other line is the problem's, which is the last.
    pub(super) fn crate_at(&self, line: usize) -> &Source {
        let top: Vec<TokenTree> = self.text.parse::<TokenStream>().into_iter().flatten().collect();
        let holder = top.windows(2).find_map(|pair| {
            let (name, body) = (pair[0].to_string(), pair[1].span());
            let holds_line = (body.start().line..body.end().line).contains(&line);
            self.sources.iter().find(|source| holds_line && source.module == name)
        });
        holder.unwrap_or(&self.sources[self.sources.len() - 1])
    }
}

impl Place {
    pub fn in_file(file: &str, text: &str, line: usize) -> Self {
        let code = text.lines().nth(line - 1).unwrap_or_default().into();
        Self { name: format!("{file}:{line}"), column: None, code }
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
