//! Puts each module's file where the module is declared.

use anyhow::anyhow;
use proc_macro2::TokenTree;

use super::attributes::Attributes;
use super::file::{end, File, Scope};
use crate::bundle::mentions::{is_block, is_punct};

impl File<'_> {
    /// Edits the `mod name;` or `mod name { ... }` that `tokens` start with, and returns its
    /// length.
    pub(super) fn module(
        &mut self,
        tokens: &[TokenTree],
        attributes: &Attributes,
        outer: &Scope,
    ) -> Option<usize> {
        let length = 3 + usize::from(is_punct(&tokens[1], '$'));
        let [.., TokenTree::Ident(name), body] = tokens.get(..length)? else { return None };
        let name = name.to_string().trim_start_matches("r#").to_owned();
        let own_path = attributes.path.as_ref().map(|path| outer.path_base.join(path));
        let folder = own_path.clone().unwrap_or(outer.folder.join(&name));
        let mut scope = Scope {
            module: format!("{}::{name}", outer.module),
            conditions: outer.conditions.clone() + &attributes.conditions,
            path_base: folder.clone(),
            folder,
            ..outer.clone()
        };
        let glob = self.source.glob_of_externs();
        match body {
            TokenTree::Group(group) if is_block(body) => {
                self.walk(group.stream(), &scope);
                self.edits.push((end(body) - 1..end(body) - 1, glob));
            }
            _ if is_punct(body, ';') => {
                let beside = outer.folder.join(format!("{name}.rs"));
                let file = own_path.unwrap_or(if beside.exists() {
                    beside
                } else {
                    scope.folder.join("mod.rs")
                });
                scope.is_in_macro_call = false;
                scope.path_base = file.with_file_name("");
                if attributes.path.is_some() {
                    scope.folder = scope.path_base.clone();
                }
                let code = match outer.is_in_macro_rules {
                    true => Err(anyhow!("a macro that declares a module's file cannot be inlined")),
                    false => self.inliner.read(self.source, &file, &scope),
                };
                let code =
                    code.unwrap_or_else(|error| self.refusal(body, &format!("{error:#}")) + "!();");
                self.replace(&tokens[length - 1..length], format!(" {{\n{code}{glob}}}"));
            }
            _ => return None,
        }
        Some(length)
    }
}
