//! Puts the parts of a bundle together, in the most readable way that fits and compiles.

use std::path::PathBuf;

use anyhow::{bail, Context, Result};

use super::compile::{Compiled, Compiler};
use super::inline::Inliner;
use super::prune::{self, Reach};
use super::sources::{self, Origin, Source};
use super::tree::Tree;
use super::{entry, print};
use crate::project::{Built, Problem, Workspace};

/// The most that Codeforces takes.
pub const SIZE_LIMIT: usize = 64 * 1024;

/// What the first line of every bundle holds.
pub const MARK: &str = " in one generated file. Compile with: rustc ";

pub struct Bundle {
    pub text: String,
    pub executable: PathBuf,
    pub notes: Vec<String>,
}

/// How the problem's own crate goes in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    AsWritten,
    Pruned,
}

pub(super) struct Parts {
    /// The problem is the last.
    sources: Vec<Source>,
    own_text: String,
    main: String,
    tree: Tree,
    edition: &'static str,
}

/// `built` is the build of the binary alone, and `function` solves the problem.
pub fn bundle(
    workspace: &Workspace,
    problem: &Problem,
    function: &str,
    built: &Built,
    compiler: &Compiler,
) -> Result<Bundle> {
    syn::parse_str::<syn::Path>(function)
        .with_context(|| format!("`{function}` is no function name"))?;
    let sources = sources::of_problem(problem, built)?;
    let mut inliner = Inliner::new(&workspace.root);
    let parts = Parts::new(&mut inliner, sources, function)?;

    let mut complaints = Vec::new();
    for form in [Form::AsWritten, Form::Pruned] {
        let reason = match complaints.is_empty() {
            true => "the bundle would be over 64 KiB",
            false => "some code that it does not use cannot be bundled",
        };
        let mut tried = String::new();
        for reach in [Reach::Likely, Reach::Possible] {
            let (text, mut notes) = parts.assemble(form, reach)?;
            if form == Form::AsWritten && text.len() > SIZE_LIMIT || text == tried {
                break;
            }
            if form == Form::Pruned {
                notes.push(format!(
                    "the problem's own crate is pruned and minified, since {reason}"
                ));
            }
            if !problem.declares_variants() && !entry::only_calls(problem, function) {
                notes.push(format!(
                    "main.rs does more than `judge_io::main!`, but the bundle only calls `{function}`"
                ));
            }
            match compiler.compile(&text, parts.edition)? {
                Compiled::Executable(executable) => return Ok(Bundle { text, executable, notes }),
                Compiled::Complaint(complaint) => complaints.push(complaint),
            }
            tried = text;
        }
    }
    // The last attempt had the least code, so what it refuses is surely in use.
    match complaints.iter().rev().find_map(|complaint| inliner.refusal_in(complaint)) {
        Some(refusal) => bail!("{refusal}"),
        None => bail!("rustc refuses the bundle:\n{}", complaints[0]),
    }
}

impl Parts {
    pub(super) fn new(inliner: &mut Inliner, sources: Vec<Source>, function: &str) -> Result<Self> {
        let (mut tree, mut own_text) = (Tree::new(), String::new());
        for source in &sources {
            own_text = inliner.inline(source)?;
            tree.add_code(&own_text, source.origin)
                .with_context(|| format!("cannot inline `{}`", source.package))?;
            tree.add_code(&inliner.externs(source), Origin::Library)?;
        }
        let own = &sources[sources.len() - 1];
        let main = entry::main_function(&format!("{}::{function}", own.module));
        let edition = if own.edition == "2024" { "2024" } else { "2021" };
        Ok(Self { sources, own_text, main, tree, edition })
    }

    /// The text, and what its user should know.
    pub(super) fn assemble(&self, form: Form, reach: Reach) -> Result<(String, Vec<String>)> {
        let own = &self.sources[self.sources.len() - 1];
        let verbatim = match form {
            Form::AsWritten => format!("{}\n{}", self.own_text, self.main),
            Form::Pruned => self.main.clone(),
        };
        let left_out = (form == Form::AsWritten).then_some(&*own.module);
        let kept = prune::mark(&self.tree, &verbatim, left_out, reach)?;

        let mut text = format!(
            "// {}{MARK}--edition {} -O\n#![allow(warnings)]\n\n{verbatim}\n",
            own.package, self.edition
        );
        let mut notes = Vec::new();
        for source in self.sources.iter().filter(|source| kept.has_crate(&source.module)) {
            text.extend(
                source.notice.lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n"),
            );
            if source.origin != Origin::Exact && source.edition != self.edition {
                let Source { package, edition, .. } = source;
                notes.push(format!(
                    "`{package}` is written for edition {edition}, but is compiled as {}",
                    self.edition
                ));
            }
        }
        Ok((text + "extern crate alloc;\n" + &print::kept_code(&kept), notes))
    }
}
