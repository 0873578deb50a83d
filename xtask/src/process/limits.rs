//! The options that limit a program.

use anyhow::{ensure, Result};

const DEFAULT_SECONDS: f64 = 10.0;
const DEFAULT_MIB: u64 = 1024;

#[derive(clap::Args)]
pub struct Limits {
    /// Stop a program after this much wall-clock time
    #[arg(long, value_name = "SECS", default_value_t = DEFAULT_SECONDS, value_parser = seconds)]
    pub time_limit: f64,

    /// Stop a program that holds more memory, where the platform can measure it
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_MIB)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    pub memory_limit: u64,
}

impl Limits {
    pub const DEFAULT: Self = Self { time_limit: DEFAULT_SECONDS, memory_limit: DEFAULT_MIB };

    /// The options that give these limits again.
    pub fn to_words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if self.time_limit != DEFAULT_SECONDS {
            words.extend(["--time-limit".into(), self.time_limit.to_string()]);
        }
        if self.memory_limit != DEFAULT_MIB {
            words.extend(["--memory-limit".into(), self.memory_limit.to_string()]);
        }
        words
    }
}

fn seconds(text: &str) -> Result<f64> {
    let seconds = text.parse()?;
    ensure!(seconds > 0.0, "expected a number of seconds above 0");
    Ok(seconds)
}
