//! Finds the most readable bundle that fits and compiles.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{Metadata, Target};

use super::compile::Compiler;
use super::editions::Review;
use super::entry;
use super::failure::Failure;
use super::known::JUDGE_IO;
use super::parts::{Draft, Form, Parts};
use super::prune::Reach;
use super::source::Pruning::{self, ByName, Exact};
use super::sources::Sources;
use crate::project::{cargo, Built, Problem, Role};

/// The most that Codeforces takes.
pub const SIZE_LIMIT: usize = 64 * 1024;

/// How the workspace's libraries and the problem's own crate go in, in the order of trying.
const SHAPES: [(Pruning, Form); 4] = [
    // The safest and most readable. It must fit in the size limit.
    (ByName, Form::AsWritten),
    // These two are tried only if the first was too large.
    (Exact, Form::AsWritten),
    (Exact, Form::Pruned),
    // It may be too large, but it also drops unused code that cannot be bundled.
    (ByName, Form::Pruned),
];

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
    /// Notes and warnings for the user.
    pub remarks: Vec<String>,
    /// A message, if the binary has a `main` that does more than the bundle's.
    pub lost_main: Option<String>,
}

impl Bundler<'_> {
    /// A library with a `solve` for judge-io gets a generated `main`. Any other keeps its own.
    pub fn bundle(&self) -> Result<Bundle> {
        let Self { problem, solve, .. } = *self;
        syn::parse_str::<syn::Path>(solve)
            .with_context(|| format!("`{solve}` is no function name"))?;
        let graph = cargo::graph()?;
        let has_judge_io = self.built.0.iter().any(|made| graph[&made.package_id].name == JUDGE_IO);
        if let Some(library) = cargo::library(&problem.package).filter(|_| has_judge_io) {
            match self.bundle_target(&graph, library)? {
                Ok(bundle) => {
                    let lost_main = entry::lost_main(problem, library, solve);
                    return Ok(Bundle { lost_main, ..bundle });
                }
                Err(failure) if failure.lacks_solve && !problem.declares_variants() => {}
                Err(failure) => return Err(failure.into_error()),
            }
        }
        self.bundle_target(&graph, problem.target(Role::Solution)?)?.map_err(Failure::into_error)
    }

    /// Tries the [`SHAPES`] for each edition, and all of that for each rule of pruning the crates
    /// from outside. The first draft that compiles is taken.
    fn bundle_target(&self, graph: &Metadata, target: &Target) -> Result<Result<Bundle, Failure>> {
        let sources = Sources::of(&self.problem.package, target, graph, self.built, self.provided)?;
        // The problem's own edition comes first. The other is for a library that needs it.
        let editions = match target.edition.as_str() {
            "2024" => &["2024", "2021"][..],
            _ if sources.list.iter().any(|source| source.edition == "2024") => &["2021", "2024"],
            _ => &["2021"],
        };
        let (mut tried, mut first_failure) = (HashSet::new(), None);
        // Pruning by name keeps far more, but copes with code that the exact rule cannot follow.
        for registry in [Exact, ByName] {
            for edition in editions {
                match self.try_shapes(&sources, registry, edition, &mut tried)? {
                    Ok(bundle) => return Ok(Ok(bundle)),
                    Err(failure) => _ = first_failure.get_or_insert(failure),
                }
            }
        }
        Ok(Err(first_failure.unwrap_or_default()))
    }

    /// `tried` holds the drafts that rustc has refused, since many attempts give the same text.
    fn try_shapes(
        &self,
        sources: &Sources,
        registry: Pruning,
        edition: &str,
        tried: &mut HashSet<String>,
    ) -> Result<Result<Bundle, Failure>> {
        let (mut failure, provided_args) = (Failure::default(), sources.provided_args());
        let mut obstacle = "some code that it does not use cannot be bundled";
        let mut is_too_large = false;
        let inline =
            |libraries| Parts::new(self.root, sources.pruned(libraries, registry), self.solve);
        let by_name = inline(ByName)?;
        for (libraries, form) in SHAPES {
            if libraries == Exact && !(is_too_large && sources.has_libraries()) {
                continue;
            }
            let parts = match libraries {
                ByName => &by_name,
                Exact => &inline(Exact)?,
            };
            // If the likely reach keeps too little, the draft does not compile.
            for reach in [Reach::Likely, Reach::Possible] {
                let draft = parts.draft(form, reach, edition)?;
                if form == Form::AsWritten && draft.text.len() > SIZE_LIMIT {
                    (obstacle, is_too_large) = ("the bundle would be over 64 KiB", true);
                    break;
                } else if draft.has_macro_clash {
                    obstacle = "one of its macros has the name of one that a library calls";
                    break;
                } else if !tried.insert(draft.text.clone()) {
                    continue;
                }
                match self.compiler.compile(&draft.text, &draft.edition, &provided_args)? {
                    Ok(executable) => {
                        let mut remarks = notes_on_attempt(registry, libraries, form, obstacle);
                        remarks.extend(self.review(sources, parts, &draft)?);
                        let text = draft.text;
                        return Ok(Ok(Bundle { text, executable, remarks, lost_main: None }));
                    }
                    Err(messages) if libraries == ByName => {
                        failure.note(&messages, parts, &draft.text, form)
                    }
                    // The last shape follows, and its error is the one to show.
                    Err(_) => {}
                }
            }
        }
        Ok(Err(failure))
    }

    /// Notes and warnings on how the judge's packages and edition may differ from ours.
    fn review(&self, sources: &Sources, parts: &Parts, draft: &Draft) -> Result<Vec<String>> {
        let (compiler, provided_args) = (&self.compiler, &sources.provided_args());
        let on_editions = Review { compiler, parts, draft, provided_args }.remarks()?;
        Ok(sources.note_on_provided().into_iter().chain(on_editions).collect())
    }
}

/// Tells the user which attempt made the bundle, if it was not the first.
fn notes_on_attempt(
    registry: Pruning,
    libraries: Pruning,
    form: Form,
    obstacle: &str,
) -> Vec<String> {
    let mut notes = Vec::new();
    let mut note = |what, why| notes.push(format!("note: {what}, since {why}"));
    if registry == ByName {
        note("the crates from outside are pruned by name", "less of them does not compile");
    }
    if libraries == Exact {
        note("the libraries in crates/ are pruned exactly", obstacle);
    }
    if form == Form::Pruned {
        note("the problem's own crate is pruned and minified", obstacle);
    }
    notes
}
