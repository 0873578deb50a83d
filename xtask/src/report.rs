//! Text for people. Names and programs' output are untrusted, and must stay text.

mod console;
mod excerpt;
mod text;

// xtask links none of the workspace's crates, so it shares this one function as a file.
#[path = "../../crates/judge-io/src/invisible.rs"]
mod invisible;

pub use console::{check_stdout, print_coloured, print_stderr, print_stdout, progress_bar, Colour};
pub use excerpt::Excerpt;
pub use invisible::is_invisible;
pub use text::{
    counted, error_line, indented, milliseconds, one_line, path_from, section, shortened,
    with_slashes, xtask_command, WIDTH,
};
