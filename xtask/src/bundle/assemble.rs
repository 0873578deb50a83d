//! Finds the most readable bundle that fits and compiles.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, Context, Error, Result};
use cargo_metadata::{Metadata, Target};

use super::compile::{Compiled, Compiler};
use super::entry;
use super::known::JUDGE_IO;
use super::parts::{Draft, Form, Parts};
use super::prune::Reach;
use super::source::Origin;
use super::sources::Sources;
use crate::project::{cargo, Built, Problem, Role};

/// The most that Codeforces takes.
pub const SIZE_LIMIT: usize = 64 * 1024;

pub struct Bundler<'a> {
    /// The workspace's root.
    pub root: &'a Path,
    pub problem: &'a Problem,
    /// The library function that solves it, if it has one.
    pub solve: &'a str,
    /// The build of its binary.
    pub built: &'a Built,
    /// The packages that the judge has.
    pub provided: &'a [String],
    pub compiler: Compiler<'a>,
}

pub struct Bundle {
    pub text: String,
    pub executable: PathBuf,
    pub notes: Vec<String>,
    /// A message, if the binary has a `main` that does more than the bundle's.
    pub lost_main: Option<String>,
}

/// Marks the error for a library that has no function which judge-io can call.
#[derive(Debug)]
struct NoSolve;

impl fmt::Display for NoSolve {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the library has no such function for judge-io")
    }
}

impl Bundler<'_> {
    /// A library with a `solve` for judge-io gets a generated `main`. Any other crate keeps its own.
    pub fn bundle(&self) -> Result<Bundle> {
        let Self { problem, solve, .. } = *self;
        syn::parse_str::<syn::Path>(solve)
            .with_context(|| format!("`{solve}` is no function name"))?;
        let graph = cargo::graph()?;
        let has_judge_io = self.built.0.iter().any(|made| graph[&made.package_id].name == JUDGE_IO);
        if let Some(library) = cargo::library(&problem.package).filter(|_| has_judge_io) {
            match self.bundle_target(&graph, library) {
                Ok(bundle) => {
                    let lost_main = entry::lost_main(problem, library, solve);
                    return Ok(Bundle { lost_main, ..bundle });
                }
                Err(error) if error.is::<NoSolve>() && !problem.declares_variants() => {}
                Err(error) => return Err(error),
            }
        }
        self.bundle_target(&graph, problem.target(Role::Solution)?)
    }

    fn bundle_target(&self, graph: &Metadata, target: &Target) -> Result<Bundle> {
        let sources = Sources::of(&self.problem.package, target, graph, self.built, self.provided)?;
        let attempt = |registry_as, edition| {
            let parts = Parts::new(self.root, &sources.list, self.solve, registry_as)?;
            self.try_forms(&parts, edition, &sources)
        };
        // Many crates from outside do not compile in edition 2024, whereas most solutions do in 2021.
        let editions: &[_] =
            if target.edition.as_str() == "2024" { &["2024", "2021"] } else { &["2021"] };
        let mut first_error = None;
        // Pruning by names keeps far more, but copes with code that the exact rule cannot follow.
        for registry_as in [Origin::Registry, Origin::Library] {
            for edition in editions {
                match attempt(registry_as, edition) {
                    Ok(bundle) => return Ok(bundle),
                    Err(error) => _ = first_error.get_or_insert(error),
                }
            }
        }
        Err(first_error.expect("there was an attempt"))
    }

    fn try_forms(&self, parts: &Parts, edition: &str, sources: &Sources) -> Result<Bundle> {
        let mut reason = "some code that it does not use cannot be bundled";
        let (mut complaints, mut tried) = (Vec::new(), String::new());
        for form in [Form::AsWritten, Form::Pruned] {
            for reach in [Reach::Likely, Reach::Possible] {
                let mut draft = parts.draft(form, reach, edition)?;
                if form == Form::Pruned {
                    draft.notes.push(format!(
                        "the problem's own crate is pruned and minified, since {reason}"
                    ));
                } else if draft.has_macro_clash {
                    reason = "one of its macros has the name of one that a library calls";
                    break;
                } else if draft.text.len() > SIZE_LIMIT {
                    reason = "the bundle would be over 64 KiB";
                    break;
                }
                let Draft { text, edition, notes, .. } = draft;
                if text == tried {
                    break;
                }
                match self.compiler.compile(&text, &edition, &sources.externs)? {
                    Compiled::Executable(executable) => {
                        return Ok(Bundle { text, executable, notes, lost_main: None })
                    }
                    Compiled::Complaint(complaint) => complaints.push((form, complaint)),
                }
                tried = text;
            }
        }
        Err(explain(&complaints, parts, sources))
    }
}

fn explain(complaints: &[(Form, String)], parts: &Parts, sources: &Sources) -> Error {
    let refusal = |wanted| {
        let mut of_form = complaints.iter().filter(|(form, _)| *form == wanted);
        of_form.find_map(|(_, complaint)| parts.inliner.refusal_in(complaint))
    };
    // A pruned attempt has the least code, so what it refuses is surely in use.
    let error = match refusal(Form::Pruned).or(refusal(Form::AsWritten)) {
        Some(refusal) => anyhow!("{refusal}"),
        None => anyhow!("rustc refuses the bundle:\n{}{}", complaints[0].1, sources.advice()),
    };
    let lacks_solve = complaints.iter().any(|(_, complaint)| complaint.contains(entry::CALL));
    if lacks_solve {
        error.context(NoSolve)
    } else {
        error
    }
}
