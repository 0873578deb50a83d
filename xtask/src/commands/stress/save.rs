//! Keeps a finding as a case.

use std::fs;

use anyhow::{bail, ensure, Context, Result};

use super::duel::{Duel, Finding};
use crate::os::{scratch, signals, whole_file};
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

pub(super) fn save(duel: &Duel, finding: &Finding, name: &str) -> Result<()> {
    let answer = match answer(duel, finding) {
        // Most dialogues need no answer, and so no reference.
        Err(_) if duel.setup.judge.interactor.is_some() => None,
        answer => answer.context("the reference gave no answer")?,
    };
    let file = |extension| duel.set.path.join(format!("{name}.{extension}"));
    let mut files = vec![(file("in"), &finding.input[..])];
    files.extend(answer.as_deref().map(|answer| (file("out"), answer)));
    whole_file::create(&files)?;
    let also = answer.map_or("", |_| " and .out");
    print_stdout(format_args!("saved: testdata/{}/{name}.in{also}", one_line(&duel.set)));
    Ok(())
}

/// The answer to save. The reference gives it, even after `--against`. Without a reference, or
/// after Ctrl-C, it is the answer that the solution was compared with.
fn answer(duel: &Duel, finding: &Finding) -> Result<Option<Vec<u8>>> {
    let judge = &duel.setup.judge;
    let ask = |program| {
        let outcome = duel.run_reference(&program, &scratch::file(&finding.input)?)?.accepted()?;
        Ok(judge.has_output(&outcome).then_some(outcome.output))
    };
    let reference = || duel.setup.reference(&duel.set.args).and_then(ask);
    let Some(in_hand) = &finding.expected.stdout else {
        return if duel.has_reference() { reference() } else { duel.answerer().and_then(ask) };
    };
    if duel.against.is_some() && duel.has_reference() && !signals::has_come() {
        let answer = reference();
        if !signals::has_come() {
            return answer;
        }
    }
    Ok((judge.interactor.is_none() || !in_hand.is_empty()).then(|| in_hand.clone()))
}
