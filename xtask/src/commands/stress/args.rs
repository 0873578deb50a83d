//! The arguments of `stress`.

use crate::os::parallel::Jobs;
use crate::os::UserCommand;
use crate::project::{CaseSet, Settings};
use crate::report::xtask_command;

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or the folder of its test data whose `args` to use
    /// [default: the one that you are in]
    #[arg(value_name = "PROBLEM[/FOLDER]")]
    pub(super) set: Option<String>,

    /// Judge this command instead of the problem's binary; it gets no `args`
    #[arg(long, value_name = "CMD")]
    pub(super) program: Option<UserCommand>,

    /// Take the right answers from this command instead of the reference; it gets no `args`
    #[arg(long, value_name = "CMD")]
    pub(super) against: Option<UserCommand>,

    /// Take the inputs from this command, which is called with SEED SIZE and gets no `args`
    #[arg(long, value_name = "CMD")]
    pub(super) generator: Option<UserCommand>,

    /// Try inputs of this size, one at a time and with no reference, to find a TLE or an overflow
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) size: Option<u64>,

    /// How many inputs to try [default: 200, or 5 with --size]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) runs: Option<u32>,

    /// The seed of the first input; the others count up from it
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,

    /// Keep a finding in the folder as NAME.in, with any answer as NAME.out
    #[arg(long, value_name = "NAME")]
    pub(super) save: Option<String>,

    #[command(flatten)]
    pub(super) jobs: Jobs,

    #[command(flatten)]
    pub flags: Settings,
}

impl Args {
    /// The command that tries just this seed.
    pub(super) fn command_for(&self, set: &CaseSet, seed: u64) -> String {
        let mut words = vec!["stress".into(), set.to_string()];
        let commands = [
            ("--program", &self.program),
            ("--against", &self.against),
            ("--generator", &self.generator),
        ];
        for (flag, command) in commands {
            words.extend(command.iter().flat_map(|command| [flag.into(), command.text.clone()]));
        }
        words.extend(self.size.iter().flat_map(|size| ["--size".into(), size.to_string()]));
        words.extend(["--seed".into(), seed.to_string(), "--runs".into(), "1".into()]);
        xtask_command(words.into_iter().chain(self.flags.to_words()))
    }
}
