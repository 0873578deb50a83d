//! Replaces calls such as `include_str!` and `line!` by the values that they had in the binary.

use std::path::{PathBuf, MAIN_SEPARATOR_STR};
use std::{env, fs};

use anyhow::{bail, Context, Result};
use proc_macro2::{Literal, TokenTree};

use super::attributes::arguments;
use super::file::{end, start, File, Scope, ONLY_IN_MESSAGES};
use crate::bundle::known::JUDGE_VARIABLE;
use crate::bundle::mentions::{ends_with_colons, is_punct, is_word};

/// The macros that write to stderr, beside those that start with `assert` or `debug_assert`.
const MESSAGES: [&str; 7] =
    ["dbg", "eprint", "eprintln", "panic", "todo", "unimplemented", "unreachable"];

/// What takes the place of a call.
enum Value {
    Expression(String),
    Items(String),
}

impl File<'_> {
    /// Edits the call `name!(...)` that `tokens` start with, and returns how many tokens it has.
    pub(super) fn macro_call(
        &mut self,
        before: &[TokenTree],
        tokens: &[TokenTree],
        outer: &Scope,
    ) -> Option<usize> {
        let [name, _, TokenTree::Group(body), after @ ..] = tokens else { return None };
        // In `if !(a && b)`, the word is a keyword.
        syn::parse2::<syn::Ident>(name.clone().into()).ok()?;
        let (name, mut scope) = (name.to_string(), outer.clone());
        let is_assertion = name.trim_start_matches("debug_").starts_with("assert");
        let is_to_stderr = || {
            let sink = arguments(tokens.get(2)).into_iter().next().unwrap_or_default();
            sink.windows(2).any(|call| is_word(&call[0], "stderr") && call[1].to_string() == "()")
        };
        scope.is_in_message |= is_assertion
            || MESSAGES.contains(&&*name)
            || ["write", "writeln"].contains(&&*name) && is_to_stderr();

        let is_variable = before.last().is_some_and(|last| is_punct(last, '$'));
        if let Some(reason) = self.inliner.refused_macros.get(&name).filter(|_| !is_variable) {
            self.refuse(&tokens[..1], &reason.clone());
            return Some(3);
        }
        if outer.has_local_inner_macros && !is_variable && !ends_with_colons(before) {
            self.replace(&tokens[..1], format!("${}::{name}", self.source.path()));
        }
        let is_from_std = !is_variable && !self.inliner.own_macros.contains(&name);
        let value = if is_from_std { self.value_of(&name, tokens, &scope) } else { Ok(None) };
        let first = before.get(without_std_path(before).len()).unwrap_or(&tokens[0]);
        let semicolon = after.first().filter(|next| is_punct(next, ';'));
        let (last, text) = match value {
            Ok(Some(Value::Expression(text))) => (&tokens[2], text),
            Ok(Some(Value::Items(text))) => (semicolon.unwrap_or(&tokens[2]), text),
            Err(reason) => {
                let reason = format!("`{name}!` cannot be bundled: {reason:#}");
                (&tokens[0], self.refusal(&tokens[0], &reason))
            }
            Ok(None) => {
                if name != "stringify" {
                    self.walk(body.stream(), &Scope { is_in_macro_call: true, ..scope });
                }
                return Some(3);
            }
        };
        self.edits.push((start(first)..end(last), text));
        Some(3)
    }

    /// The value of a call of one of std's macros, or `None` if the call may stay as it is.
    fn value_of(&mut self, name: &str, call: &[TokenTree], scope: &Scope) -> Result<Option<Value>> {
        let parts = arguments(call.get(2));
        let literal = || match parts.first().map(Vec::as_slice) {
            Some([only]) => Ok(syn::parse2::<syn::LitStr>(only.clone().into())?.value()),
            _ => bail!("its argument is not a plain string"),
        };
        let own_path = self.path;
        let file = || -> Result<PathBuf> { Ok(own_path.with_file_name("").join(literal()?)) };
        let mut content = || {
            self.inliner.paths.insert(file()?);
            fs::read(file()?).context("cannot read its file")
        };
        let is_unset = |name: String| !name.starts_with("CARGO") && env::var_os(name).is_none();
        let position = call[0].span().start();
        let value = match name {
            "cfg" if parts.len() == 1 && !self.source.keeps_conditions() => {
                match self.evaluate(&parts[0], scope) {
                    Ok(condition) => format!("cfg!({condition})"),
                    Err(reason) => bail!(reason),
                }
            }
            "include" | "include_str" | "include_bytes" if scope.is_in_macro_rules => {
                bail!("inside a macro, the file that it reads depends on where the macro is called")
            }
            "include_str" => Literal::string(&String::from_utf8(content()?)?).to_string(),
            "include_bytes" => Literal::byte_string(&content()?).to_string(),
            "include" => {
                let file = file()?;
                let folder = file.with_file_name("");
                let scope = Scope { path_base: folder.clone(), folder, ..scope.clone() };
                let code = self.inliner.read(self.source, &file, &scope)?;
                if syn::parse_file(&code).is_ok() {
                    return Ok(Some(Value::Items(code)));
                }
                format!("({code})")
            }
            "option_env" if literal().is_ok_and(|name| name == JUDGE_VARIABLE) => return Ok(None),
            "option_env" if literal().is_ok_and(is_unset) => "None::<&'static str>".into(),
            "env" | "option_env" => bail!("a judge does not build in cargo's environment"),
            "line" | "column" | "file" | "module_path"
                if !parts.is_empty() || !self.is_output(scope) =>
            {
                return Ok(None)
            }
            "line" | "column" | "file" | "module_path" if scope.is_in_macro_rules => {
                bail!(
                    "its value depends on where the macro around it is called\n\
                     pass `{name}!()` to that macro as an argument, or {ONLY_IN_MESSAGES}"
                )
            }
            "line" => format!("{}u32", position.line),
            "column" => format!("{}u32", position.column + 1),
            "file" => {
                Literal::string(&self.short_path().replace('/', MAIN_SEPARATOR_STR)).to_string()
            }
            "module_path" => Literal::string(&scope.module).to_string(),
            _ => return Ok(None),
        };
        Ok(Some(Value::Expression(value)))
    }
}

/// `before` without the `std::` or `::core::` that it may end with.
fn without_std_path(mut before: &[TokenTree]) -> &[TokenTree] {
    while ends_with_colons(before) {
        before = match &before[..before.len() - 2] {
            [rest @ .., last] if is_word(last, "std") || is_word(last, "core") => rest,
            rest => rest,
        };
    }
    before
}
