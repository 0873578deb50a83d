//! Which keys choose a way of judging, and which of them leave an example checker unused.

pub struct Way {
    /// Whether the keys say how to judge, and not only within which limits.
    pub is_chosen: bool,
    /// The keys that must go before an example checker decides.
    pub keys_against_checker: Vec<&'static str>,
}

impl Way {
    /// `value_of` gives the value of a key or a flag as it is written, if it is set.
    pub fn of(value_of: impl Fn(&str) -> Option<String>) -> Self {
        let is_set = |key: &&str| value_of(key).is_some();
        let mut keys: Vec<_> =
            ["compare", "tolerance", "checker"].into_iter().filter(is_set).collect();
        let is_chosen = !keys.is_empty() || is_set(&"interactor");
        // A testlib interactor leaves its output to a checker, but one for Kattis decides alone.
        if is_set(&"interactor") && value_of("protocol").is_some_and(|name| name.contains("kattis"))
        {
            keys.push("interactor");
        }
        // This key chooses nothing, but is refused beside a checker.
        if value_of("ignore-case").is_some_and(|value| value == "true") {
            keys.push("ignore-case");
        }
        Self { is_chosen, keys_against_checker: keys }
    }
}
