//! What a finished bundle's edition means: which judges refuse it, and what code may have changed.

use std::collections::BTreeMap;

use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};

use super::compile::{Compiler, Message, Position};
use super::locate::{Place, SourceMap};
use super::mentions::{is_block, is_punct, Mentions};
use super::parts::{Draft, Parts};
use super::source::Source;
use crate::report::{path_from, shortened, WIDTH};

/// The editions that judges have.
const EDITIONS: [&str; 2] = ["2021", "2024"];

/// For each edition, rustc's lints for code that compiles both in it and before it, but
/// differently.
const CHANGES: [(&str, &[&str]); 2] = [
    ("2021", &["array_into_iter", "rust_2021_incompatible_closure_captures"]),
    ("2024", &["boxed_slice_into_iter", "if_let_rescope", "tail_expr_drop_order"]),
];

pub struct Review<'a> {
    pub compiler: &'a Compiler<'a>,
    pub parts: &'a Parts<'a>,
    pub draft: &'a Draft,
    pub map: &'a SourceMap,
    /// The arguments that give the bundle the provided packages.
    pub provided_args: &'a [String],
}

impl Review<'_> {
    /// Notes and warnings for the user.
    pub fn remarks(&self) -> Result<Vec<String>> {
        let (edition, mut remarks) = (&self.draft.edition, Vec::new());
        let crates = self.parts.others_in(self.draft);
        for source in crates.filter(|source| source.is_local && source.edition < *edition) {
            let Source { package, edition: own, .. } = source;
            remarks.push(format!(
                "note: `{package}` is written for edition {own}, but is compiled as {edition}"
            ));
            let risk = format!("`{package}` may behave differently in edition {edition}");
            let changes = self.changes_in(source)?;
            remarks.extend(changes.iter().map(|change| format!("warning: {risk}: {change}")));
        }
        for other in EDITIONS.into_iter().filter(|other| other != edition) {
            if let Some(Message { text: reason, position: Some(position) }) =
                self.compiler.first_error(other, self.provided_args)?
            {
                let place = self.map.place(&position).name;
                let reason = shortened(&reason, 2 * WIDTH);
                remarks.push(format!(
                    "note: a judge with edition {other} will refuse it: {place}: {reason}"
                ));
            }
        }
        Ok(remarks)
    }

    /// Quotes the code of a crate that may mean something else in the bundle's newer edition. The
    /// lints work only in the older one, so the crate is checked in its own files.
    fn changes_in(&self, source: &Source) -> Result<Vec<String>> {
        let Source { edition: own, root_file, rustc_args, .. } = source;
        let is_between = |since: &str| **own < *since && *since <= *self.draft.edition;
        let between = CHANGES.iter().filter(|(since, _)| is_between(since));
        let lints: Vec<_> = between.flat_map(|(_, lints)| lints.iter().copied()).collect();
        // The key is the file and line, so that each place is reported once.
        let mut changes = BTreeMap::new();
        for Message { text, position } in self.compiler.lint(root_file, own, rustc_args, &lints)? {
            if let Some(place) = position.and_then(|position| self.if_kept(source, &position)) {
                let change = place.quote(text.trim_start_matches("warning: "));
                changes.insert(place.name, change);
            }
        }
        Ok(changes.into_values().collect())
    }

    /// That place in a crate's own files, unless the function around it is not in the bundle.
    fn if_kept(&self, source: &Source, position: &Position) -> Option<Place> {
        let (file, line) = (&path_from(self.parts.root, &position.file), position.line);
        let text = self.parts.inliner.files[&source.module].get(file).map_or("", String::as_str);
        let function = function_at(text.parse().unwrap_or_default(), line);
        let is_kept = function.is_none_or(|name| self.draft.text.contains(&name));
        is_kept.then(|| Place::in_file(file, text, line))
    }
}

/// The name of the function whose body holds that line.
fn function_at(code: TokenStream, line: usize) -> Option<String> {
    let tokens: Vec<_> = code.into_iter().collect();
    let holds_line = |token: &TokenTree| is_block(token) && token.span().end().line >= line;
    let at =
        tokens.iter().position(holds_line).filter(|&at| tokens[at].span().start().line < line)?;
    let head = tokens[..at].rsplit(|token| is_block(token) || is_punct(token, ';')).next()?;
    let TokenTree::Group(body) = &tokens[at] else { return None };
    let name = Mentions::of(head.iter().cloned().collect()).functions.pop_first();
    name.or_else(|| function_at(body.stream(), line))
}
