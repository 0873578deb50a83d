//! What a report says beyond the verdict: stderr, panics, overflows and the stack.

use crate::scratch::{Ran, Scratch};

const FAULTY: &str = r#"use std::hint::black_box;

pub fn solve(input: &mut judge_io::Input, output: &mut judge_io::Output) -> judge_io::Result<()> {
    let (task, n): (String, i32) = (input.word("a task")?, input.word("a number")?);
    (0..n.min(50_000)).for_each(|step| eprintln!("{task} is at step {step} of very many"));
    let answer = match &*task {
        "square" => n * n,
        "sum" => black_box([n, n]).iter().sum(),
        "cube" => n.pow(3),
        "power" => n.pow(black_box(5)),
        "again" => n.pow(black_box(7)),
        "index" => [1][n as usize],
        "reserve" => Vec::<i32>::with_capacity(n as usize).len() as i32,
        "late" => (0..100_000_000).map(black_box).fold(n, i32::min) * i32::MAX,
        _ => depth(-n),
    };
    writeln!(output, "{answer}")
}

fn depth(levels: i32) -> i32 {
    let frame = black_box([1; 16]);
    if levels == 0 { 0 } else { depth(levels - 1) + black_box(frame)[0] }
}
"#;

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_report_leads_to_the_line() {
    let scratch = Scratch::with_new_problem("faulty");
    scratch.write("crates/faulty/src/lib.rs", FAULTY);
    let at = |line| format!("crates/faulty/src/lib.rs:{line}:");
    let overflow = |line| format!("possible cause: overflow at {}", at(line));
    let failures = [
        (
            "square 100000",
            "WA",
            overflow(7) + "21 (attempt to multiply with overflow)\n        \"square\" => n * n,",
        ),
        ("sum -2000000000", "WA", overflow(8)),
        ("cube -2000", "WA", overflow(9)),
        ("power -2000", "WA", overflow(10)),
        ("again -2000", "WA", overflow(11)),
        ("late -2000", "WA", overflow(14)),
        ("index 50000", "RE", format!("panic at {}20: index out of bounds", at(12))),
        ("reserve -1", "RE", format!("the panic came from {}", at(13))),
        ("endless 1", "RE", "stack overflow".into()),
    ];
    for (input, verdict, cause) in failures {
        scratch.case("faulty/sample", input, "right\n");
        let report =
            scratch.xtask(&["verify", "faulty"]).expect(1, &[verdict, &cause, "rerun"]).stdout;
        assert!(
            report.contains(&format!("input: testdata/faulty/sample.in\n        {input}\n")),
            "{report}"
        );
        assert!(report.lines().count() <= 24, "{report}");
    }

    // What passes by wrapping, as on a judge, stays passed. A plain slip blames no overflow.
    scratch.case("faulty/sample", "square 100000", "1410065408\n");
    scratch.case("faulty/deep", "deep -1000000", "1000000\n");
    let quiet = scratch.xtask(&["verify", "faulty"]).stdout;
    assert_eq!(quiet, "AC  faulty/deep\nAC  faulty/sample\n2 passed, 0 failed\n");
    let phrases = [
        "AC  faulty/sample  (",
        " ms, ",
        " MiB)",
        "step 0 ",
        "step 49999 ",
        "\nslowest: faulty/",
        " ms\n2 passed",
    ];
    scratch.xtask(&["verify", "faulty", "--verbose"]).expect(0, &phrases);
    scratch.case("faulty/sample", "square 2", "5\n");
    let report = scratch.xtask(&["verify", "faulty"]).expect(1, &["stderr:", "step 1 "]).stdout;
    assert!(!report.contains("overflow"), "{report}");

    // `main!` gives the same stack to a closure that cannot be sent to another thread.
    let closure = "fn main() -> std::process::ExitCode { let shared = std::rc::Rc::new(());
        judge_io::main!(|input, output| { drop(shared); faulty::solve(input, output) }) }";
    let mains = [scratch.read("crates/faulty/src/main.rs"), closure.into()];
    for main in mains {
        scratch.write("crates/faulty/src/main.rs", main);
        scratch.xtask(&["verify", "faulty/deep"]).expect(0, &[]);
        if cfg!(target_os = "linux") {
            let cramped =
                "ulimit -v 100000; \"$CARGO_TARGET_DIR\"/release/faulty testdata/faulty/sample.in";
            Ran::of(scratch.command("sh").args(["-c", cramped])).expect(0, &["4\n"]);
        }
    }
}
