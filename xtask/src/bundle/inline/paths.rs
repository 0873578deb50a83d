//! Adjusts the paths that start at `crate` or at a dependency.

use proc_macro2::TokenTree;

use super::attributes::Attributes;
use super::file::{end, start, File, Scope, ONLY_IN_MESSAGES};
use crate::bundle::effects::ImplHead;
use crate::bundle::mentions::{ends_with_colons, is_block, is_punct, is_word, starts_with_colons};
use crate::bundle::source::{Origin, Placement};

impl File<'_> {
    pub(super) fn single_token(&mut self, before: &[TokenTree], rest: &[TokenTree], scope: &Scope) {
        let (token, module) = (&rest[0], &self.source.module);
        let name = match token {
            // `pub(crate)` would now mean the whole bundle, where a private method could hide
            // another.
            TokenTree::Group(group)
                if before.last().is_some_and(|last| is_word(last, "pub"))
                    && group.stream().to_string() == "crate" =>
            {
                let is_method = rest.iter().take(3).any(|token| is_word(token, "fn"));
                let origin = self.source.origin;
                // In an exported macro it must stay, since it is meant for whichever crate calls
                // it.
                let is_whole_program = origin == Origin::Problem
                    && (self.inliner.binary_names.is_none()
                        || self.source.placement != Placement::Module);
                if !is_whole_program
                    && !scope.is_in_exported_macro
                    && (origin != Origin::Ours || is_method)
                {
                    self.replace(&rest[..1], format!("(in crate::{module})"));
                }
                return;
            }
            TokenTree::Group(group) if is_block(token) && allows_type_name(before) => {
                return self
                    .walk(group.stream(), &Scope { allows_type_name: true, ..scope.clone() })
            }
            TokenTree::Group(group) if ends_with_expect(before) => {
                return self.walk(group.stream(), &Scope { is_in_message: true, ..scope.clone() })
            }
            TokenTree::Group(group) => return self.walk(group.stream(), scope),
            TokenTree::Ident(name) => name.to_string(),
            _ => return,
        };
        let is_path = starts_with_colons(&rest[1..]);
        match (&*name, self.source.dependencies.get(&name)) {
            ("crate", _) if self.source.placement != Placement::Module => {}
            ("crate", _) if scope.is_in_exported_macro && !ends_with_dollar(before, scope) => {
                self.refuse(
                    &rest[..1],
                    "`crate` in an exported macro means the calling crate; write `$crate`",
                );
            }
            ("crate", _) => self.replace(&rest[..1], format!("crate::{module}")),
            ("type_name" | "type_name_of_val" | "Location", _) if self.is_output(scope) => {
                let asks_for_place = rest.get(3).is_some_and(|method| is_word(method, "caller"));
                let asks_for_name = name == "type_name_of_val" || name == "type_name" && is_path;
                let is_renamed = rest.get(1).is_some_and(|next| is_word(next, "as"));
                let is_allowed =
                    !is_renamed && (scope.allows_type_name || allows_type_name(before));
                if asks_for_place || asks_for_name && !is_allowed {
                    let instead = if asks_for_place {
                        "pass `line!()` as an argument"
                    } else {
                        "write the name as a string"
                    };
                    let reason = format!("`{name}` gives another answer in a bundle\n{instead}, or {ONLY_IN_MESSAGES}");
                    self.refuse(&rest[..1], &reason);
                }
            }
            (_, Some(dependency)) => {
                if is_path {
                    let place = self.place(token);
                    self.inliner.first_uses.entry(name.clone()).or_insert(place);
                }
                self.dependency(before, rest, dependency);
            }
            _ if is_path && ends_with_colons(before) => {
                // The new name of an `extern crate` is among the externs, and no longer global.
                let suffix = format!(" as {name}");
                if self.inliner.extra_externs.iter().any(|item| item.ends_with(&suffix))
                    && starts_a_path(before)
                {
                    let from = start(&before[before.len() - 2]);
                    self.edits.push((from..from, format!(" crate::{module}_externs")));
                }
            }
            _ => {}
        }
    }

    /// Adjusts a path that starts with a dependency, where no glob of externs would find it.
    fn dependency(
        &mut self,
        before: &[TokenTree],
        rest: &[TokenTree],
        link: &Result<String, String>,
    ) {
        let colons = ends_with_colons(before).then(|| &before[before.len() - 2..]);
        let is_imported = before.last().is_some_and(|last| is_word(last, "use"));
        let from = start(colons.map_or(&rest[0], |colons| &colons[0]));
        if !starts_a_path(before) {
            return;
        }
        if !self.source.is_exact() {
            let externs = format!(" crate::{}_externs", self.source.module);
            self.edits.extend(colons.map(|_| (from..from, externs)));
        } else if starts_with_colons(&rest[1..]) {
            let path = self.path_of(&rest[0], link);
            self.edits.push((from..end(&rest[0]), format!(" {path}")));
        } else if is_imported {
            let alias =
                rest.get(1).filter(|next| is_punct(next, ';')).map(|_| format!(" as {}", rest[0]));
            let path = self.path_of(&rest[0], link);
            self.replace(&rest[..1], path + &alias.unwrap_or_default());
        }
    }

    /// `extern crate name [as alias];` becomes an import.
    pub(super) fn extern_crate(
        &mut self,
        tokens: &[TokenTree],
        attributes: &Attributes,
    ) -> Option<usize> {
        let length = tokens.iter().position(|token| is_punct(token, ';'))?;
        let (name, alias) = (tokens.get(2)?.to_string(), tokens[length - 1].to_string());
        let path = match self.source.dependencies.get(&name) {
            Some(link) => Some(self.path_of(&tokens[2], link)),
            None => (name == "self" && self.source.placement == Placement::Module)
                .then(|| self.source.path()),
        };
        // `#[macro_use]` on a crate that is not inlined works only at the top of the bundle.
        let outside = path.as_deref().map_or(Some(&*name), |path| path.strip_prefix("::"));
        if let Some(name) =
            outside.filter(|_| attributes.macro_use.is_some() && !self.source.keeps_conditions())
        {
            self.inliner.hoisted.insert(format!("#[macro_use] extern crate {name} as _;\n"));
        }
        // At the top of a crate, a new name is known in every module.
        let is_renamed = name != alias && !["_", "std", "core", "alloc"].contains(&&*alias);
        let Some(path) = path else {
            if is_renamed && self.source.placement == Placement::Module {
                self.inliner.extra_externs.insert(format!("extern crate {name} as {alias}"));
            }
            return Some(length);
        };
        self.replace(&tokens[..length], format!("use {path} as {alias}"));
        if is_renamed {
            self.inliner.extra_externs.insert(format!("use {path} as {alias}"));
        }
        if let Some(listed) = &attributes.macro_use {
            self.use_macros_of(&path, listed);
        }
        Some(length)
    }

    fn path_of(&mut self, token: &TokenTree, link: &Result<String, String>) -> String {
        link.clone().unwrap_or_else(|reason| format!("crate::{}", self.refusal(token, &reason)))
    }
}

/// A macro that defines another is given its dollar sign, and so writes `$d crate`.
fn ends_with_dollar(before: &[TokenTree], scope: &Scope) -> bool {
    let length = if scope.is_in_inner_macro { 2 } else { 1 };
    before.iter().rev().take(length).any(|token| is_punct(token, '$'))
}

fn ends_with_expect(before: &[TokenTree]) -> bool {
    matches!(before, [.., dot, name] if is_punct(dot, '.') && is_word(name, "expect"))
}

/// Whether `before` ends in the head of an `impl Debug`, or in a `use`, which asks for no name yet.
fn allows_type_name(before: &[TokenTree]) -> bool {
    let item = before.rsplit(|token| is_block(token) || is_punct(token, ';')).next().unwrap_or(&[]);
    let after = |word| item.splitn(2, move |token| is_word(token, word)).nth(1);
    let is_debug = |head| ImplHead::of(head).trait_path.ends_with(&["Debug".into()]);
    after("use").is_some_and(ends_with_colons) || after("impl").is_some_and(is_debug)
}

/// Whether the name after `before` is the first of its path, and no macro's variable.
fn starts_a_path(before: &[TokenTree]) -> bool {
    let is_in_path = |token: &TokenTree| {
        let is_start = ["crate", "self", "super", "Self"].iter().any(|word| is_word(token, word));
        is_start || syn::parse2::<syn::Ident>(token.clone().into()).is_ok()
    };
    let continues_a_path =
        ends_with_colons(before) && before.iter().nth_back(2).is_some_and(is_in_path);
    !continues_a_path && !before.last().is_some_and(|last| is_punct(last, '$'))
}
