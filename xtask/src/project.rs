//! What is on disk: the workspace, its problems, their settings, builds and cases.

mod build;
mod built;
pub mod cargo;
mod case_set;
pub mod cases;
mod creator;
mod layouts;
mod linking;
pub mod names;
mod problem;
mod profile;
mod provided;
mod settings;
mod stamps;
pub mod starters;
pub mod template;
mod unanswered;
mod workspace;

pub use built::Built;
pub use case_set::CaseSet;
pub use creator::{check_workspace, Creator};
pub use problem::{Problem, Role, FOUNDATIONS};
pub use profile::Profile;
pub use provided::Provided;
pub use settings::{LimitFlags, Settings, WAYS_OF_JUDGING};
pub use unanswered::Unanswered;
pub use workspace::Workspace;
