//! `cargo xtask bundle`: a problem and all that it uses, as one source file.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::bundler::{assemble, check};
use crate::scratch;
use crate::text::{counted, tell};
use crate::workspace::build::{Mode, Role};
use crate::workspace::folder::Folder;
use crate::workspace::settings::Settings;
use crate::workspace::Workspace;

/// The most that Codeforces takes.
const SIZE_LIMIT: usize = 64 * 1024;

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or the folder of its test data whose `args` to behave as
    #[arg(value_name = "PROBLEM[/FOLDER]")]
    folder: String,

    /// Write the bundle here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    pub flags: Settings,
}

pub fn run(args: &Args) -> Result<()> {
    let workspace = Workspace::find()?;
    let asked = Folder::named(&workspace, &args.folder)?;
    let variant = judge_variant(&workspace, &asked)?;
    let folder = if asked.is_problems_own() { &variant } else { &asked };

    let roles = [Role::Solution, Role::Checker, Role::Interactor];
    let built = workspace.build(&[folder.problem], &roles, Mode::Quick)?;
    let judge = args.flags.judge(Some(folder.problem), &built)?;
    let bundle = assemble(folder, &variant.variant()?.solve, &built)?;
    let scratch = scratch::folder()?;
    let program = check::compile(&bundle, scratch.path())?;
    let passed = check::pass_cases(&program, folder, &judge)?;

    match &args.output {
        Some(path) => fs::write(path, &bundle.text)
            .with_context(|| format!("cannot write {}", path.display()))?,
        None => {
            io::stdout().write_all(bundle.text.as_bytes()).context("cannot write the bundle")?
        }
    }
    let size = bundle.text.len();
    let mut report =
        format!("{folder}: {size} bytes; it compiles and passes {}", counted(passed, "case"));
    if size > SIZE_LIMIT {
        report += &format!(
            "\nwarning: that is over 64 KiB ({SIZE_LIMIT} bytes), the limit of many judges"
        );
    }
    tell(report);
    Ok(())
}

/// The judge variant that `asked` is, or shares its `args` with.
fn judge_variant<'a>(workspace: &Workspace, asked: &Folder<'a>) -> Result<Folder<'a>> {
    let variants = Folder::variants(workspace, asked.problem)?.into_iter();
    let alike = variants.filter(|variant| variant.args == asked.args || variant.name == asked.name);
    let best = alike.min_by_key(|variant| variant.name != asked.name);
    best.with_context(|| {
        format!(
            "no judge variant has the `args` of {asked}: name the function that solves it \
             under [package.metadata.judge-variants] in the crate's Cargo.toml"
        )
    })
}
