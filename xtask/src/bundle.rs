//! `cargo xtask bundle`: a problem and all that it uses, as one source file.
//!
//! `sources` picks the crates, `load` and `rewrite` make each a module, `tree` cuts them into
//! entries, `prune` marks those in use, and `print` writes these. `check` tests the result.

mod check;
mod load;
mod mentions;
mod print;
mod prune;
mod resolve;
mod rewrite;
mod sources;
mod tree;

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{bail, Context, Result};
use quote::quote;

use crate::folder::Folder;
use crate::text::{counted, printable};
use crate::workspace::Workspace;
use sources::Origin;
use tree::Tree;

/// The most that Codeforces takes.
const SIZE_LIMIT: usize = 64 * 1024;

const INLINED: &str = "a bundle holds only nom and the workspace's own crates";

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or the folder of its test data whose `args` to behave as
    #[arg(value_name = "PROBLEM[/FOLDER]")]
    folder: String,

    /// Write the bundle here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

struct Bundle {
    text: String,
    /// Dependencies that were imported and left out. One may be a trait that was needed.
    left_out: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let workspace = Workspace::find()?;
    let asked = Folder::named(&workspace, &args.folder)?;
    let (function, variant) = solving_function(&workspace, &asked)?;
    let folder = if asked.is_problems_own() { &variant } else { &asked };

    let bundle = assemble(folder, function)?;
    let scratch = tempfile::tempdir()?;
    let program = check::compile(&bundle, scratch.path())?;
    let passed = check::pass_cases(&program, folder)?;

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
    let _ = writeln!(io::stderr(), "{}", printable(&report));
    Ok(())
}

/// The function of the judge variant that `asked` is, or shares its `args` with.
fn solving_function<'a>(
    workspace: &Workspace,
    asked: &Folder<'a>,
) -> Result<(&'a str, Folder<'a>)> {
    let variants = Folder::variants(workspace, asked.problem)?.into_iter();
    let alike = variants.filter(|variant| variant.args == asked.args || variant.name == asked.name);
    let best = alike.min_by_key(|variant| variant.name != asked.name);
    best.and_then(|folder| Some((&*folder.variant()?.solve, folder))).with_context(|| {
        format!(
            "no judge variant has the `args` of {asked}: name the function that solves it \
             under [package.metadata.judge-variants] in the crate's Cargo.toml"
        )
    })
}

fn assemble(folder: &Folder, function: &str) -> Result<Bundle> {
    let crates = sources::of_problem(&folder.problem.name)?;
    let solve = format!("{}::{function}", crates[0].name);
    let solve: syn::Path =
        syn::parse_str(&solve).with_context(|| format!("`{function}` is no function name"))?;
    let mut items = vec![syn::parse2(quote! {
        fn main() -> std::process::ExitCode { judge_io::plain_main(#solve) }
    })?];
    for source in &crates {
        items.push(
            load::as_module(source)
                .with_context(|| format!("cannot inline `{}`", source.package))?,
        );
    }

    let mut tree = Tree::new(items);
    let foreign: Vec<_> =
        crates.iter().filter(|source| matches!(source.origin, Origin::Foreign)).collect();
    let left_out =
        prune::mark(&mut tree, &foreign.iter().map(|source| &*source.name).collect::<Vec<_>>());

    let mut text = format!(
        "// {} in one generated file. Compile with: rustc --edition 2021 -O\n",
        folder.problem.name
    );
    for source in crates.iter().filter(|source| tree.uses_crate(&source.name)) {
        match &source.origin {
            Origin::Foreign => {
                bail!("the solution uses `{}`, which cannot be inlined: {INLINED}", source.package)
            }
            Origin::Files { notice, .. } => text.extend(
                notice.lines().map(|line| format!("// {line}").trim_end().to_owned() + "\n"),
            ),
            Origin::StandIn(_) => {}
        }
    }
    text += "#![allow(warnings)]\n";
    text += &print::live_code(&tree);
    Ok(Bundle { text, left_out })
}
