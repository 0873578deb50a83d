//! What a finished bundle's edition means: which judges refuse it, and what code may have changed.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{ensure, Result};
use proc_macro2::{TokenStream, TokenTree};

use super::compile::{Compiler, Message, Position, BUNDLE};
use super::guards::Guards;
use super::locate::{Place, SourceMap};
use super::mentions::{is_block, is_punct, is_word, Mentions};
use super::parts::{Draft, Parts};
use super::source::{Origin, Source};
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

impl<'a> Review<'a> {
    /// Refuses a crate that would change on its way down to the bundle's edition.
    pub fn ensure_unchanged(&self) -> Result<()> {
        let edition = &self.draft.edition;
        for source in self.sources().filter(|source| source.edition > *edition) {
            let Source { package, edition: own, .. } = source;
            let changes = self.changes_in(source)?.join("\n");
            ensure!(
                changes.is_empty(),
                "`{package}` is written for edition {own}, and may behave differently in the bundle's \
                 {edition}:\n{changes}\ngive the problem and the library the same `edition` in Cargo.toml"
            );
        }
        Ok(())
    }

    /// Notes and warnings for the user.
    pub fn remarks(&self) -> Result<Vec<String>> {
        let (edition, mut remarks) = (&self.draft.edition, Vec::new());
        for source in self.sources().filter(|source| source.is_local) {
            let Source { package, edition: own, .. } = source;
            if own != edition {
                remarks.push(format!(
                    "note: `{package}` is written for edition {own}, but is compiled as {edition}"
                ));
            }
            if own < edition {
                let risk = format!("`{package}` may behave differently in edition {edition}");
                let changes = self.changes_in(source)?;
                remarks.extend(changes.iter().map(|change| format!("warning: {risk}: {change}")));
            }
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

    fn sources(&self) -> impl Iterator<Item = &'a Source> {
        let modules = &self.draft.modules;
        self.parts.sources.iter().filter(|source| modules.contains(&source.module))
    }

    /// Quotes the code of a crate that may mean something else in the bundle's edition.
    ///
    /// The lints work only in the older of the two editions. So a crate that moves down is checked
    /// in the bundle, and one that moves up is checked in its own files.
    fn changes_in(&self, source: &'a Source) -> Result<Vec<String>> {
        let edition = &self.draft.edition;
        let (older, newer) = (edition.min(&source.edition), edition.max(&source.edition));
        let between = CHANGES.iter().filter(|(since, _)| **older < **since && **since <= **newer);
        let lints: Vec<_> = between.flat_map(|(_, lints)| lints.iter().copied()).collect();
        let mut messages = match older == edition {
            true => self.compiler.lint(BUNDLE.as_ref(), older, self.provided_args, &lints)?,
            false => self.compiler.lint(&source.root_file, older, &source.rustc_args, &lints)?,
        };
        if newer == "2024" {
            messages.extend(self.guards_in(source, older == edition));
        }
        // The key is the file and line, so that each place is reported once.
        let mut changes = BTreeMap::new();
        for Message { text: reason, position } in messages {
            let place = position.and_then(|position| match position.file == Path::new(BUNDLE) {
                true => Some(self.map.place(&position)),
                false => self.if_kept(source, &position),
            });
            if let Some(place) = place.filter(|place| place.source.module == source.module) {
                let change = place.quote(reason.trim_start_matches("warning: "));
                changes.insert(place.name, change);
            }
        }
        Ok(changes.into_values().collect())
    }

    /// Each `if let` of `source` that may hold a guard.
    fn guards_in(&self, source: &Source, moves_down: bool) -> Vec<Message> {
        let top = Vec::from_iter(self.draft.text.parse::<TokenStream>().unwrap_or_default());
        let owners = Vec::from_iter((0..top.len()).map(|at| self.owner_after(&top[..at])));
        let code_of = |wanted: &dyn Fn(&Source) -> bool| {
            let pairs = top.iter().zip(&owners).filter(|(_, owner)| wanted(owner));
            pairs.map(|(token, _)| token.clone()).collect()
        };
        // Our crates give users no guard, and a library cannot call the problem's functions.
        let items = code_of(&|it| match it.origin {
            Origin::Ours => false,
            Origin::Problem => source.origin == Origin::Problem,
            Origin::Library | Origin::Registry => true,
        });
        let used = (moves_down && source.origin != Origin::Ours).then(|| {
            let paths = self.with_path_dependencies(source);
            code_of(&|it| paths.contains(&it.path()))
        });
        Guards::new(&items, used)
            .held_through_else(code_of(&|it| it.module == source.module), false)
    }

    /// The crate of the bundle's next token. What is in no crate's module is the problem's.
    fn owner_after(&self, before: &[TokenTree]) -> &Source {
        let owner = match before {
            [.., keyword, name] if is_word(keyword, "mod") => {
                self.sources().find(|it| is_word(name, &it.module))
            }
            _ => None,
        };
        owner.unwrap_or(self.parts.problem())
    }

    /// The paths of `source`, and of all that it depends on by path.
    fn with_path_dependencies(&self, source: &Source) -> Vec<String> {
        let (mut found, mut linked) = (Vec::new(), Vec::new());
        // Each crate comes after those that it depends on.
        for next in self.parts.sources.iter().rev() {
            if next.module == source.module || next.is_local && linked.contains(&&next.path()) {
                found.push(next.path());
                linked.extend(next.dependencies.values().flatten());
            }
        }
        found
    }

    /// That place in a crate's own files, unless the function around it is not in the bundle.
    fn if_kept(&self, source: &'a Source, position: &Position) -> Option<Place<'a>> {
        let (file, line) = (&path_from(self.parts.root, &position.file), position.line);
        let text = self.parts.inliner.files[&source.module].get(file).map_or("", String::as_str);
        let function = function_at(text.parse().unwrap_or_default(), line);
        let is_kept = function.is_none_or(|name| self.draft.text.contains(&name));
        is_kept.then(|| Place::in_file(source, file, text, line))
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
