//! Gives the macros that look at files, features or the build the values that the binary got.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{bail, Context, Result};
use proc_macro2::{Delimiter, Literal, TokenTree};

use super::attributes::{arguments, as_text, Attributes};
use super::{end, start, File, Scope};
use crate::bundler::mentions::{ends_with_colons, is_punct, is_word};
use crate::bundler::sources::Origin;

const MESSAGES: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq debug_assert_ne eprint eprintln panic todo unimplemented unreachable";

impl File<'_> {
    /// `name!(...)` or `macro_rules! name { ... }`.
    pub(super) fn macro_use(
        &mut self,
        before: &[TokenTree],
        tokens: &[TokenTree],
        attributes: &Attributes,
        outer: &Scope,
    ) -> Option<usize> {
        let (name, mut scope) = (tokens[0].to_string(), outer.clone());
        let length = if name == "macro_rules" { 4 } else { 3 };
        let TokenTree::Group(body) = tokens.get(length - 1)? else { return None };
        if name == "macro_rules" {
            let is_exported = attributes.has_macro_export && !outer.is_in_macro_rules;
            if is_exported {
                self.export(&tokens[..length]);
            }
            scope.is_in_macro_rules = true;
            scope.is_in_exported_macro |= is_exported && self.source.origin == Origin::Library;
        }
        scope.is_in_message |= MESSAGES.split(' ').any(|message| message == name);

        let is_builtin = !before.last().is_some_and(|last| is_punct(last, '$'))
            && !self.inliner.own_macros.contains(&name);
        if name == "macro_rules" {
            self.inliner.own_macros.insert(tokens[2].to_string());
        }
        match self.value_of(&name, &tokens[..length], &scope).transpose().filter(|_| is_builtin) {
            None if name == "stringify" => {}
            None => self.walk(body.stream(), &scope),
            Some(Err(reason)) => {
                self.refuse(&tokens[..1], &format!("`{name}!` cannot be bundled: {reason:#}"))
            }
            Some(Ok((value, is_items))) => {
                // A path such as `::std::` before the name goes too, and so does the `;` after items.
                let mut kept = before;
                while ends_with_colons(kept) {
                    kept = &kept[..kept.len() - 2];
                    kept = kept
                        .split_last()
                        .filter(|(last, _)| is_word(last, "std") || is_word(last, "core"))
                        .map_or(kept, |(_, rest)| rest);
                }
                let has_semicolon = is_items
                    && body.delimiter() != Delimiter::Brace
                    && tokens.get(3).is_some_and(|next| is_punct(next, ';'));
                let range = start(before.get(kept.len()).unwrap_or(&tokens[0]))
                    ..end(&tokens[2 + usize::from(has_semicolon)]);
                self.edits.push((range, value));
            }
        }
        Some(length)
    }

    /// Exported macros all land at the top of the bundle, so the second of a name gets another.
    fn export(&mut self, definition: &[TokenTree]) {
        let (name, module) = (definition[2].to_string(), &self.source.module);
        let mut import = name.clone();
        if self
            .inliner
            .exported
            .iter()
            .any(|(other, names)| other != module && names.contains(&name))
        {
            let unique = format!("{name}_of_{module}");
            let forwarder = format!(" macro_rules! {name} {{ ($($all:tt)*) => {{ $crate::{unique}! {{ $($all)* }} }} }}");
            self.edits.push((end(&definition[3])..end(&definition[3]), forwarder));
            import = format!("{unique} as {name}");
            self.replace(&definition[2..3], unique);
        }
        self.inliner.exported.entry(module.clone()).or_default().insert(import);
    }

    /// What takes the call's place, if anything must, and whether that is a list of items.
    fn value_of(
        &mut self,
        name: &str,
        call: &[TokenTree],
        scope: &Scope,
    ) -> Result<Option<(String, bool)>> {
        let parts = arguments(call.get(2));
        let literal = || match parts.first().map(Vec::as_slice) {
            Some([only]) => Ok(syn::parse2::<syn::LitStr>(only.clone().into())?.value()),
            _ => bail!("its argument is not a plain string"),
        };
        let file = || -> Result<PathBuf> { Ok(self.path.with_file_name("").join(literal()?)) };
        let position = call[0].span().start();
        let value = match name {
            "cfg" if parts.len() == 1 => match self.evaluate(&parts[0], scope) {
                Err(open) if open.contains("__refused_") => {
                    bail!("it may name a feature of the macro's caller")
                }
                condition => format!("cfg!({})", as_text(condition)),
            },
            "include" | "include_str" | "include_bytes" if scope.is_in_macro_rules => {
                bail!("in a macro, its file depends on the caller")
            }
            "include_str" => {
                Literal::string(&fs::read_to_string(file()?).context("cannot read its file")?)
                    .to_string()
            }
            "include_bytes" => {
                Literal::byte_string(&fs::read(file()?).context("cannot read its file")?)
                    .to_string()
            }
            "include" => {
                let file = file()?;
                let folder = file.with_file_name("");
                let code = self.inliner.read(
                    self.source,
                    &file,
                    &Scope { path_base: folder.clone(), folder, ..scope.clone() },
                )?;
                let is_items = syn::parse_file(&code).is_ok();
                return Ok(Some((if is_items { code } else { format!("({code})") }, is_items)));
            }
            "option_env"
                if literal().is_ok_and(|name| {
                    !name.starts_with("CARGO") && env::var_os(name).is_none()
                }) =>
            {
                "None::<&'static str>".into()
            }
            "env" | "option_env" => bail!("a judge does not build in cargo's environment"),
            "line" | "column" | "file" | "module_path"
                if !parts.is_empty() || !self.is_output(scope) =>
            {
                return Ok(None)
            }
            "line" | "column" | "file" | "module_path" if scope.is_in_macro_rules => {
                bail!("in a macro, its value depends on the caller")
            }
            "line" => format!("{}u32", position.line),
            "column" => format!("{}u32", position.column + 1),
            "file" => Literal::string(&self.short_path()).to_string(),
            "module_path" => Literal::string(&scope.module).to_string(),
            _ => return Ok(None),
        };
        Ok(Some((value, false)))
    }
}
