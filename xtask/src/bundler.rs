//! Crates to one file.
//!
//! `sources` picks the crates, `load` and `rewrite` make each a module, `tree` cuts them into
//! entries, `prune` marks those in use, and `print` writes these. `check` tests the result.

pub mod check;
mod load;
mod mentions;
mod print;
mod prune;
mod resolve;
mod rewrite;
mod sources;
mod tree;

use anyhow::{bail, Context, Result};
use quote::quote;

use crate::workspace::build::Built;
use crate::workspace::folder::Folder;
use sources::Origin;
use tree::Tree;

const INLINED: &str = "a bundle holds only nom and the workspace's own crates";

pub struct Bundle {
    pub text: String,
    /// Dependencies that were imported and left out. One may be a trait that was needed.
    left_out: Vec<String>,
}

pub fn assemble(folder: &Folder, function: &str, built: &Built) -> Result<Bundle> {
    let crates = sources::of_problem(&folder.problem.name, built)?;
    let solve = format!("{}::{function}", crates[0].name);
    let solve: syn::Path =
        syn::parse_str(&solve).with_context(|| format!("`{function}` is no function name"))?;
    let mut items = vec![syn::parse2(quote! {
        fn main() -> std::process::ExitCode { judge_io::on_large_stack(|| judge_io::plain_main(#solve)) }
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
