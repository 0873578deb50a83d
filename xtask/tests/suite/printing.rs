//! All that a solution prints comes out, and in order.

use crate::listen::import;
use crate::scratch::Scratch;

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn neither_an_exit_nor_a_println_upsets_the_output_of_a_binary_or_its_bundle() {
    let scratch = Scratch::with_new_problem("cards");
    import(&scratch, "blank", "blank", "exit", "1\n");
    for name in ["blank", "cards"] {
        let library = format!("crates/{name}/src/lib.rs");
        let template = scratch.read(&library);
        let (first_lines, _) = template.split_once("\nuse ").unwrap();
        scratch.write(&library, [first_lines, include_str!("../fixtures/printing.rs")].concat());
        for (order, printed) in [
            ("exit", "1\n"),
            ("exit-in-line", "1\n<"),
            ("exit-in-println", "1\n<"),
            ("mixed", "1\n2 3\n4\n5\n\nend\n"),
            ("argument", "1\n2\n3\nend\n"),
            ("println-in-line", "1\n<2>\nend\n"),
            ("line-in-println", "1\n<2>\nend\n"),
        ] {
            scratch.case(&format!("{name}/{order}"), order, printed);
        }
    }
    scratch.case("cards/sample", "exit", "1\n");
    let ran = scratch.xtask(&["verify", "blank", "cards"]).expect(0, &["16 passed"]);
    assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    scratch.xtask(&["bundle", "blank"]).expect(0, &["passes 8 cases"]);
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn a_library_that_prints_takes_the_same_three_lines() {
    let scratch = Scratch::with_new_problem("task");
    scratch.write(
        "crates/kit/Cargo.toml",
        "[package]\nname = 'kit'\nedition = '2021'\n[dependencies]\n",
    );
    scratch.edit("crates/task/Cargo.toml", "[dependencies]", "[dependencies]\nkit.path = '../kit'");
    let solve = "use judge_io::*; pub fn solve(_: &mut Input, output: &mut Output) -> Result<()> {
        output.line(1)?; kit::say(2); output.line(3) }";
    scratch.write("crates/task/src/lib.rs", solve);
    scratch.case("task/sample", "", "1\n2\n3\n");
    let kit = r#"pub fn say(number: u8) { println!("{number}") }"#;
    scratch.write("crates/kit/src/lib.rs", kit);
    scratch.xtask(&["verify", "task"]).expect(1, &["cause: the same lines in another order"]);

    let readme = include_str!("../../../crates/judge-print/README.md");
    let lines = readme.lines().skip_while(|&line| line != "```rust").skip(1).take(3);
    scratch.write("crates/kit/src/lib.rs", Vec::from_iter(lines.chain([kit])).join("\n"));
    scratch.append("crates/kit/Cargo.toml", "judge-print.workspace = true");
    scratch.xtask(&["verify", "task"]).expect(0, &[]);
    scratch.xtask(&["bundle", "task"]).expect(0, &["passes 1 case"]);
}
