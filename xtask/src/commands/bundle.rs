//! `cargo xtask bundle`: a problem and all that it uses, as one source file.

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use anyhow::{ensure, Context, Result};
use syn::{Expr, Item, Stmt};

use crate::bundle::{self, check, MARK, SIZE_LIMIT};
use crate::os::scratch;
use crate::project::build::{Mode, Role};
use crate::project::case_set::CaseSet;
use crate::project::settings::Settings;
use crate::project::{Problem, Workspace};
use crate::report::{counted, one_line, print_stderr};

/// The most that some problems on SPOJ take.
const TIGHT_SIZE_LIMIT: usize = 50_000;

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or the folder of its test data whose `args` to behave as
    #[arg(value_name = "PROBLEM[/FOLDER]")]
    folder: String,

    /// Write the bundle here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Check the bundle with this compiler, such as your judge's version
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,

    #[command(flatten)]
    pub flags: Settings,
}

pub fn run(args: &Args) -> Result<()> {
    let workspace = Workspace::find()?;
    let asked = CaseSet::named(&workspace, &args.folder)?;
    let variant = judge_variant(&workspace, &asked)?;
    let folder = if asked.is_problems_own() { &variant } else { &asked };
    let (problem, function) = (folder.problem, variant.variant()?.solve);
    if let Some(path) = &args.output {
        check_may_overwrite(&workspace, path)?;
    }

    // The binary is built alone, since an example's dependencies could turn on more features.
    let alone = workspace.build(&[problem], &[Role::Solution], Mode::Quick)?;
    let binary = folder.program(&alone, Role::Solution)?;
    let helpers = workspace.build(
        &[problem],
        &[Role::Generator, Role::Checker, Role::Interactor],
        Mode::Quick,
    )?;
    let judge = args.flags.judge(Some(problem), &helpers)?;

    let scratch = scratch::folder()?;
    let mut bundle =
        bundle::bundle(&workspace, problem, &function, &alone, &args.compiler()?, scratch.path())?;
    if !problem.declares_variants() && !has_plain_main(problem, &function) {
        bundle.notes.push(format!(
            "main.rs does more than `judge_io::main!`, but the bundle only calls `{function}`"
        ));
    }
    bundle.notes.iter().for_each(|note| print_stderr(format_args!("note: {note}")));
    let passed = check::pass_cases(&bundle.program, folder, &judge)?;
    let agreed = check::agree_with_binary(&bundle.program, &binary, folder, &helpers, &judge)?;

    match &args.output {
        Some(path) => fs::write(path, &bundle.text)
            .with_context(|| format!("cannot write {}", path.display()))?,
        None => {
            io::stdout().write_all(bundle.text.as_bytes()).context("cannot write the bundle")?
        }
    }
    let size = bundle.text.len();
    print_stderr(format_args!(
        "{}: {size} bytes; it compiles and passes {}",
        one_line(folder),
        counted(passed, "case")
    ));
    print_stderr(format_args!(
        "it agrees with the binary on {}",
        counted(agreed as usize, "generated input")
    ));
    if size > SIZE_LIMIT {
        print_stderr(format_args!(
            "warning: that is over 64 KiB ({SIZE_LIMIT} bytes), the limit of many judges"
        ));
    } else if size > TIGHT_SIZE_LIMIT {
        print_stderr("note: that is over 50,000 bytes, the limit of some problems on SPOJ");
    }
    Ok(())
}

impl Args {
    /// A path is made absolute, since the compiler runs in another folder.
    fn compiler(&self) -> Result<PathBuf> {
        let rustc = self
            .rustc
            .clone()
            .or(env::var_os("RUSTC").map(PathBuf::from))
            .unwrap_or("rustc".into());
        Ok(if rustc.components().count() > 1 { path::absolute(rustc)? } else { rustc })
    }
}

/// The judge variant that `asked` is, or shares its `args` with.
fn judge_variant<'a>(workspace: &Workspace, asked: &CaseSet<'a>) -> Result<CaseSet<'a>> {
    let variants = CaseSet::variants(workspace, asked.problem)?.into_iter();
    let alike = variants.filter(|variant| variant.args == asked.args || variant.name == asked.name);
    alike.min_by_key(|variant| variant.name != asked.name).with_context(|| {
        format!(
            "no judge variant has the `args` of {asked}: name the function that solves it \
             under [package.metadata.judge-variants] in the crate's Cargo.toml"
        )
    })
}

fn check_may_overwrite(workspace: &Workspace, path: &Path) -> Result<()> {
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

/// Whether the binary is nothing but imports and `judge_io::main!(function)`.
fn has_plain_main(problem: &Problem, function: &str) -> bool {
    let text =
        problem.target(Role::Solution).and_then(|binary| fs::read_to_string(&binary.src_path).ok());
    let items = text
        .and_then(|text| syn::parse_file(&text).ok())
        .map(|file| file.items)
        .unwrap_or_default();
    let items: Vec<_> = items.iter().filter(|item| !matches!(item, Item::Use(_))).collect();
    let [Item::Fn(main)] = items[..] else { return false };
    let [Stmt::Expr(Expr::Macro(call), None)] = &main.block.stmts[..] else { return false };
    let last = |path: &syn::Path| path.segments.last().map(|last| last.ident.to_string());
    last(&call.mac.path).as_deref() == Some("main")
        && call
            .mac
            .parse_body()
            .is_ok_and(|path| last(&path).as_deref() == function.rsplit("::").next())
}
