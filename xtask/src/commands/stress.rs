//! `cargo xtask stress`: finds a generated input on which the solution fails.

mod args;
mod cross_check;
mod duel;
mod large;
mod oracle;
mod save;
mod search;
mod show;

use std::process::ExitCode;

use anyhow::{bail, Context, Result};

use crate::project::{CaseSet, Role, Workspace};
use crate::report::{error_line, print_stderr, print_stdout};
use crate::setup::Request;
pub use args::Args;
use duel::{Duel, JudgedInput};
use oracle::Oracle;

pub fn run(args: &Args) -> Result<ExitCode> {
    let workspace = Workspace::find()?;
    let set = CaseSet::named(&workspace, args.set.as_deref())?;
    if let Some(name) = &args.save {
        save::ensure_free(&set, name)?;
    }
    let both = [Role::Generator, Role::Reference];
    let roles = match args.size {
        Some(_) if args.generator.is_some() => &[][..],
        Some(_) => &[Role::Generator],
        None => &both,
    };
    let request = Request {
        substitute: args.program.as_ref(),
        generator: args.generator.as_ref(),
        ..Request::new(&workspace, &args.flags, roles)
    };
    let programs = request.build(&[set.problem])?;
    let setup = programs.set_up(Some(set.problem))?;
    let oracle = Oracle::choose(args, set.problem, &setup)?;
    let needs_both = matches!(oracle, Oracle::Reference)
        && args.generator.is_none()
        && setup.judge.interactor.is_none();
    if needs_both && !both.iter().any(|&role| set.problem.has(role)) {
        let command = set.problem.command_to_add(&both);
        bail!("{} has no generator and no reference: create them with {command}", set.problem.name);
    }
    if let (Oracle::Nothing(reason), Some(_), None) = (&oracle, &args.save, &setup.judge.interactor)
    {
        bail!(
            "--save needs an answer or a checker that does without one, since --size never runs the \
             reference: add --against CMD, or leave out --save{}",
            reason.as_ref().map(|reason| format!("\n{reason:#}")).unwrap_or_default()
        );
    }
    let duel = Duel { set, setup, oracle, limits: args.flags.limits(), size: args.size };

    let found = match args.size {
        Some(_) => large::first_finding(&workspace, &duel, args)?,
        None => search::smallest_finding(&duel, args.seed, args.runs, args.jobs)?,
    };
    let Some(finding) = found else { return Ok(ExitCode::SUCCESS) };
    print_stdout(format_args!("reproduce: {}", args.command_for(&duel.set, finding.seed)));
    if duel.generate(finding.seed).is_ok_and(|input| input != finding.input) {
        print_stderr(format_args!(
            "warning: the generator gave another input for seed {} this time, so `reproduce:` may \
             find nothing; it must take all its random numbers from SEED",
            finding.seed
        ));
    }
    if let Err(error) = check_and_save(&duel, &finding, args.save.as_deref()) {
        // It is printed here, because `main` prints no error after Ctrl-C.
        print_stderr(error_line(&error));
    }
    Ok(ExitCode::FAILURE)
}

/// The program that gave the answer is tried first, so that no wrong answer is stored.
fn check_and_save(duel: &Duel, finding: &JudgedInput, name: Option<&str>) -> Result<()> {
    let checked = match finding.expected.stdout {
        Some(_) => cross_check::ensure_believable(duel, &duel.answerer()?),
        None => Ok(()),
    };
    let Some(name) = name else { return checked };
    checked.and_then(|()| save::save(duel, finding, name)).context("the finding is not saved")
}
