//! `cargo xtask bundle`: a problem and all that it uses, as one source file.

mod trial;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, thread};

use anyhow::{anyhow, ensure, Context, Error, Result};

use crate::bundle::{Bundler, Compiler, MARK, SIZE_LIMIT};
use crate::os::{scratch, whole_file, Program, MIB};
use crate::project::{cargo, CaseSet, Role, Settings, Workspace};
use crate::report::{one_line, print_stderr};
use crate::setup::Request;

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
    provided: Option<Vec<String>>,

    /// Compile the bundle but run nothing, for a problem that cannot be judged here
    #[arg(long)]
    skip_cases: bool,

    #[command(flatten)]
    pub flags: Settings,
}

pub fn run(args: &Args) -> Result<()> {
    let workspace = Workspace::find()?;
    let asked = CaseSet::named(&workspace, args.set.as_deref())?;
    let variant = judge_variant(&workspace, &asked)?;
    let set = if asked.is_problems_own() { &variant } else { &asked };
    if let Some(path) = &args.output {
        ensure_may_overwrite(&workspace, path)?;
    }
    let request = Request::new(&workspace, &args.flags, &[Role::Generator]);
    let programs =
        Request { builds_examples: !args.skip_cases, ..request }.build(&[set.problem])?;
    programs.solutions.program(set.problem, Role::Solution)?;

    let (folder, solve) = (scratch::folder()?, variant.variant()?.solve);
    let bundler = Bundler {
        root: &workspace.root,
        problem: set.problem,
        solve: solve.as_deref(),
        built: &programs.solutions,
        provided: &args.provided.clone().unwrap_or(set.problem.settings()?.provided),
        compiler: Compiler { rustc: args.rustc.as_deref(), folder: folder.path() },
    };
    // Parsing and pruning recurse deeply, and the main thread has only 1 MiB on Windows.
    let bundle = thread::scope(|scope| {
        let worker = thread::Builder::new()
            .stack_size(256 * MIB)
            .spawn_scoped(scope, || bundler.bundle())?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    let bundle = bundle.map_err(|error| with_advice_on_main(error, &variant))?;
    bundle.remarks.iter().for_each(print_stderr);
    let checks = match args.skip_cases {
        true => "it compiles, but was not run on any input (--skip-cases)".into(),
        false => {
            let setup = programs.set_up(Some(set.problem))?;
            trial::run(&Program::at(&bundle.executable), set, &setup)?
        }
    };

    match &args.output {
        Some(path) => whole_file::write(path, bundle.text.as_bytes())?,
        None => {
            io::stdout().write_all(bundle.text.as_bytes()).context("cannot write the bundle")?
        }
    }
    let size = bundle.text.len();
    print_stderr(format_args!("{}: {size} bytes; {checks}", one_line(set)));
    if size > SIZE_LIMIT {
        print_stderr(format_args!(
            "warning: that is over 64 KiB ({SIZE_LIMIT} bytes), the limit of many judges"
        ));
    } else if size > TIGHT_SIZE_LIMIT {
        print_stderr("note: that is over 50,000 bytes, the limit of some problems on SPOJ");
    }
    Ok(())
}

/// The judge variant that `asked` is, or shares its `args` with. A bare problem may also stand
/// for the variant that has none.
fn judge_variant<'a>(workspace: &Workspace, asked: &CaseSet<'a>) -> Result<CaseSet<'a>> {
    let variants = CaseSet::variants(workspace, asked.problem)?.into_iter();
    let alike = variants.filter(|variant| {
        variant.args == asked.args || asked.is_problems_own() && variant.args.is_empty()
    });
    alike
        .min_by_key(|variant| (variant.name != asked.name, variant.args != asked.args))
        .with_context(|| {
            format!(
                "no judge variant has the `args` of {asked}: name the function that solves it \
             under [package.metadata.judge-variants] in the crate's Cargo.toml"
            )
        })
}

/// Says how to leave `main.rs` out, unless that is done already or the `error` is in a library.
fn with_advice_on_main(error: Error, variant: &CaseSet) -> Error {
    let package = &variant.problem.package;
    let has_solve = cargo::library(package).is_some()
        && package.dependencies.iter().any(|dependency| dependency.name == "judge-io");
    let runs_main = variant.variant().is_ok_and(|variant| variant.solve.is_none());
    let message = format!("{error:#}");
    if !has_solve || !runs_main || message.contains("lib.rs:") {
        return error;
    }
    anyhow!(
        "{message}\nif main.rs is in the way, let the bundle call the library's `solve` instead. \
         Add this to the crate's Cargo.toml:\n[package.metadata.judge-variants]\n{} = {{ solve = \"solve\" }}",
        toml_edit::Key::new(&variant.name)
    )
}

fn ensure_may_overwrite(workspace: &Workspace, path: &Path) -> Result<()> {
    let Ok(real) = path.canonicalize() else { return Ok(()) };
    let is_in = |folder: &Path| folder.canonicalize().is_ok_and(|folder| real.starts_with(folder));
    if real.is_file() && is_in(&workspace.root) && !is_in(&workspace.target_folder) {
        let old = fs::read_to_string(path).unwrap_or_default();
        let is_bundle =
            old.lines().next().is_some_and(|line| line.starts_with("//") && line.contains(MARK));
        ensure!(
            is_bundle,
            "{} is in the workspace and is not a bundle, so it is not overwritten",
            path.display()
        );
    }
    Ok(())
}
