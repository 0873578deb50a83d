//! Keeps a finding as a case.

use std::fs;
use std::path::Path;

use anyhow::{bail, ensure, Context, Result};

use super::cross_check;
use super::duel::{Answerer, Culprit, Duel, JudgedInput};
use super::oracle::Oracle;
use crate::os::{scratch, whole_file};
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

pub(super) fn save(duel: &Duel, finding: &JudgedInput, name: &str) -> Result<()> {
    let has_interactor = duel.setup.judge.interactor.is_some();
    let input = scratch::file(&finding.input)?;
    let asked = match duel.oracle {
        _ if finding.expected.stdout.is_some() => None,
        Oracle::CheckerAlone => None,
        // Most dialogues need no answer, and so no reference.
        _ if has_interactor => missing_answer(duel, &input).ok(),
        _ => Some(missing_answer(duel, &input).context("the reference gave no answer")?),
    };
    if let Some((_, answerer)) = &asked {
        cross_check::ensure_believable(duel, answerer)?;
    }
    let answer = asked.map(|(answer, _)| answer).or(finding.expected.stdout.clone());
    let answer = answer.filter(|answer| duel.setup.judge.compares(answer));

    let file = |extension| duel.set.path.join(format!("{name}.{extension}"));
    let mut files = vec![(file("in"), &finding.input[..])];
    files.extend(answer.as_deref().map(|answer| (file("out"), answer)));
    whole_file::create(&files)?;
    let case = format!("testdata/{}/{name}", one_line(&duel.set));
    print_stdout(format_args!("saved: {case}.in{}", answer.map_or("", |_| " and .out")));
    if finding.outcome.dialogue.is_cut && finding.culprit == Culprit::Solution {
        duel.setup.whole_dialogue(&duel.set, &file("in")).into_iter().for_each(print_stdout);
    }
    Ok(())
}

/// The answer for a finding that was made without one, and the program that gave it.
fn missing_answer(duel: &Duel, input: &Path) -> Result<(Vec<u8>, Answerer)> {
    let ask = |answerer| anyhow::Ok((duel.ask(&answerer, input)?.accepted()?.output, answerer));
    let from_reference = || {
        ensure!(duel.size.is_none(), "it is never run with --size");
        ask(duel.reference()?)
    };
    match duel.oracle {
        // The solution failed in its dialogue, before that program was asked.
        Oracle::Against(_) if duel.setup.judge.interactor.is_some() => {
            ask(duel.answerer()?).or_else(|_| from_reference())
        }
        _ => from_reference(),
    }
}
