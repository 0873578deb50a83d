//! Finds the most readable bundle that fits and compiles.

use std::collections::hash_map::{Entry, HashMap};
use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::attempts::{self, Setback};
use super::compile::{Compiler, Message};
use super::editions::Review;
use super::failure::Failure;
use super::known::JUDGE_IO;
use super::locate::SourceMap;
use super::parts::{Draft, Form, Parts};
use super::source::Pruning;
use super::sources::Sources;
use crate::os::Program;
use crate::project::{cargo, Built, Problem, Provided, Role, Workspace};

/// The most that Codeforces takes.
pub const SIZE_LIMIT: usize = 64 * 1024;

pub struct Bundler<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    /// The library function to call, in place of running `main.rs`.
    pub solve: Option<&'a str>,
    /// The build of its binary.
    pub built: &'a Built,
    /// The packages that the judge has.
    pub provided: &'a [Provided],
    pub compiler: Compiler<'a>,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Submission,
    /// It is compiled once, as at a judge, and gets no remarks on its edition.
    Timing,
}

pub struct Bundle {
    pub source: SourceMap,
    /// The build that behaves as it does at a judge.
    pub program: Program,
    /// A second build of a submission whose code asks whether it is at a judge. This one is told no.
    pub away_from_judge: Option<Program>,
    /// The files whose text it holds.
    pub files: BTreeSet<PathBuf>,
    /// Notes and warnings for the user.
    pub remarks: Vec<String>,
}

impl Bundler<'_> {
    /// Takes the first attempt that fits and compiles.
    pub fn bundle(&self) -> Result<Bundle> {
        let (problem, graph) = (self.problem, self.workspace.graph()?);
        let solve = self.solve.unwrap_or("main");
        syn::parse_str::<syn::Path>(solve)
            .with_context(|| format!("`{solve}` is no function name"))?;
        let has_judge_io = self.built.0.iter().any(|made| graph[&made.package_id].name == JUDGE_IO);
        let library = self.solve.and(cargo::library(&problem.package)).filter(|_| has_judge_io);
        let target = library.map_or(problem.target(Role::Solution), Ok)?;
        let sources = Sources::of(&problem.package, target, graph, self.built, self.provided)?;
        let provided_args = &sources.provided_args();
        let mut attempts = attempts::list();
        attempts.retain(|attempt| attempt.libraries == Pruning::ByName || sources.has_libraries());

        // Many attempts share their inlined crates, and even their whole text.
        let (mut inlined, mut compiled) = (HashMap::new(), HashSet::new());
        let (mut setbacks, mut failure) = (Vec::new(), Failure::default());
        for attempt in attempts {
            if !attempt.is_due(&setbacks) {
                continue;
            }
            let parts = match inlined.entry((attempt.libraries, attempt.outside)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let crates = sources.pruned(attempt.libraries, attempt.outside);
                    new.insert(Parts::new(&self.workspace.root, crates, solve)?)
                }
            };
            let draft = &parts.draft(attempt.form, attempt.reach)?;
            let setback = if attempt.form == Form::AsWritten && draft.text.len() > SIZE_LIMIT {
                Setback::TooLarge
            } else if draft.has_macro_clash {
                Setback::MacroClash
            } else if failure.note_newer_crates(parts, draft) {
                Setback::Refusal
            } else if !compiled.insert(draft.text.clone()) {
                Setback::CompileError
            } else {
                match self.build(parts, draft, provided_args)? {
                    Err(messages) => failure.note(&messages, parts, draft),
                    Ok(mut bundle) => {
                        let notes = attempt.notes(&setbacks).into_iter();
                        bundle.remarks.splice(..0, notes.chain(sources.note_on_provided()));
                        return Ok(bundle);
                    }
                }
            };
            setbacks.push(setback);
        }
        Err(failure.into_error(&sources.other_series))
    }

    /// Compiles and reviews a draft in each way that it needs, or gives what rustc has against it.
    fn build(
        &self,
        parts: &Parts,
        draft: &Draft,
        provided_args: &[String],
    ) -> Result<Result<Bundle, Vec<Message>>> {
        let (mut programs, mut remarks) = (Vec::new(), Vec::new());
        let source = SourceMap::new(parts, &draft.text);
        let compilers = match self.purpose {
            Purpose::Submission => self.compiler.each_for(draft),
            Purpose::Timing => vec![Compiler { is_at_judge: true, ..self.compiler }],
        };
        for compiler in &compilers {
            if let Some(messages) = compiler.errors_in(draft, provided_args)? {
                return Ok(Err(messages));
            }
            programs.push(compiler.keep_program()?);
            if self.purpose == Purpose::Submission {
                let review = Review { compiler, parts, draft, map: &source, provided_args };
                for remark in review.remarks()? {
                    remarks.extend((!remarks.contains(&remark)).then_some(remark));
                }
            }
        }
        let (program, files) = (programs.remove(programs.len() - 1), parts.inliner.paths.clone());
        Ok(Ok(Bundle { source, program, away_from_judge: programs.pop(), files, remarks }))
    }
}
