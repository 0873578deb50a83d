//! The ways of making a bundle, in the order in which they are tried.

use super::parts::Form::{self, AsWritten, Pruned};
use super::prune::Reach::{self, Likely, Possible};
use super::source::Pruning::{self, ByName, Exact};
use Setback::{CompileError, MacroClash, Refusal, TooLarge};

#[derive(Clone, Copy)]
pub struct Attempt {
    pub form: Form,
    /// How the libraries in `crates/` are pruned, and how those from outside are.
    pub libraries: Pruning,
    pub outside: Pruning,
    pub reach: Reach,
    only_after: Option<Setback>,
}

/// Why an attempt gave no bundle.
#[derive(Clone, Copy, PartialEq)]
pub enum Setback {
    TooLarge,
    MacroClash,
    /// It holds code that cannot be bundled, or a crate of a newer edition.
    Refusal,
    CompileError,
}

pub fn list() -> Vec<Attempt> {
    let (form, libraries, outside, reach) = (AsWritten, ByName, Exact, Likely);
    let first = Attempt { form, libraries, outside, reach, only_after: None };
    let exact = |form, why| Attempt { form, libraries: Exact, only_after: Some(why), ..first };
    let usual = [
        // The safest and most readable.
        first,
        // The user's libraries shrink before their own crate does.
        exact(AsWritten, TooLarge),
        exact(Pruned, TooLarge),
        // It may be too large, but it also drops unused code that cannot be bundled.
        Attempt { form: Pruned, ..first },
    ];
    // The refused code may be an unused impl in a library, which only exact pruning drops.
    let last = [exact(AsWritten, Refusal), exact(Pruned, Refusal)];

    let with_retries = |shapes: &[Attempt]| {
        // The likely reach may keep too little to compile.
        let both = shapes.iter().flat_map(|&one| [one, Attempt { reach: Possible, ..one }]);
        let mut list: Vec<_> = both.collect();
        // Pruning by name keeps far more, but copes with code that the exact rule cannot follow.
        list.extend(list.clone().into_iter().map(|one| Attempt { outside: ByName, ..one }));
        list
    };
    [with_retries(&usual), with_retries(&last)].concat()
}

impl Attempt {
    /// Whether it can help, after the `setbacks` of the attempts before it.
    pub fn is_due(&self, setbacks: &[Setback]) -> bool {
        let did_not_compile = matches!(setbacks, [.., Refusal | CompileError]);
        self.only_after.is_none_or(|setback| setbacks.contains(&setback))
            && (self.reach == Likely || did_not_compile)
    }

    /// Tells the user how it differs from the first attempt, and why.
    pub fn notes(&self, setbacks: &[Setback]) -> Vec<String> {
        let mut notes = Vec::new();
        let mut note = |what, setback| {
            let why = match setback {
                TooLarge => "the bundle would be over 64 KiB",
                MacroClash => "one of its macros has the name of one that a library calls",
                Refusal => "some code that the solution does not use cannot be bundled",
                CompileError => "the smaller bundle did not compile",
            };
            notes.push(format!("note: {what}, since {why}"));
        };
        if self.outside == ByName {
            note("the crates from outside are pruned by name", CompileError);
        }
        if let Some(why) = self.only_after {
            note("the libraries in crates/ are pruned exactly", why);
        }
        if self.form == Pruned {
            let why = setbacks.iter().rfind(|one| matches!(one, TooLarge | MacroClash));
            note("the problem's own crate is pruned and minified", *why.unwrap_or(&Refusal));
        }
        notes
    }
}
