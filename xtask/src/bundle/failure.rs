//! Why no draft of a bundle compiles, in words that lead to the user's own code.

use anyhow::{anyhow, Error};

use super::attempts::Setback;
use super::compile::Message;
use super::locate::SourceMap;
use super::parts::Parts;
use super::source::Origin;
use crate::report::{indented, shortened, WIDTH};

const MOST_MESSAGES: usize = 8;

#[derive(Default)]
pub struct Failure {
    /// Each construct that cannot be bundled, after the size of the draft that held it.
    refusals: Vec<(usize, String)>,
    /// What rustc said about the first draft.
    complaint: Option<String>,
}

impl Failure {
    /// Notes the `messages` with which rustc has refused a `draft`.
    pub fn note(&mut self, messages: &[Message], parts: &Parts, draft: &str) -> Setback {
        self.complaint.get_or_insert_with(|| complaint(messages, parts, draft));
        let refusal = messages.iter().find_map(|message| parts.inliner.refusal_in(&message.text));
        self.refusals.extend(refusal.map(|refusal| (draft.len(), refusal.clone())));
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

fn complaint(messages: &[Message], parts: &Parts, draft: &str) -> String {
    let map = SourceMap::new(parts, draft);
    let describe = |Message { text, position }: &Message| match position {
        Some(position) => map.place(position).quote(text),
        None => shortened(text, 3 * WIDTH),
    };
    let lines: Vec<_> = messages.iter().take(MOST_MESSAGES).map(describe).collect();
    let mut complaint = format!("rustc refuses the bundle:\n{}", indented(&lines.join("\n")));
    if parts.sources.iter().any(|source| source.origin == Origin::Registry && !source.is_local) {
        complaint += "\nif the judge has a crate that does not compile here, list it in `provided`";
    }
    complaint
}
