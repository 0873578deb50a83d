//! Where a bundle starts: its `main`, and what the binary's own `main` does.

use std::fs;

use cargo_metadata::Target;
use syn::{Expr, Item, Stmt};

use crate::project::{Problem, Role};
use crate::report::path_from;

/// The generated `main` calls the solution with this text, so an error on its line is about
/// `solve`.
pub const CALL: &str = "judge_io_crate::on_large_stack(|| judge_io_crate::plain_main";

/// The bundle only calls `function` of the `library`. If `main.rs` does more, this says what to do.
pub fn lost_main(problem: &Problem, library: &Target, function: &str) -> Option<String> {
    let does_more = !problem.declares_variants() && !only_calls(problem, function);
    let library = path_from(problem.folder(), library.src_path.as_ref());
    does_more.then(|| {
        format!(
            "main.rs does more than `judge_io::main!`, but the bundle only calls `{function}`; \
             deleting {library} makes it bundle `main`"
        )
    })
}

/// Whether the binary is nothing but imports and `judge_io::main!(function)`.
fn only_calls(problem: &Problem, function: &str) -> bool {
    let Ok(binary) = problem.target(Role::Solution) else { return false };
    let text = fs::read_to_string(&binary.src_path).unwrap_or_default();
    let Ok(file) = syn::parse_file(&text) else { return false };
    let items: Vec<_> = file.items.iter().filter(|item| !matches!(item, Item::Use(_))).collect();
    let [Item::Fn(main)] = items[..] else { return false };
    let [Stmt::Expr(Expr::Macro(call), None)] = &main.block.stmts[..] else { return false };
    let last = |path: &syn::Path| path.segments.last().map(|last| last.ident.to_string());
    last(&call.mac.path).as_deref() == Some("main")
        && call
            .mac
            .parse_body()
            .is_ok_and(|path| last(&path).as_deref() == function.rsplit("::").next())
}

pub fn main_function(module: &str, function: &str) -> String {
    format!("fn main() -> std::process::ExitCode {{\n    {CALL}({module}::{function}))\n}}\n")
}
