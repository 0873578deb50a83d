//! What a report says beyond the verdict: stderr, panics, overflows and the stack.

use pretty_assertions::assert_eq;

use crate::scratch::{rust_version, Ran, Scratch};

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
    // In Rust 1.89 this panic names its caller itself. In 1.95 only the backtrace does.
    let reserve = match rust_version() {
        ..=89 => "panic at",
        90..=94 => "",
        95.. => "the panic came from",
    };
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
        ("reserve -1", "RE", format!("{reserve} {}", at(13))),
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

    // Each form that `main!` takes gets the large stack, on which an overflow is named.
    scratch.case("faulty/endless", "endless 1", "");
    for solve in ["faulty::solve", "solve", "|input, output| solve(input, output)"] {
        let main = format!("fn main() -> std::process::ExitCode {{ judge_io::main!({solve}) }}");
        scratch.write(
            "crates/faulty/src/main.rs",
            format!("#[allow(unused)] use faulty::solve; {main}"),
        );
        let ran = scratch.xtask(&["verify", "faulty/deep", "faulty/endless"]);
        ran.expect(1, &["AC  faulty/deep", "stack overflow: the recursion"]);
        if cfg!(target_os = "linux") {
            let cramped =
                "built=$(find \"$CARGO_TARGET_DIR\" -path '*/release/faulty' ! -path '*/overflow*/*' -type f)
                ulimit -v 100000; \"$built\" testdata/faulty/sample.in";
            Ran::of(scratch.command("sh").args(["-c", cramped])).expect(0, &["4\n"]);
        }
    }
}

#[test]
fn traces_that_only_the_debug_build_prints_are_shown() {
    let scratch = Scratch::with_puppet();
    scratch.case("puppet/case", "", "right");
    let verify = |body: &str| {
        let trace = r#"if cfg!(debug_assertions) { eprintln!("a trace") }"#;
        let main =
            format!("fn main() {{ eprintln!(\"always\"); {} }}", body.replace("TRACE", trace));
        scratch.write("crates/puppet/src/main.rs", main);
        scratch.xtask(&["verify"])
    };
    let section = "    stderr with debug assertions:\n        always\n        a trace\n    rerun";
    verify("TRACE").expect(1, &["WA", "stderr:\n        always\n", section]);
    verify("TRACE panic!()").expect(1, &["RE", section]);
    assert!(!verify("panic!()").expect(1, &["RE"]).stdout.contains("with debug assertions"));
}

#[test]
fn reruns_stop_after_a_few_timeouts_but_go_on_for_other_failures() {
    let scratch = Scratch::with_puppet();
    let main = r#"fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        if cfg!(debug_assertions) {
            let file = concat!(env!("CARGO_MANIFEST_DIR"), "/reruns");
            let log = std::fs::read_to_string(file).unwrap_or_default();
            std::fs::write(file, log + &input).unwrap();
        }
        while input == "T" { std::thread::park() }
    }"#;
    scratch.write("crates/puppet/src/main.rs", main);
    for (number, input) in "TTTTWW".chars().enumerate() {
        scratch.case(&format!("puppet/{number}"), input.to_string(), "right");
    }
    scratch.xtask(&["verify", "--time-limit", "0.5"]).expect(1, &["6 failed"]);
    // A rerun after a TLE takes at least 1.5 s of the 2 s.
    let reruns = scratch.read("crates/puppet/reruns");
    assert!(["TWW", "TTWW"].contains(&&*reruns), "{reruns}");
}

#[cfg(target_os = "linux")]
#[test]
fn debug_information_in_a_file_of_its_own_stays_beside_the_program() {
    let scratch = Scratch::with_puppet();
    scratch.append("Cargo.toml", "debug = 1\nsplit-debuginfo = 'packed'");
    let main = r#"fn main() { print!("{}", std::env::current_exe().unwrap().with_extension("dwp").exists()) }"#;
    scratch.write("crates/puppet/src/main.rs", main);
    scratch.case("puppet/case", "", "true");
    scratch.xtask(&["verify"]).expect(0, &[]);
}

#[test]
fn a_panic_unwinds_and_the_report_names_the_one_that_ended_the_program() {
    let scratch = Scratch::with_puppet();
    let main = r#"fn solve(order: &str) {
        let _ = std::panic::catch_unwind(|| panic!("caught"));
        (1..=9).for_each(|step| println!("step {step}"));
        if order == "x" { std::process::exit(3) }
        let product = order.len() as u8 * 100;
        assert!(order == "calm", "{product} is wrong");
    }
    fn main() {
        let order = std::io::read_to_string(std::io::stdin()).unwrap();
        std::thread::spawn(move || solve(&order)).join().unwrap()
    }"#;
    scratch.write("crates/puppet/src/main.rs", main);
    scratch.case(
        "puppet/calm",
        "calm",
        (1..=9).map(|step| format!("step {step}\n")).collect::<String>(),
    );
    scratch.case("puppet/crash", "crash", "");
    let phrases = [
        "AC  puppet/calm\nRE  puppet/crash",
        "101\n    panic at crates",
        "main.rs:6:9: 244 is wrong\n    the end of the output:\n        ...\n        step 5\n",
        "step 9\n    stderr:",
        "possible cause: overflow at crates/puppet/src/main.rs:5:",
    ];
    scratch.case("puppet/exit", "x", "");
    let report = scratch.xtask(&["verify"]).expect(1, &phrases).stdout;
    assert_eq!(report.matches("panic at").count(), 1, "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_tle_is_blamed_on_printing_only_if_the_system_took_the_time() {
    let scratch = Scratch::with_puppet();
    let main = r#"fn main() {
        if cfg!(debug_assertions) { return }
        let order = std::io::read_to_string(std::io::stdin()).unwrap();
        if order == "block" { print!("{}", "\n".repeat(500_000)) }
        loop { match &*order { "lines" => println!(), "calls" => drop(std::fs::metadata(".")), _ => {} } }
    }"#;
    scratch.write("crates/puppet/src/main.rs", main);
    scratch.edit("Cargo.toml", "opt-level = 0", "opt-level = 3");
    scratch.judge_puppet_by("time-limit = 0.5\ncompare = 'lines'");
    for order in ["block", "calls", "lines"] {
        scratch.case(&format!("puppet/{order}"), order, "");
    }
    let phrases =
        ["TLE puppet/lines", "possible cause: it printed", "`output.line` or a `BufWriter`"];
    let report = scratch.xtask(&["verify"]).expect(1, &phrases).stdout;
    assert_eq!(report.matches("possible cause").count(), 1, "{report}");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn the_large_stack_does_not_use_up_a_limited_address_space() {
    let scratch = Scratch::with_new_problem("roomy");
    let solve =
        "use judge_io::*; pub fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
        let _held = std::hint::black_box(vec![0_u8; input.read::<usize, _>()? << 20]);
        let thread = std::fs::read_link(\"/proc/thread-self\").unwrap();
        output.line(thread.ends_with(std::process::id().to_string())) }";
    scratch.write("crates/roomy/src/lib.rs", solve);
    let bundle = scratch.xtask(&["bundle", "roomy", "--skip-cases"]).expect(0, &[]).stdout;
    scratch.run_bundle(&bundle, "1");
    for (space, stack, mebibytes, is_on_main_thread) in [
        ("-v 524288", "unlimited", 400, true),
        ("-d 524288", "unlimited", 300, true),
        ("-v 524288", "262144", 400, true),
        ("-v 524288", "8192", 1, false),
        ("-v unlimited", "unlimited", 1, false),
    ] {
        let script = format!("ulimit {space}; ulimit -s {stack}; echo {mebibytes} | ./submitted");
        scratch.shell(&script).expect(0, &[&is_on_main_thread.to_string()]);
    }
}
