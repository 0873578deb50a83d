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

#[cfg(unix)]
#[test]
fn the_flags_limits_bind_every_round_and_the_manifests_none() {
    let scratch = Scratch::with_puppet();
    scratch.judge_puppet_by("time-limit = 1e-9\ncompare = 'tokens'");
    let bench = |more: &[&str]| scratch.xtask(&[&["bench", "--size", "3"], more].concat());
    bench(&["--against", "xargs"]).expect(0, &["against/ours"]);

    let slow_when_timed = "sh -c 'cat; test ! -e ran || sleep 600; touch ran'";
    bench(&["--against", slow_when_timed, "--time-limit", "2"])
        .expect(1, &["a timed run failed: TLE"]);
    bench(&["--interactor", "cat"]).expect(1, &["cannot work with an interactor"]);
}
