//! Carries macros from one crate to another, where `#[macro_export]` and `#[macro_use]` did.

use proc_macro2::TokenTree;

use super::attributes::Attributes;
use super::file::{end, File, Scope};
use crate::bundle::known::is_macro_of_std;
use crate::bundle::mentions::{is_punct, is_word, Mentions};
use crate::bundle::source::{Origin, Placement};

impl File<'_> {
    /// Edits the `macro_rules! name { ... }` that `tokens` start with, and returns its length.
    pub(super) fn macro_rules(
        &mut self,
        tokens: &[TokenTree],
        attributes: &Attributes,
        outer: &Scope,
    ) -> Option<usize> {
        let [_, _, name, TokenTree::Group(body), ..] = tokens else { return None };
        let mut scope = Scope { is_in_macro_rules: true, ..outer.clone() };
        scope.is_in_inner_macro = outer.is_in_macro_rules;
        let is_top = self.source.placement != Placement::Module;
        if attributes.has_macro_export && !outer.is_in_macro_rules && !is_top {
            let has_semicolon = tokens.get(4).is_some_and(|next| is_punct(next, ';'));
            let conditions = outer.conditions.clone() + &attributes.conditions;
            self.export(&tokens[..4 + usize::from(has_semicolon)], conditions);
            scope.has_local_inner_macros = attributes.has_local_inner_macros;
            scope.is_in_exported_macro = match self.source.origin {
                Origin::Problem => self.binary_names(&name.to_string()),
                origin => origin != Origin::Ours,
            };
        }
        if attributes.has_macro_export {
            self.inliner.names_in_exported_macros.extend(Mentions::of(body.stream()).names);
        }
        self.inliner.own_macros.insert(name.to_string());
        self.walk(body.stream(), &scope);
        Some(4)
    }

    fn binary_names(&self, name: &str) -> bool {
        self.inliner.binary_names.as_ref().is_some_and(|names| names.contains(name))
    }

    /// Exported macros all land at the top of the bundle, so one that may clash gets another name.
    fn export(&mut self, definition: &[TokenTree], conditions: String) {
        let (name, own_crate) = (definition[2].to_string(), self.source.path());
        let mut others = self.inliner.exported.iter().filter(|&(other, _)| *other != own_crate);
        let mut path = format!("crate::{name}");
        // A glob at the top would bring the macro's re-export back there. rustc cannot resolve that
        // circle if a function has the macro's name too.
        if self.inliner.binary_has_glob
            || self.binary_names(&name)
            || is_macro_of_std(&name)
            || others.any(|(_, macros)| macros.contains_key(&name))
        {
            let unique = format!("{name}_of_{}", self.source.module);
            path = format!("crate::{unique}");
            let end = end(&definition[definition.len() - 1]);
            self.edits.push((end..end, forwarder(&name, &path)));
            self.replace(&definition[2..3], unique);
        }
        self.inliner.conditions.entry(path.clone()).or_default().push(conditions);
        self.inliner.exported.entry(own_crate).or_default().insert(name, path);
    }

    /// Notes the exported macros that the `pub use` at the start of `tokens` may pass on.
    pub(super) fn note_re_exported_macros(&mut self, tokens: &[TokenTree]) {
        let statement = tokens.iter().take_while(|token| !is_punct(token, ';'));
        let Mentions { names, renames, globbed, .. } = Mentions::of(statement.cloned().collect());
        let own_crate = self.source.path();
        let crates = self
            .source
            .dependencies
            .iter()
            .filter_map(|(name, link)| Some((&**name, link.as_ref().ok()?)));
        let mut passed_on = Vec::new();
        for (crate_name, path) in crates.chain([("crate", &own_crate)]) {
            for name in self.inliner.exported.get(path).into_iter().flat_map(|macros| macros.keys())
            {
                match renames.iter().find(|(old, _)| old == name) {
                    Some((_, new)) => passed_on.push(new.clone()),
                    None if names.contains(name) || globbed.contains(crate_name) => {
                        passed_on.push(name.clone())
                    }
                    None => {}
                }
            }
        }
        // The path goes through this crate's root, so a wrong guess cannot compile.
        let exported = self.inliner.exported.entry(own_crate.clone()).or_default();
        for name in passed_on {
            exported.entry(name.clone()).or_insert(format!("{own_crate}::{name}"));
        }
    }

    /// In `pub use name;`, a renamed macro must be named by its path, since its old name is private.
    pub(super) fn re_export_by_path(&mut self, tokens: &[TokenTree]) {
        let [_, _, name, next, ..] = tokens else { return };
        let own = self.inliner.exported.get(&self.source.path());
        let path = own.and_then(|macros| macros.get(&name.to_string()));
        if let Some(path) = path.filter(|path| path.ends_with(&self.source.module)) {
            if is_punct(next, ';') {
                self.replace(&tokens[2..3], format!("{path} as {name}"));
            } else if is_word(next, "as") {
                self.replace(&tokens[2..3], path.clone());
            }
        }
    }

    /// Brings the macros of the crate at `path` into every module: those `listed`, or else all.
    pub(super) fn use_macros_of(&mut self, path: &str, listed: &[String]) {
        let macros = self.inliner.exported.get(path).into_iter().flatten();
        for (name, at_top) in macros.filter(|(name, _)| listed.is_empty() || listed.contains(name))
        {
            // `#[macro_use]` can hide a macro of std. A glob import cannot, so it needs a definition.
            if is_macro_of_std(name) {
                let definition = forwarder(name, &format!("{path}::{name}"));
                self.forwarders.push((name.clone(), format!("\n{definition}\n")));
            } else {
                self.inliner.extra_externs.insert(format!("use {at_top} as {name}"));
            }
        }
    }
}

/// A macro `name` that calls the one at `path`.
fn forwarder(name: &str, path: &str) -> String {
    format!(" macro_rules! {name} {{ ($($all:tt)*) => {{ ${path}! {{ $($all)* }} }} }}")
}
