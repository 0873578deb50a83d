//! Keeps a finding as a case.

use std::fs::{self, File};
use std::io::Write;

use anyhow::{bail, ensure, Context, Result};

use super::duel::Duel;
use crate::os::scratch;
use crate::project::cases::extension_of;
use crate::project::CaseSet;
use crate::report::{one_line, print_stdout};

/// Refuses a name before the search, so that no finding is lost to it.
pub(super) fn ensure_free(set: &CaseSet, name: &str) -> Result<()> {
    let is_plain = !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\', ':']);
    ensure!(is_plain && one_line(name) == name, "`{}` is not a plain file name", one_line(name));
    let files = fs::read_dir(&set.path).into_iter().flatten().flatten().map(|entry| entry.path());
    let taken = files.filter(|file| {
        file.file_stem() == Some(name.as_ref())
            && (extension_of(file).is_some() || file.ends_with(format!("{name}.a")))
    });
    if let Some(file) = taken.min() {
        bail!("testdata/{set}/{} exists already", file.file_name().unwrap_or_default().display());
    }
    Ok(())
}

pub(super) fn save(duel: &Duel, input: &[u8], name: &str) -> Result<()> {
    let answer = match answer(duel, input) {
        // Most dialogues need no answer, and so no reference.
        Err(_) if duel.setup.judge.interactor.is_some() => None,
        answer => answer.context("the reference gave no answer")?,
    };
    fs::create_dir_all(&duel.set.path)?;
    for (extension, bytes) in [("in", Some(input)), ("out", answer.as_deref())] {
        let Some(bytes) = bytes else { continue };
        let path = duel.set.path.join(format!("{name}.{extension}"));
        let written = File::create_new(&path).and_then(|mut file| file.write_all(bytes));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    let also = answer.map_or("", |_| " and .out");
    print_stdout(format_args!("saved: testdata/{}/{name}.in{also}", one_line(&duel.set)));
    Ok(())
}

/// It always comes from the reference, even after `--against`.
fn answer(duel: &Duel, input: &[u8]) -> Result<Option<Vec<u8>>> {
    let reference = duel.setup.reference(&duel.set.args)?;
    let outcome = duel.run_reference(&reference, &scratch::file(input)?)?.accepted()?;
    Ok(duel.setup.judge.has_output(&outcome).then_some(outcome.output))
}
