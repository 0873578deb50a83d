//! Adjusts the paths that start at `crate` or at a dependency.

use proc_macro2::TokenTree;

use super::attributes::Attributes;
use super::file::{start, File, Scope};
use crate::bundle::mentions::{ends_with_colons, is_punct, is_word, starts_with_colons};
use crate::bundle::sources::Origin;

impl File<'_> {
    pub(super) fn single_token(&mut self, before: &[TokenTree], rest: &[TokenTree], scope: &Scope) {
        let (token, module) = (&rest[0], &self.source.module);
        let name = match token {
            // Without the limit, the crate's private methods could hide others in the crates above.
            TokenTree::Group(group)
                if before.last().is_some_and(|last| is_word(last, "pub"))
                    && group.stream().to_string() == "crate" =>
            {
                let is_method = rest.iter().take(3).any(|token| is_word(token, "fn"));
                if self.source.origin == Origin::Library
                    || self.source.origin == Origin::Exact && is_method
                {
                    self.replace(&rest[..1], format!("(in crate::{module})"));
                }
                return;
            }
            TokenTree::Group(group) => return self.walk(group.stream(), scope),
            TokenTree::Ident(name) => name.to_string(),
            _ => return,
        };
        let is_path = starts_with_colons(&rest[1..]);
        match (&*name, self.source.dependencies.iter().find(|(known_as, _)| *known_as == name)) {
            ("crate", _)
                if scope.is_in_exported_macro
                    && !before.last().is_some_and(|last| is_punct(last, '$')) =>
            {
                self.refuse(
                    &rest[..1],
                    "`crate` in an exported macro depends on its caller; write `$crate`",
                );
            }
            ("crate", _) => self.replace(&rest[..1], format!("crate::{module}")),
            ("type_name" | "type_name_of_val" | "Location", _) if self.is_output(scope) => {
                let asks_for_place = rest.get(3).is_some_and(|method| is_word(method, "caller"));
                if asks_for_place || name == "type_name_of_val" || name == "type_name" && is_path {
                    self.refuse(&rest[..1], &format!("`{name}` gives another answer in a bundle"));
                }
            }
            (_, Some((_, dependency))) => {
                if is_path {
                    let place = self.place(token);
                    self.inliner.first_uses.entry(name.clone()).or_insert(place);
                }
                self.dependency(before, rest, dependency.as_deref().ok());
            }
            _ => {}
        }
    }

    /// Adjusts a path that starts with a dependency, where the glob of externs would not find it.
    fn dependency(&mut self, before: &[TokenTree], rest: &[TokenTree], module: Option<&str>) {
        if let (true, [.., colon, _]) = (ends_with_colons(before), before) {
            let continues_a_path = before[..before.len() - 2].last().is_some_and(|last| {
                let is_start =
                    ["crate", "self", "super", "Self"].iter().any(|word| is_word(last, word));
                is_start || syn::parse2::<syn::Ident>(last.clone().into()).is_ok()
            });
            if !continues_a_path {
                self.edits.push((
                    start(colon)..start(colon),
                    format!(" crate::{}_externs", self.source.module),
                ));
            }
        } else if let Some(module) =
            module.filter(|_| self.source.origin == Origin::Exact && starts_with_colons(&rest[1..]))
        {
            self.replace(&rest[..1], format!("crate::{module}"));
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
        let module = match self.source.dependencies.iter().find(|(known_as, _)| *known_as == name) {
            Some((_, Ok(module))) => module.clone(),
            Some((_, Err(reason))) => self.refusal(&tokens[2], reason),
            None if name == "self" => self.source.module.clone(),
            None => return Some(length),
        };
        self.replace(&tokens[..length], format!("use crate::{module} as {alias}"));
        let macros = self.inliner.exported.get(&module).filter(|_| attributes.has_macro_use);
        let names = macros
            .into_iter()
            .flatten()
            .cloned()
            .chain((name != alias).then(|| format!("{module} as {alias}")));
        self.inliner.extra_externs.extend(names);
        Some(length)
    }
}
