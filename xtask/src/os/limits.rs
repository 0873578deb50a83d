//! What a program may use.

pub const MIB: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    pub seconds: f64,
    pub mebibytes: u64,
}

impl Limits {
    pub const DEFAULT: Self = Self { seconds: 10.0, mebibytes: 1024 };
}

/// How many bytes of each stream are worth keeping.
#[derive(Clone, Copy)]
pub struct OutputLimits {
    /// More than this stops the program.
    pub stdout: usize,
    /// Beyond this, only the end is kept.
    pub stderr: usize,
}

impl OutputLimits {
    pub const fn for_stdout(stdout: usize) -> Self {
        Self { stdout, stderr: MIB }
    }
}
