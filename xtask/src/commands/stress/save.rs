//! Keeps a finding as a case.

use std::fs::{self, File};
use std::io::Write;

use anyhow::{ensure, Context, Result};

use super::{Finding, Stress};
use crate::judge::Expected;
use crate::os::scratch;
use crate::project::build::Role;
use crate::project::case_set::CaseSet;
use crate::project::cases::{extension_of, read_args};
use crate::report::{one_line, print_stdout};

/// Refuses a name before the search, so that no finding is lost to it.
pub(super) fn check_free(folder: &CaseSet, name: &str) -> Result<()> {
    let is_plain = !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':']);
    ensure!(is_plain && one_line(name) == name, "`{}` is not a plain file name", one_line(name));
    let mut files = fs::read_dir(&folder.path)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .collect::<Vec<_>>();
    files.sort();
    for file in files.iter().filter(|file| extension_of(file).is_some()) {
        let file_name = file.file_name().unwrap_or_default().display();
        ensure!(
            file.file_stem() != Some(name.as_ref()),
            "testdata/{folder}/{file_name} exists already"
        );
    }
    let has_same_args = read_args(&folder.path)? == folder.args;
    ensure!(has_same_args, "testdata/{folder} has an `args` file: name `{folder}/.` to use it");
    Ok(())
}

impl Stress<'_> {
    pub(super) fn save(&self, finding: &Finding, name: &str) -> Result<()> {
        let answer = match self.answer(&finding.input) {
            // Most dialogues need no answer, and so no reference.
            Err(_) if self.judge.interactor.is_some() => None,
            answer => answer.context("the reference gave no answer")?,
        };
        fs::create_dir_all(&self.folder.path)?;
        for (extension, bytes) in [("in", Some(&finding.input)), ("out", answer.as_ref())] {
            let Some(bytes) = bytes else { continue };
            let path = self.folder.path.join(format!("{name}.{extension}"));
            let written = File::create_new(&path).and_then(|mut file| file.write_all(bytes));
            written.with_context(|| format!("cannot write {}", path.display()))?;
        }
        let also = answer.map_or("", |_| " and .out");
        print_stdout(format_args!("saved: testdata/{}/{name}.in{also}", one_line(&self.folder)));
        Ok(())
    }

    /// It always comes from the reference, even after `--against`.
    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let reference = self.folder.program(&self.built, Role::Reference)?;
        let outcome = self
            .lenient_judge()
            .run(&reference, &scratch::file(input)?, &Expected::NO_ANSWER)?
            .accepted()?;
        Ok(self.judge.has_output(&outcome).then_some(outcome.output))
    }
}
