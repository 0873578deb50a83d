//! Settles `cfg` as the binary's build did, and leaves the tests out.

use std::collections::BTreeSet;
use std::fmt;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

use super::file::{end, start, File, Scope};
use crate::bundle::known::{ARGUMENT_PARSER, BINARY_FEATURE, MARKER};
use crate::bundle::mentions::{is_punct, is_word, Mentions};
use crate::bundle::source::Source;
use Condition::{Open, Settled};

/// These attributes mean nothing in a module, or could turn its unused code into an error.
const DROPPED: [&str; 4] = ["deny", "forbid", "no_std", "path"];

/// These attributes change nothing in the program. Exactly pruned crates lose them, to save room.
const IDLE: [&str; 4] = ["deprecated", "doc", "must_use", "non_exhaustive"];

/// An `allow` of these lints is idle too. Any other lint may be an error without it.
const WARNINGS: [&str; 7] =
    ["clippy", "dead_code", "deprecated", "missing_docs", "non_", "unsafe_code", "unused"];

/// What the attributes before an item say about it.
#[derive(Default)]
pub(super) struct Attributes {
    is_off: bool,
    is_for_crate: bool,
    pub(super) path: Option<String>,
    /// The conditions that are left to the judge's compiler, each with a comma after it.
    pub(super) conditions: String,
    /// The macros that a `#[macro_use]` lists. It takes all of them if the list is empty.
    pub(super) macro_use: Option<Vec<String>>,
    pub(super) has_macro_export: bool,
    pub(super) has_local_inner_macros: bool,
}

#[derive(PartialEq)]
pub(super) enum Condition {
    Settled(bool),
    /// The condition depends on the machine, so it is left to the judge's compiler.
    Open(String),
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Settled(true) => "all()",
            Settled(false) => "any()",
            Open(text) => text,
        })
    }
}

impl File<'_> {
    /// Edits the attributes that `tokens` start with, and says how many tokens that dealt with.
    pub(super) fn attributes(
        &mut self,
        tokens: &[TokenTree],
        scope: &Scope,
    ) -> Option<(usize, Attributes)> {
        if attribute_at(tokens).is_none() && !self.imports_marker(tokens) {
            return None;
        }
        let mut words = tokens.iter().filter(|token| matches!(token, TokenTree::Ident(_)));
        let keyword = words.find(|word| !is_word(word, "pub"));
        let is_for_crate = keyword.is_some_and(|keyword| is_word(keyword, "extern"));
        let (mut length, mut found) = (0, Attributes { is_for_crate, ..Attributes::default() });
        while let Some((opening, content)) = attribute_at(&tokens[length..]) {
            let whole = &tokens[length..][..opening.len() + 1];
            length += whole.len();
            let edited = self.edit(&content, scope, &mut found);
            let mut edited = edited.unwrap_or_else(|reason| vec![self.refusal(&whole[0], &reason)]);
            // The rule of a macro may need an attribute here, so a harmless one takes its place.
            if edited.is_empty() && scope.is_in_macro_call {
                edited.push(format!("cfg({})", Settled(true)));
            }
            if edited != [text_of(&content)] {
                let attributes = edited.iter().map(|content| format!("{opening}[{content}]"));
                self.replace(whole, attributes.collect());
            }
            // An inner attribute ends the run, since those after it belong to another item.
            if opening == "#!" {
                let removed = if found.is_off { &tokens[length..] } else { &[] };
                self.remove(removed);
                return Some((length + removed.len(), Attributes::default()));
            }
        }
        found.is_off |= self.imports_marker(&tokens[length..]);
        let can_go = found.is_off && !scope.is_in_macro_rules && !scope.is_in_macro_call;
        if let Some(item) = can_go.then(|| item_length(&tokens[length..])).flatten() {
            self.remove(&tokens[..length + item]);
            return Some((length + item, Attributes::default()));
        }
        (length > 0).then_some((length, found))
    }

    /// Whether `tokens` start with a `use` or an `extern crate` of the crate that only marks code.
    fn imports_marker(&self, tokens: &[TokenTree]) -> bool {
        let Some(name) = &self.source.marker_crate else { return false };
        let item = match tokens {
            [first, TokenTree::Group(_), rest @ ..] | [first, rest @ ..]
                if is_word(first, "pub") =>
            {
                rest
            }
            _ => tokens,
        };
        let starts_with = |start: &&str| {
            let words = start.split(' ').chain([&**name]);
            item.iter().map(ToString::to_string).take(words.clone().count()).eq(words)
        };
        ["use", "use : :", "extern crate"].iter().any(starts_with)
    }

    fn remove(&mut self, tokens: &[TokenTree]) {
        if let Some((first, last)) = tokens.first().zip(tokens.last()) {
            let blank_line = if self.text[end(last)..].starts_with("\n\n") { 2 } else { 0 };
            self.edits.push((start(first)..end(last) + blank_line, String::new()));
        }
    }

    /// The contents of the attributes that take this one's place, or why it is refused.
    fn edit(
        &self,
        content: &[TokenTree],
        scope: &Scope,
        found: &mut Attributes,
    ) -> Result<Vec<String>, String> {
        let name = content.first().map(ToString::to_string).unwrap_or_default();
        let parts = arguments(content.get(1));
        if name == "macro_use" {
            found.macro_use = Some(parts.iter().map(|part| text_of(part)).collect());
        }
        found.has_macro_export |= name == "macro_export";
        found.has_local_inner_macros |= name == "macro_export" && !parts.is_empty();
        if let ("path", [_, _, file]) = (&*name, content) {
            found.path =
                syn::parse2::<syn::LitStr>(file.clone().into()).ok().map(|file| file.value());
        }
        let path = content.iter().take_while(|token| !matches!(token, TokenTree::Group(_)));
        let last = path.last().map(ToString::to_string).unwrap_or_default();
        if last == MARKER && self.source.marker_crate.is_some() {
            return Ok(Vec::new());
        }
        let names = Mentions::of(content.iter().cloned().collect()).names;
        self.refuse_procedural_macro(&last, &names)?;
        let reads_a_file = names.contains("path") || names.contains("include_str");
        if self.source.keeps_conditions() && !reads_a_file {
            return Ok(vec![text_of(content)]);
        }
        // A macro may match an attribute, or even use the text of a doc comment.
        let may_be_data = scope.is_in_macro_call || content.iter().any(has_variable);
        let is_for_warnings = ["allow", "expect", "warn"].contains(&&*name)
            && parts
                .iter()
                .all(|lint| WARNINGS.iter().any(|start| text_of(lint).starts_with(start)));
        let is_dropped = DROPPED.contains(&&*name)
            || name == "macro_use" && found.is_for_crate
            || name == "doc" && names.contains("include_str")
            || !may_be_data
                && (name == "doc" && content.len() > 3
                    || self.source.is_exact() && (IDLE.contains(&&*name) || is_for_warnings));
        let (condition, inner) = match (&*name, parts.split_first()) {
            _ if is_dropped => return Ok(Vec::new()),
            ("cfg_attr", Some((first, _))) if self.is_for_arguments(first) => return Ok(Vec::new()),
            // In a macro, the comma of `cfg($($part),*)` belongs to the repetition.
            ("cfg", Some((_, [_, ..]))) => return Ok(vec![text_of(content)]),
            ("cfg" | "cfg_attr", Some((first, inner))) => (self.evaluate(first, scope)?, inner),
            ("test", _) => (Settled(false), &[][..]),
            _ => return Ok(vec![text_of(content)]),
        };
        Ok(match (&*name, condition) {
            ("cfg_attr", Settled(true)) => {
                let edited = inner.iter().map(|part| self.edit(part, scope, found));
                edited.collect::<Result<Vec<_>, _>>()?.concat()
            }
            ("cfg_attr", Settled(false)) | (_, Settled(true)) => Vec::new(),
            ("cfg_attr", _) if inner.iter().any(|part| is_word(&part[0], "path")) => {
                return Err("a `path` that depends on the platform cannot be inlined".into());
            }
            ("cfg_attr", open) => {
                let inner: Vec<_> = inner.iter().map(|part| text_of(part)).collect();
                vec![format!("cfg_attr({open}, {})", inner.join(", "))]
            }
            (_, condition) => {
                found.is_off |= condition == Settled(false);
                found.conditions += &format!("{condition},");
                vec![format!("cfg({condition})")]
            }
        })
    }

    /// Refuses an attribute whose `last` word is a procedural macro, or that derives one among its
    /// `names`.
    fn refuse_procedural_macro(&self, last: &str, names: &BTreeSet<String>) -> Result<(), String> {
        let mut macros = names.iter().filter(|&name| last == "derive" || last == *name);
        macros.find_map(|name| self.inliner.refused_macros.get(name).cloned()).map_or(Ok(()), Err)
    }

    /// A `cfg_attr` for the feature `cli` derives an argument parser, which no bundle can hold.
    fn is_for_arguments(&self, condition: &[TokenTree]) -> bool {
        self.source.dependencies.contains_key(ARGUMENT_PARSER)
            && text_of(condition) == format!("feature = \"{BINARY_FEATURE}\"")
    }

    /// `feature = "name"` among a macro's arguments, as in `cfg_select!`. A feature that is off may
    /// stay, since it is off at the judge too.
    pub(super) fn feature_argument(
        &mut self,
        tokens: &[TokenTree],
        scope: &Scope,
    ) -> Option<usize> {
        match self.evaluate(tokens, scope) {
            Ok(Settled(true)) => self.replace(tokens, Settled(true).to_string()),
            Ok(_) => return None,
            Err(reason) => self.refuse(tokens, reason),
        }
        Some(tokens.len())
    }

    /// Works out the condition of a `cfg` as far as it can, or says why it is refused.
    pub(super) fn evaluate(
        &self,
        condition: &[TokenTree],
        scope: &Scope,
    ) -> Result<Condition, &'static str> {
        let Source { features, disputed_features, .. } = self.source;
        let name = condition[0].to_string();
        Ok(match (&*name, condition) {
            ("test" | "doc" | "doctest" | "docsrs", [_]) => Settled(false),
            ("feature", [_, _, TokenTree::Literal(feature)]) => {
                let feature = feature.to_string().replace('"', "");
                if scope.is_in_exported_macro && disputed_features.contains(&feature) {
                    return Err(
                        "this macro tests a feature that differs in the crate that calls it",
                    );
                }
                Settled(features.contains(&feature))
            }
            ("all" | "any" | "not", [_, list]) => {
                let parts =
                    arguments(Some(list)).into_iter().map(|part| self.evaluate(&part, scope));
                combine(&name, &parts.collect::<Result<Vec<_>, _>>()?)
            }
            // To the judge's compiler every feature is off, which is right if none is on.
            _ if features.is_empty() && disputed_features.is_empty() => Open(text_of(condition)),
            ("feature" | "$", _) if condition.iter().any(|token| is_punct(token, '=')) => {
                return Err("a `cfg` from a macro's argument may name a feature");
            }
            // A whole condition that a macro is given has been settled where the macro is called.
            _ => Open(text_of(condition)),
        })
    }
}

fn combine(operator: &str, parts: &[Condition]) -> Condition {
    match (operator, parts) {
        ("not", [Settled(holds)]) => Settled(!holds),
        ("all", _) if parts.contains(&Settled(false)) => Settled(false),
        ("any", _) if parts.contains(&Settled(true)) => Settled(true),
        _ if parts.iter().all(|part| matches!(part, Settled(_))) => Settled(operator == "all"),
        _ => {
            let parts: Vec<_> = parts.iter().map(ToString::to_string).collect();
            Open(format!("{operator}({})", parts.join(", ")))
        }
    }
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

fn has_variable(token: &TokenTree) -> bool {
    match token {
        TokenTree::Group(group) => group.stream().into_iter().any(|inner| has_variable(&inner)),
        _ => is_punct(token, '$'),
    }
}

fn text_of(tokens: &[TokenTree]) -> String {
    TokenStream::from_iter(tokens.iter().cloned()).to_string()
}

/// Splits a leading attribute into its `#` or `#!`, and the tokens in its brackets.
fn attribute_at(tokens: &[TokenTree]) -> Option<(&'static str, Vec<TokenTree>)> {
    tokens.first().filter(|first| is_punct(first, '#'))?;
    let opening = if is_punct(tokens.get(1)?, '!') { "#!" } else { "#" };
    let TokenTree::Group(group) = tokens.get(opening.len())? else { return None };
    let content = group.stream().into_iter().collect();
    (group.delimiter() == Delimiter::Bracket).then_some((opening, content))
}

/// How many tokens the item has that `tokens` start with, if they start with one.
fn item_length(tokens: &[TokenTree]) -> Option<usize> {
    let rest =
        |input: ParseStream| input.parse::<syn::Item>().and_then(|_| input.parse::<TokenStream>());
    Some(tokens.len() - rest.parse2(tokens.iter().cloned().collect()).ok()?.into_iter().count())
}
