//! Settles `cfg` as the binary's build did, and leaves the tests out.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

use super::{end, start, File, Scope};
use crate::bundler::mentions::{is_punct, is_word};
use crate::bundler::sources::{Origin, BINARY_FEATURE};

/// They mean nothing in a module, or could turn its unused code into an error.
const DROPPED: [&str; 4] = ["deny", "forbid", "no_std", "path"];

/// They change nothing in the program, and so are dropped from pinned crates to save room.
const IDLE: [&str; 7] =
    ["allow", "deprecated", "doc", "expect", "must_use", "non_exhaustive", "warn"];

/// What the attributes before an item say about it.
#[derive(Default)]
pub(super) struct Attributes {
    is_off: bool,
    pub(super) path: Option<String>,
    pub(super) has_macro_use: bool,
    pub(super) has_macro_export: bool,
}

/// A condition is either settled, or text that the judge's compiler decides.
type Condition = Result<bool, String>;

impl File<'_> {
    /// Edits the attributes that `tokens` start with, and says how many tokens that dealt with.
    pub(super) fn attributes(
        &mut self,
        tokens: &[TokenTree],
        scope: &Scope,
    ) -> Option<(usize, Attributes)> {
        let (mut length, mut found) = (0, Attributes::default());
        while let Some((own, content)) = attribute_at(&tokens[length..]) {
            let (whole, is_inner) = (&tokens[length..][..own], own == 3);
            length += own;
            let is_for_crate =
                tokens[length..].iter().take(6).any(|token| is_word(token, "extern"));
            match &self.edit(&content, scope, &mut found, is_for_crate)[..] {
                [same] if *same == text_of(&content) => {}
                edited => self.replace(
                    whole,
                    edited
                        .iter()
                        .map(|text| format!("#{}[{text}]", if is_inner { "!" } else { "" }))
                        .collect(),
                ),
            }
            if is_inner {
                // It ends the run, since the attributes after it belong to another item.
                length = if found.is_off {
                    self.remove(&tokens[length..]);
                    tokens.len()
                } else {
                    length
                };
                return Some((length, Attributes::default()));
            }
        }
        let can_go = found.is_off && !scope.is_in_macro_rules;
        if let Some(item) = can_go.then(|| item_length(&tokens[length..])).flatten() {
            self.remove(&tokens[..length + item]);
            return Some((length + item, Attributes::default()));
        }
        (length > 0).then_some((length, found))
    }

    fn remove(&mut self, tokens: &[TokenTree]) {
        if let Some((first, last)) = tokens.first().zip(tokens.last()) {
            let blank_line = if self.text[end(last)..].starts_with("\n\n") { 2 } else { 0 };
            self.edits.push((start(first)..end(last) + blank_line, String::new()));
        }
    }

    /// The contents of the attributes that take this one's place.
    fn edit(
        &mut self,
        content: &[TokenTree],
        scope: &Scope,
        found: &mut Attributes,
        is_for_crate: bool,
    ) -> Vec<String> {
        let name = content.first().map(ToString::to_string).unwrap_or_default();
        let parts = arguments(content.get(1));
        found.has_macro_use |= name == "macro_use";
        found.has_macro_export |= name == "macro_export";
        if let ("path", [_, _, file]) = (&*name, content) {
            found.path =
                syn::parse2(file.clone().into()).ok().map(|file: syn::LitStr| file.value());
        }
        let is_dropped = DROPPED.contains(&&*name)
            || name == "macro_use" && is_for_crate
            || name == "doc" && content.len() > 3
            || self.source.origin == Origin::Pinned && IDLE.contains(&&*name);
        let condition = match (&*name, parts.first()) {
            _ if is_dropped => return Vec::new(),
            ("test", _) => Ok(false),
            ("cfg_attr", Some(condition)) if self.is_for_arguments(condition) => Ok(false),
            ("cfg" | "cfg_attr", Some(condition)) => self.evaluate(condition, scope),
            _ => return vec![text_of(content)],
        };
        match (&*name, condition) {
            (_, Err(open)) if open.contains("__refused_") => vec![open
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| word.starts_with("__refused_"))
                .take(1)
                .collect()],
            ("cfg_attr", Ok(holds)) => parts[1..]
                .iter()
                .filter(|_| holds)
                .flat_map(|part| self.edit(part, scope, found, is_for_crate))
                .collect(),
            ("cfg_attr", Err(_)) if parts[1..].iter().any(|part| is_word(&part[0], "path")) => {
                vec![self.refusal(
                    &content[0],
                    "a `path` that depends on the platform cannot be inlined",
                )]
            }
            ("cfg_attr", Err(open)) => vec![format!(
                "cfg_attr({open}, {})",
                parts[1..].iter().map(|part| text_of(part)).collect::<Vec<_>>().join(", ")
            )],
            (_, Ok(true)) => Vec::new(),
            (_, condition) => {
                found.is_off |= condition.is_ok();
                vec![format!("cfg({})", as_text(condition))]
            }
        }
    }

    /// A `cfg_attr` for the feature `cli` derives an argument parser, which no bundle can hold.
    fn is_for_arguments(&self, condition: &[TokenTree]) -> bool {
        let has_foreign_crate = self.source.dependencies.iter().any(|(_, module)| module.is_err());
        has_foreign_crate && text_of(condition) == format!("feature = \"{BINARY_FEATURE}\"")
    }

    pub(super) fn evaluate(&mut self, condition: &[TokenTree], scope: &Scope) -> Condition {
        let name = condition[0].to_string();
        match (&*name, condition) {
            ("test" | "doc" | "doctest" | "docsrs", [_]) => Ok(false),
            ("feature", [_, _, TokenTree::Literal(feature)]) => {
                let is_among = |features: &[String]| {
                    features.iter().any(|name| name == feature.to_string().trim_matches('"'))
                };
                if scope.is_in_exported_macro && is_among(&self.source.disputed_features) {
                    return Err(self.refusal(
                        &condition[0],
                        "a feature in an exported macro depends on its caller",
                    ));
                }
                Ok(is_among(&self.source.features))
            }
            ("all" | "any" | "not", [_, list]) => {
                let parts: Vec<_> =
                    arguments(Some(list)).iter().map(|part| self.evaluate(part, scope)).collect();
                match (&*name, &parts[..]) {
                    ("not", [Ok(holds)]) => Ok(!holds),
                    ("all", _) if parts.contains(&Ok(false)) => Ok(false),
                    ("any", _) if parts.contains(&Ok(true)) => Ok(true),
                    _ if parts.iter().all(Result::is_ok) => Ok(name == "all"),
                    _ => Err(format!(
                        "{name}({})",
                        parts.into_iter().map(as_text).collect::<Vec<_>>().join(", ")
                    )),
                }
            }
            // In a bundle every feature that the compiler is asked about is off.
            _ if condition.iter().any(|token| is_punct(token, '$'))
                && !(self.source.features.is_empty()
                    && self.source.disputed_features.is_empty()) =>
            {
                Err(self
                    .refusal(&condition[0], "a `cfg` from a macro's argument may name a feature"))
            }
            _ => Err(text_of(condition)),
        }
    }
}

pub(super) fn as_text(condition: Condition) -> String {
    condition.map_or_else(|open| open, |holds| if holds { "all()" } else { "any()" }.into())
}

/// The parts between the commas of a group.
pub(super) fn arguments(group: Option<&TokenTree>) -> Vec<Vec<TokenTree>> {
    let Some(TokenTree::Group(group)) = group else { return Vec::new() };
    let tokens: Vec<_> = group.stream().into_iter().collect();
    tokens
        .split(|token| is_punct(token, ','))
        .filter(|part| !part.is_empty())
        .map(Vec::from)
        .collect()
}

fn text_of(tokens: &[TokenTree]) -> String {
    TokenStream::from_iter(tokens.iter().cloned()).to_string()
}

/// The length in tokens, and the content, of `#[...]` or `#![...]`.
fn attribute_at(tokens: &[TokenTree]) -> Option<(usize, Vec<TokenTree>)> {
    tokens.first().filter(|first| is_punct(first, '#'))?;
    let length = 2 + usize::from(is_punct(tokens.get(1)?, '!'));
    let TokenTree::Group(group) = tokens.get(length - 1)? else { return None };
    (group.delimiter() == Delimiter::Bracket)
        .then(|| (length, group.stream().into_iter().collect()))
}

/// How many tokens the item has that `tokens` start with, if they start with one.
fn item_length(tokens: &[TokenTree]) -> Option<usize> {
    let rest =
        |input: ParseStream| input.parse::<syn::Item>().and_then(|_| input.parse::<TokenStream>());
    Some(tokens.len() - rest.parse2(tokens.iter().cloned().collect()).ok()?.into_iter().count())
}
