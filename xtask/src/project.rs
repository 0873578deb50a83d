//! What is on disk: the workspace, its problems, their settings, builds and cases.

mod build;
pub mod cargo;
mod case_set;
pub mod cases;
mod layouts;
mod problem;
mod settings;
mod workspace;

pub use build::{Built, Profile};
pub use case_set::CaseSet;
pub use problem::{Problem, Role};
pub use settings::Settings;
pub use workspace::{Workspace, FOUNDATIONS};
