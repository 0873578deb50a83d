//! The table's shape and the check before timing. No test looks at a time.

use crate::scratch::Scratch;

#[test]
fn a_rival_is_timed_only_if_it_prints_the_same() {
    let scratch = Scratch::with_puppet();
    let bench = |rival: &str| scratch.xtask(&["bench", "--size", "1234", "--against", rival]);
    bench(&scratch.puppet()).expect(0, &["throughput", "ratio", "against", "\npuppet ", " 1234 "]);
    bench(&format!("{} --slip-at-3", scratch.puppet()))
        .expect(1, &["is not timed", "first difference"]);
}
