//! `stress --size`: a few large inputs, under the problem's limits and in the debug build.

use std::env;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::OnceLock;

use anyhow::{Error, Result};

use super::args::Args;
use super::duel::{Duel, JudgedInput};
use super::oracle::Oracle;
use super::show;
use crate::judge::{trace_warning, Expected, Verdict};
use crate::os::parallel::find_in_order;
use crate::os::{scratch, signals, whole_file, Limits, Usage};
use crate::project::{CaseSet, LimitFlags, Workspace};
use crate::report::{
    counted, error_line, indented, milliseconds, one_line, path_from, print_stderr, print_stdout,
    progress_bar, Excerpt, WIDTH,
};
use crate::setup::{bundle_for_timing, Crash};

const DEFAULT_RUNS: u32 = 5;

const INPUT: Excerpt = Excerpt { first_lines: 5, last_lines: 0, width: WIDTH };

/// What is kept of an input that has passed.
struct Passed {
    usage: Usage,
    has_output: bool,
    unchecked: Option<Error>,
}

/// Looks for a finding, and reports it or else what the runs have used.
pub(super) fn first_finding(
    workspace: &Workspace,
    duel: &Duel,
    args: &Args,
) -> Result<Option<JudgedInput>> {
    let runs = args.runs.unwrap_or(DEFAULT_RUNS) as usize;
    let (has_found, unchecked) = (AtomicBool::new(false), OnceLock::new());
    let try_seed = |seed| -> Result<_> {
        let judged = duel.try_input(seed, duel.generate(seed)?)?;
        let crash = hidden_crash(duel, &judged, &unchecked)?;
        let is_finding = !judged.outcome.is_accepted() || crash.is_some();
        has_found.fetch_or(is_finding, Ordering::Relaxed);
        Ok((judged, crash))
    };
    // A run may take the whole time limit, so none starts after a finding.
    let work = |index: usize| {
        (!has_found.load(Ordering::Relaxed)).then(|| try_seed(args.seed.wrapping_add(index as u64)))
    };
    let (bar, mut passed, mut trace) = (progress_bar(runs, "runs"), Vec::new(), None);
    let found = find_in_order(args.jobs.or_one(), runs, work, |tried| match tried? {
        Ok((JudgedInput { seed, input, outcome, has_output, unchecked, .. }, None))
            if outcome.is_accepted() =>
        {
            bar.inc(1);
            passed.push(Passed { usage: outcome.usage, has_output, unchecked });
            let warning =
                trace_warning(duel.solution_name(), &format!("seed {seed}"), &outcome.stderr);
            trace = trace.take().or(warning.map(|warning| (warning, input)));
            None
        }
        finding => Some(finding),
    });
    drop(bar);

    let Some((finding, crash)) = found.transpose()? else {
        print_stdout(summary(duel, duel.size_of(args.seed), &passed));
        let trace =
            trace.filter(|(_, input)| is_silent_at_judge(workspace, duel, input) != Some(true));
        unchecked
            .into_inner()
            .into_iter()
            .chain(trace.map(|(warning, _)| warning))
            .for_each(print_stderr);
        return Ok(None);
    };
    signals::let_command_finish();
    match &crash {
        Some(Crash { report, needs_debug_build, .. }) => {
            let build = if *needs_debug_build {
                "in the debug build"
            } else {
                "though the program went on"
            };
            Verdict::RuntimeError.print(format_args!(" {}, {build}", show::origin(duel, &finding)));
            print_stdout(indented(report));
        }
        None => show::verdict(duel, &finding, &INPUT),
    }
    print_stdout(format_args!("the start of the input:\n{}", INPUT.of(&finding.input)));
    let path = workspace.target_folder.join("stress").join(format!("{}.in", duel.set.problem.name));
    match whole_file::write(&path, &finding.input) {
        Ok(()) => print_stdout(match run_command(duel, args, &path, crash) {
            Some(command) => format!("run: {command}"),
            None => format!("input: {}", one_line(path_from(&env::current_dir()?, &path))),
        }),
        Err(error) => print_stderr(error_line(&error.context("the input is not kept"))),
    }
    Ok(Some(finding))
}

/// A crash on an input that has passed. If the debug build does not get through one,
/// `unchecked` holds the first warning on that.
fn hidden_crash(
    duel: &Duel,
    judged: &JudgedInput,
    unchecked: &OnceLock<String>,
) -> Result<Option<Crash>> {
    let Some(build) = duel.setup.debug_build.as_ref().filter(|_| judged.outcome.is_accepted())
    else {
        return Ok(None);
    };
    let input = scratch::file(&judged.input)?;
    let checked = build.check(&judged.outcome, &duel.setup.judge, &duel.set.args, &input);
    Ok(checked.unwrap_or_else(|reason| {
        let _ = unchecked.set(format!(
            "warning: overflows were not checked on seed {}, since the debug build did not \
             finish: {reason:#}",
            judged.seed
        ));
        None
    }))
}

/// Only the bundle shows whether a trace is behind a condition such as `ONLINE_JUDGE`.
fn is_silent_at_judge(workspace: &Workspace, duel: &Duel, input: &[u8]) -> Option<bool> {
    let Duel { set, setup, .. } = duel;
    // With a library, the trace has come from the bundle already.
    if setup.has_substitute() || setup.timing.is_some() {
        return None;
    }
    let variant = CaseSet::bundled_for(workspace, set.problem, &set.name, &set.args).ok()?;
    let bundle = bundle_for_timing(workspace, &setup.programs.solutions, &variant).ok()?;
    let outcome =
        setup.judge.run(&bundle.program, &scratch::file(input).ok()?, &Expected::NO_ANSWER);
    Some(outcome.ok()?.stderr.is_empty())
}

fn summary(duel: &Duel, size: u64, passed: &[Passed]) -> String {
    let Limits { seconds, mebibytes } = duel.setup.judge.limits;
    let slowest = passed.iter().map(|it| it.usage.counted_time()).max().unwrap_or_default();
    let peak = passed.iter().map(|it| it.usage.memory).max_by_key(|peak| peak.bytes());
    let unchecked = Vec::from_iter(passed.iter().filter_map(|it| it.unchecked.as_ref()));
    let reason = match &duel.oracle {
        Oracle::Nothing(reason) => reason.as_ref(),
        _ => unchecked.first().copied(),
    };
    let comparison = match (&duel.oracle, &duel.setup.judge.interactor) {
        _ if !passed.iter().any(|it| it.has_output) => "the interactor accepted every dialogue",
        (Oracle::Against(_), _) => "the outputs were compared with the --against program's",
        (Oracle::CheckerAlone, _) if !unchecked.is_empty() => &format!(
            "the checker accepted {}, and left {} unchecked for want of an answer",
            counted(passed.len() - unchecked.len(), "output"),
            unchecked.len()
        ),
        (Oracle::CheckerAlone, _) => "the checker accepted the outputs",
        (_, Some(_)) => "the interactor played, but the outputs were not compared",
        (_, None) => "the outputs were not compared",
    };
    format!(
        "{}: no finding in {} at size {size}; slowest {} of {seconds} s, peak {} of {mebibytes} MiB; {comparison}{}",
        one_line(&duel.set),
        counted(passed.len(), "run"),
        milliseconds(slowest),
        peak.map(|peak| peak.to_string()).unwrap_or_default(),
        reason.map(|reason| format!(":\n{}", indented(&format!("{reason:#}")))).unwrap_or_default(),
    )
}

fn run_command(duel: &Duel, args: &Args, input: &Path, crash: Option<Crash>) -> Option<String> {
    let debug = crash.as_ref().filter(|crash| crash.needs_debug_build).map(|_| "--debug".into());
    let looser = crash.and_then(|crash| crash.limits).map(LimitFlags::from);
    let limits = looser.unwrap_or(args.flags.limit_flags).to_words();
    duel.setup.run_command(&duel.set, input, debug.into_iter().chain(limits).collect())
}
