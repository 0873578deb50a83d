//! Why no draft of a bundle compiles, in words that lead to the user's own code.

use std::collections::BTreeSet;

use anyhow::{anyhow, Error};

use super::attempts::Setback;
use super::compile::Message;
use super::locate::SourceMap;
use super::parts::{Draft, Parts, OLDEST_EDITION};
use super::source::Source;
use crate::report::{indented, one_line, path_from, shortened, WIDTH};

const MOST_MESSAGES: usize = 8;

/// It is in every error that a crate of another edition has caused.
pub const EDITION_RULE: &str = "a bundle has its problem's edition";

#[derive(Default)]
pub struct Failure {
    /// Each construct that cannot be bundled, after the size of the draft that held it.
    refusals: Vec<(usize, String)>,
    /// What rustc said about the first draft.
    complaint: Option<String>,
}

impl Failure {
    /// Refuses a `draft` that holds a crate of a newer edition, and returns whether it did. In an
    /// older edition temporaries live longer, and without types nothing can tell where that matters.
    pub fn note_newer_crates(&mut self, parts: &Parts, draft: &Draft) -> bool {
        let newer = Vec::from_iter(parts.others_in(draft).filter(|it| it.edition > draft.edition));
        let (Some(nearest), edition) = (newer.last(), &draft.edition) else { return false };
        let mut refusal = format!(
            "{}\nif your judge has {own}, replace the `edition` line in {} with:\n    \
             edition = \"{own}\"\nif it does not:",
            both_editions(nearest, edition),
            manifest_of(parts.problem(), parts),
            own = nearest.edition
        );
        // An older download brings older dependencies, so only the first of each is named.
        let mut named = BTreeSet::new();
        for source @ Source { package, comes_with, .. } in newer.into_iter().rev() {
            refusal += &match comes_with {
                None => {
                    let manifest = manifest_of(source, parts);
                    format!("\n    make `{package}` edition {edition}, in {manifest}")
                }
                Some(via) if named.insert(via) => format!(
                    "\n    take an older `{package}`, as with `cargo update {package} --precise VERSION`\n    \
                     or, if the judge has your dependency `{via}`, which brings it in, list that in `provided`"
                ),
                Some(_) => continue,
            };
        }
        self.refusals.push((draft.text.len(), refusal));
        true
    }

    /// Notes the `messages` with which rustc has refused a `draft`.
    pub fn note(&mut self, messages: &[Message], parts: &Parts, draft: &Draft) -> Setback {
        self.complaint.get_or_insert_with(|| complaint(messages, parts, draft));
        let refusal = messages.iter().find_map(|message| parts.inliner.refusal_in(&message.text));
        self.refusals.extend(refusal.map(|refusal| (draft.text.len(), refusal.clone())));
        refusal.map_or(Setback::CompileError, |_| Setback::Refusal)
    }

    /// `other_series` describes the packages that are inlined since the judge has another version.
    pub fn into_error(self, other_series: &[String]) -> Error {
        // The smallest draft has the least unused code, so its refusal is the one to mend.
        let refusal = self.refusals.into_iter().min().map(|(_, refusal)| refusal);
        let mut message = refusal.or(self.complaint).unwrap_or_default();
        if !other_series.is_empty() {
            message += &format!(
                "\ndepend on the versions that the judge has: {}",
                other_series.join(", ")
            );
        }
        anyhow!(message)
    }
}

fn complaint(messages: &[Message], parts: &Parts, draft: &Draft) -> String {
    let map = SourceMap::new(parts, &draft.text);
    let describe = |Message { text, position }: &Message| match position {
        Some(position) => map.place(position).quote(text),
        None => shortened(text, 3 * WIDTH),
    };
    let lines: Vec<_> = messages.iter().take(MOST_MESSAGES).map(describe).collect();
    let mut complaint = format!("rustc refuses the bundle:\n{}", indented(&lines.join("\n")));
    let first = messages.iter().find_map(|message| message.position.as_ref());
    let culprit = first.map(|position| map.crate_at(position.line));
    let is_culprit = |source: &&Source| culprit.is_some_and(|it| it.module == source.module);
    if let Some(source) = parts.others_in(draft).find(is_culprit) {
        complaint.extend(advice_on_moving_up(source, parts, &draft.edition));
    }
    if parts.sources.iter().any(|source| source.comes_with.is_some()) {
        complaint += "\nif the judge has a crate that does not compile here, list it in `provided`";
    }
    complaint
}

/// What to do about an error in `source`, if the bundle's `edition` is newer than its own.
fn advice_on_moving_up(source: &Source, parts: &Parts, edition: &str) -> Option<String> {
    let manifest = manifest_of(parts.problem(), parts);
    let change = source.is_local.then(|| "change that line".to_owned());
    let move_down = (edition > OLDEST_EDITION)
        .then(|| format!("give the problem `edition = \"{OLDEST_EDITION}\"` in {manifest}"));
    let ways = change.into_iter().chain(move_down).reduce(|one, other| one + ", or " + &other)?;
    (*source.edition < *edition).then(|| format!("\n{}\n{ways}", both_editions(source, edition)))
}

fn both_editions(Source { package, edition: own, .. }: &Source, edition: &str) -> String {
    format!("`{package}` is written for edition {own}, but {EDITION_RULE}, {edition}")
}

fn manifest_of(source: &Source, parts: &Parts) -> String {
    one_line(path_from(parts.root, &source.manifest))
}
