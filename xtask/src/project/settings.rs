//! How a problem is judged. The flags and `[package.metadata.judge]` have the same keys.

use anyhow::{anyhow, bail, ensure, Context, Result};
use clap::ValueEnum;
use serde::Deserialize;
use serde_json::Value;

use super::provided::Provided;
use crate::judge::{Comparison, Protocol};
use crate::os::{Limits, UserCommand};

const KEYS: &str =
    "compare, tolerance, ignore-case, checker, answer-optional, interactor, protocol, \
    time-limit, memory-limit and provided";

/// The keys that say how to judge, and not only within which limits.
pub const WAYS_OF_JUDGING: [&str; 4] = ["compare", "tolerance", "checker", "interactor"];

const NEEDS_TEXT: &str = "`ignore-case` needs `compare` by lines or by tokens, or a `tolerance`";

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Judging (each is also a key of [package.metadata.judge])")]
pub struct Settings {
    /// How to compare an output with its answer
    #[arg(long, value_name = "HOW")]
    compare: Option<Compare>,

    /// Compare tokens, and let a number be off by this absolute or relative error
    #[arg(long, value_name = "ERROR", value_parser = tolerance)]
    tolerance: Option<f64>,

    /// Take `YES` for `yes`, when comparing lines or tokens
    #[arg(long)]
    ignore_case: bool,

    /// Let this command decide whether an output is right
    #[arg(long, value_name = "CMD")]
    pub checker: Option<UserCommand>,

    /// Say that the checker never opens ANSWER, so that it may decide where there is none
    #[arg(long)]
    pub answer_optional: bool,

    /// Let this command talk to the program
    #[arg(long, value_name = "CMD")]
    pub interactor: Option<UserCommand>,

    /// How the checker and the interactor are called, and how they answer
    #[arg(long, value_name = "NAME")]
    pub protocol: Option<Protocol>,

    #[command(flatten)]
    pub limit_flags: LimitFlags,

    /// The packages that the judge has. Only `bundle` has a flag for it.
    #[arg(skip)]
    pub provided: Vec<Provided>,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct LimitFlags {
    /// Stop a program after this much CPU time, or if it only waits [default: 10]
    #[arg(long, value_name = "SECS", value_parser = seconds)]
    time_limit: Option<f64>,

    /// Stop a program that holds more memory than this [default: 1024]
    #[arg(long, value_name = "MIB", value_parser = mebibytes)]
    memory_limit: Option<u64>,
}

impl From<Limits> for LimitFlags {
    fn from(limits: Limits) -> Self {
        Self { time_limit: Some(limits.seconds), memory_limit: Some(limits.mebibytes) }
    }
}

impl From<LimitFlags> for Settings {
    fn from(limit_flags: LimitFlags) -> Self {
        Self { limit_flags, ..Self::default() }
    }
}

impl LimitFlags {
    /// The flags that give these limits again.
    pub fn to_words(self) -> Vec<String> {
        let time = self.time_limit.map(|limit| ["--time-limit".into(), limit.to_string()]);
        let memory = self.memory_limit.map(|limit| ["--memory-limit".into(), limit.to_string()]);
        time.into_iter().chain(memory).flatten().collect()
    }

    /// The limits that were given, with `defaults` for those that were not.
    pub fn or(&self, defaults: Limits) -> Limits {
        Limits {
            seconds: self.time_limit.unwrap_or(defaults.seconds),
            mebibytes: self.memory_limit.unwrap_or(defaults.mebibytes),
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Compare {
    /// Every byte must be the same (the default)
    Bytes,
    /// The lines must be the same, but for blanks at their ends and empty lines at the end
    Lines,
    /// The words must be the same, whatever white space is between them
    Tokens,
}

impl Settings {
    /// An example checker takes the place of the keys that say how to compare.
    pub fn from_table(table: &Value, has_example_checker: bool) -> Result<Self> {
        let mut settings = Self::default();
        for (key, value) in table.as_object().context("it must be a table")? {
            if !(has_example_checker && ["compare", "tolerance", "ignore-case"].contains(&&**key)) {
                settings.set(key, value).with_context(|| format!("`{key}`"))?;
            }
        }
        settings.refuse_contradiction()?;
        Ok(settings)
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        let text = || value.as_str().context("expected a string");
        let number = || value.as_number().map(ToString::to_string).context("expected a number");
        let switch = || value.as_bool().context("expected true or false");
        match key {
            "compare" => self.compare = Some(choice(text()?)?),
            "tolerance" => self.tolerance = Some(tolerance(&number()?)?),
            "ignore-case" => self.ignore_case = switch()?,
            "checker" => self.checker = Some(text()?.parse()?),
            "answer-optional" => self.answer_optional = switch()?,
            "interactor" => self.interactor = Some(text()?.parse()?),
            "protocol" => self.protocol = Some(choice(text()?)?),
            "time-limit" => self.limit_flags.time_limit = Some(seconds(&number()?)?),
            "memory-limit" => self.limit_flags.memory_limit = Some(mebibytes(&number()?)?),
            "provided" => {
                let names =
                    Vec::<String>::deserialize(value).context("expected a list of names")?;
                self.provided = names.iter().map(|name| name.parse()).collect::<Result<_>>()?
            }
            _ => bail!("unknown key; the keys are {KEYS}"),
        }
        Ok(())
    }

    pub fn refuse_contradiction(&self) -> Result<()> {
        // `new --listen` writes "lines" without knowing the problem, so they give way to any key.
        let compare = self.compare.filter(|&how| how != Compare::Lines);
        ensure!(
            compare != Some(Compare::Bytes) || self.tolerance.is_none(),
            "`tolerance` contradicts `compare` by bytes"
        );
        ensure!(
            !self.ignore_case || self.compare != Some(Compare::Bytes) && self.checker.is_none(),
            "{NEEDS_TEXT}"
        );
        let comparison = self.tolerance.map(|_| "tolerance").or(compare.map(|_| "compare"));
        if let (Some(key), Some(_)) = (comparison, &self.checker) {
            bail!("`checker` contradicts `{key}`: the checker decides what is right");
        }
        let way = comparison.or(self.checker.as_ref().map(|_| "checker"));
        if let (Some(key), Some(_), Some(Protocol::Kattis)) = (way, &self.interactor, self.protocol)
        {
            bail!("`interactor` contradicts `{key}`: under the kattis `protocol`, only the interactor decides");
        }
        Ok(())
    }

    /// The limits that these flags set for every program.
    pub fn limits(&self) -> Limits {
        self.limit_flags.or(Limits::DEFAULT)
    }

    pub fn chooses_a_way(&self) -> bool {
        self.values().any(|(key, _)| WAYS_OF_JUDGING.contains(&key))
    }

    /// How to compare outputs. `None` leaves that to a checker, or else to the default.
    pub fn comparison(&self, flags: &Self) -> Result<Option<Comparison>> {
        let ignores_case = self.ignore_case || flags.ignore_case;
        let tolerance = self.tolerance;
        let compare = match self.compare {
            _ if self.checker.is_some() => None,
            _ if tolerance.is_some() => Some(Compare::Tokens),
            compare => compare,
        };
        Ok(match compare {
            None | Some(Compare::Bytes) if ignores_case => bail!(NEEDS_TEXT),
            None => None,
            Some(Compare::Bytes) => Some(Comparison::Bytes { is_chosen: true }),
            Some(Compare::Lines) => Some(Comparison::Lines { ignores_case }),
            Some(Compare::Tokens) => Some(Comparison::Tokens { ignores_case, tolerance }),
        })
    }

    /// The flags that give these settings again.
    pub fn to_words(&self) -> Vec<String> {
        let words = self.values().flat_map(|(key, value)| [format!("--{key}"), value]);
        let words = words.chain(self.limit_flags.to_words());
        let words = words.chain(self.ignore_case.then(|| "--ignore-case".into()));
        words.chain(self.answer_optional.then(|| "--answer-optional".into())).collect()
    }

    /// The value of each key that is set, without the limits and the switches.
    fn values(&self) -> impl Iterator<Item = (&'static str, String)> {
        let text = |command: &UserCommand| command.text.clone();
        let values = [
            ("compare", self.compare.as_ref().map(name)),
            ("tolerance", self.tolerance.map(|error| format!("{error:e}"))),
            ("checker", self.checker.as_ref().map(text)),
            ("interactor", self.interactor.as_ref().map(text)),
            ("protocol", self.protocol.as_ref().map(name)),
        ];
        values.into_iter().filter_map(|(key, value)| Some((key, value?)))
    }
}

fn name(choice: &impl ValueEnum) -> String {
    choice.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
}

fn choice<T: ValueEnum>(text: &str) -> Result<T> {
    let names: Vec<_> = T::value_variants().iter().map(name).collect();
    T::from_str(text, false).map_err(|_| anyhow!("expected {}, found `{text}`", names.join(" or ")))
}

fn tolerance(text: &str) -> Result<f64> {
    let error = text.parse().ok().filter(|error| (0.0..1.0).contains(error));
    error.context("expected a number from 0 to below 1, such as 1e-6")
}

fn seconds(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|&seconds| seconds > 0.0)
        .context("expected a number of seconds above 0")
}

fn mebibytes(text: &str) -> Result<u64> {
    let size = text.parse().ok().filter(|size| (1..1 << 40).contains(size));
    size.context("expected a whole number of MiB above 0")
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    for (table, phrase) in [
        (r#""compare": "bytes", "tolerance": 0.1"#, "`tolerance` contradicts `compare`"),
        (r#""checker": "a", "compare": "tokens""#, "`checker` contradicts `compare`"),
        (r#""checker": "a", "interactor": "b", "protocol": "kattis""#, "`interactor` contradicts"),
        (r#""compare": "bytes", "checker": "a""#, "`checker` contradicts `compare`"),
        (r#""compare": "bytes", "ignore-case": true"#, "`ignore-case` needs"),
        (r#""ignore-case": "yes""#, "`ignore-case`: expected true or false"),
        (r#""time-limit": "2""#, "`time-limit`: expected a number"),
        (r#""tolerance": -1"#, "`tolerance`: expected a number from 0"),
        (r#""tolerance": 1"#, "`tolerance`: expected a number from 0 to below 1"),
        (r#""protocol": "spoj""#, "`protocol`: expected testlib or kattis"),
    ] {
        let table = serde_json::from_str(&format!("{{{table}}}")).unwrap();
        let error = format!("{:#}", Settings::from_table(&table, false).err().unwrap());
        assert!(error.contains(phrase), "{error}");
    }
}
