//! Why no draft of a bundle compiles, in words that lead to the user's own code.

use anyhow::{anyhow, Error};

use super::compile::Message;
use super::entry;
use super::locate::Place;
use super::parts::{Form, Parts};
use super::source::Origin;
use crate::report::{indented, shortened, WIDTH};

const MOST_MESSAGES: usize = 8;

#[derive(Default)]
pub struct Failure {
    /// A construct that cannot be bundled, with its file and line.
    refusal: Option<String>,
    /// What rustc said about the first draft.
    complaint: Option<String>,
    /// Whether rustc objects to the call of `solve`, as it does if there is no such function.
    pub lacks_solve: bool,
}

impl Failure {
    /// Notes the `messages` with which rustc has refused a `draft`.
    pub fn note(&mut self, messages: &[Message], parts: &Parts, draft: &str, form: Form) {
        let line_of = |message: &Message| draft.lines().nth(message.position.as_ref()?.line - 1);
        self.lacks_solve |=
            messages.iter().filter_map(line_of).any(|line| line.contains(entry::CALL));

        let refusal = messages.iter().find_map(|message| parts.inliner.refusal_in(&message.text));
        // A pruned draft has the least code, so what it refuses is surely in use.
        if refusal.is_some() && (form == Form::Pruned || self.refusal.is_none()) {
            self.refusal = refusal.cloned();
        }
        self.complaint.get_or_insert_with(|| complaint(messages, parts, draft));
    }

    pub fn into_error(self) -> Error {
        let error = anyhow!(self.refusal.or(self.complaint).unwrap_or_default());
        match self.lacks_solve {
            true => error.context("the library has no such function for judge-io"),
            false => error,
        }
    }
}

fn complaint(messages: &[Message], parts: &Parts, draft: &str) -> String {
    let describe = |Message { text, position }: &Message| match position {
        Some(position) => Place::in_bundle(parts, draft, position).quote(text),
        None => shortened(text, 3 * WIDTH),
    };
    let lines: Vec<_> = messages.iter().take(MOST_MESSAGES).map(describe).collect();
    let mut complaint = format!("rustc refuses the bundle:\n{}", indented(&lines.join("\n")));
    if parts.sources.iter().any(|source| source.origin == Origin::Registry) {
        complaint += "\nif the judge has a crate that does not compile here, list it in `provided`";
    }
    complaint
}
