//! `cargo xtask bundle`: a problem and all that it uses, as one source file.

mod checks;
mod destination;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{anyhow, Context, Error, Result};

use crate::bundle::{Purpose, EDITION_RULE, SIZE_LIMIT};
use crate::project::{cargo, CaseSet, Provided, Role, Settings, Workspace};
use crate::report::{one_line, print_stderr};
use crate::setup::{bundle, Request};
use destination::Destination;

/// The most that some problems on SPOJ take.
const TIGHT_SIZE_LIMIT: usize = 50_000;

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or the folder of its test data whose `args` the bundle stands for
    /// [default: the one that you are in]
    #[arg(value_name = "PROBLEM[/FOLDER]")]
    set: Option<String>,

    /// Write the bundle here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Check the bundle with this compiler, such as your judge's version
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,

    /// The packages that the judge has, which are not inlined. It replaces the manifest's list
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    provided: Option<Vec<Provided>>,

    /// Compile the bundle but run nothing, for a problem that cannot be judged here
    #[arg(long)]
    skip_cases: bool,

    #[command(flatten)]
    pub flags: Settings,
}

pub fn run(args: &Args) -> Result<()> {
    let Some(path) = &args.output else { return bundle_to(None, args) };
    let file = Destination::new(path)?;
    bundle_to(Some(&file), args).map_err(|error| file.after(error))
}

fn bundle_to(file: Option<&Destination>, args: &Args) -> Result<()> {
    let workspace = Workspace::find()?;
    let asked = CaseSet::named(&workspace, args.set.as_deref())?;
    let variant = asked.judge_variant(&workspace)?;
    let set = if asked.is_problems_own() { &variant } else { &asked };
    if let Some(file) = file {
        file.ensure_spares(&workspace.root, &workspace)?;
    }
    let mut request = Request::new(&workspace, &args.flags, &[Role::Generator]);
    if args.skip_cases {
        (request.examples, request.helpers) = (&[], &[]);
    }
    let programs = request.build(&[set.problem])?;
    programs.solutions.program(set.problem, Role::Solution)?;

    let provided = args.provided.clone().unwrap_or(set.problem.settings()?.provided);
    let bundle = bundle(
        &workspace,
        &programs.solutions,
        &variant,
        &provided,
        args.rustc.as_deref(),
        Purpose::Submission,
    );
    let bundle = bundle.map_err(|error| with_advice_on_main(error, &variant))?;
    if let Some(file) = file {
        let crates = programs.solutions.0.iter();
        let roots = crates.clone().map(|made| made.target.src_path.as_std_path());
        file.ensure_not_among(bundle.files.iter().map(PathBuf::as_path).chain(roots))?;
        for folder in crates.filter_map(|made| made.manifest_path.parent()) {
            file.ensure_spares(folder.as_ref(), &workspace)?;
        }
    }
    bundle.remarks.iter().for_each(print_stderr);
    let passed = match args.skip_cases {
        true => "it compiles, but was not run on any input (--skip-cases)".into(),
        false => checks::run(&bundle, set, &programs.set_up(Some(set.problem))?)?,
    };

    let text = &bundle.source.text;
    match file {
        Some(file) => file.write(text)?,
        None => io::stdout().write_all(text.as_bytes()).context("cannot write the bundle")?,
    }
    let size = text.len();
    print_stderr(format_args!("{}: {size} bytes; {passed}", one_line(set)));
    if size > SIZE_LIMIT {
        print_stderr(format_args!(
            "warning: that is over 64 KiB ({SIZE_LIMIT} bytes), the limit of many judges"
        ));
    } else if size > TIGHT_SIZE_LIMIT {
        print_stderr("note: that is over 50,000 bytes, the limit of some problems on SPOJ");
    }
    Ok(())
}

/// Says how to leave `main.rs` out, unless that is done already or the `error` is in a library.
fn with_advice_on_main(error: Error, variant: &CaseSet) -> Error {
    let package = &variant.problem.package;
    let has_solve = cargo::library(package).is_some()
        && package.dependencies.iter().any(|dependency| dependency.name == "judge-io");
    let runs_main = variant.variant().is_ok_and(|variant| variant.solve.is_none());
    let message = format!("{error:#}");
    if !has_solve || !runs_main || message.contains("lib.rs:") || message.contains(EDITION_RULE) {
        return error;
    }
    anyhow!(
        "{message}\nif main.rs is in the way, let the bundle call the library's `solve` instead. \
         Add this to the crate's Cargo.toml:\n[package.metadata.judge-variants]\n{} = {{ solve = \"solve\" }}",
        toml_edit::Key::new(&variant.name)
    )
}
