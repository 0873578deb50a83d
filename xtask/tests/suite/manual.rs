//! What the README and the manual show must be true.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::scratch::{import, page, Listener, Ran, Scratch};

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn the_readmes_solution_gets_the_readmes_report() {
    let readme = include_str!("../../../README.md").replace("\r\n", "\n");
    let block = |start: &str| {
        let (_, rest) = readme.split_once(start).unwrap();
        rest.split_once("```").unwrap().0.to_owned()
    };
    let scratch = Scratch::with_new_problem("orders");
    scratch.write("crates/orders/src/lib.rs", block("```rust\n"));
    let input = "3 9C KH 2S\n13 C3 C5 C7 CT CJ D9 DT DJ S3 SK H2 H9 HT\n";
    scratch.case("orders/sample", input, "1 6\n3 6227020800\n");
    assert_eq!(scratch.xtask(&["verify", "orders"]).stdout, block("in `u32`:\n\n```text\n"));
}

#[test]
#[ignore = "slow, so only .ci/run runs it"]
fn the_manuals_commands_play_a_round() {
    let manual = include_str!("../../README.md").replace("\r\n", "\n");
    let blocks = |start| manual.split(start).skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let scratch = Scratch::with_new_problem("earlier");
    for line in blocks("```sh\n").flat_map(str::lines) {
        let words: Vec<_> = line.split(' ').collect();
        match words[..] {
            ["cargo", "xtask", .., "--listen"] => {
                let listener = Listener::with_args(&scratch, &words[2..]);
                for title in ["A. Sum", "B. Other"] {
                    let mut page = page(title, 2);
                    page["tests"] = json!([{ "input": "1\n2\n3 4\n", "output": "7\n" }]);
                    listener.post(&page);
                }
                listener.finish().expect(0, &[]);
                scratch.write("crates/round-a/src/lib.rs", blocks("```rust\n").next().unwrap());
            }
            ["cargo", "xtask", "run", ..] => {
                _ = scratch.xtask(&words[2..]).expect(0, &["7\n", "[3, 4]"])
            }
            ["cargo", "xtask", ..] => _ = scratch.xtask(&words[2..]).expect(0, &[]),
            _ => _ = Ran::of(scratch.command(env!("CARGO")).args(&words[1..])).expect(0, &[]),
        }
        if line.contains("--add") {
            // The two starters are about a sum already.
            for role in ["generator", "reference"] {
                scratch.edit(
                    &format!("crates/round-a/examples/round-a-{role}.rs"),
                    "unimplemented!",
                    "// ",
                );
            }
        }
    }
    assert_eq!(scratch.run_bundle(&scratch.read("target/round-a.rs"), "1 3 1 2 3").stdout, "6\n");
    assert!(scratch.read("crates/round-a/Cargo.toml").contains("../kit"));
}

#[test]
fn the_manuals_checker_and_interactor_finish_the_starters() {
    let manual = include_str!("../../README.md").replace("\r\n", "\n");
    let function = |text: &str, head: &str| {
        let rest = &text[text.find(head).unwrap()..];
        rest[..rest.find("\n}").unwrap()].to_owned()
    };
    let scratch = Scratch::with_puppet();
    let solve = |name: &str, role: &str, head: &str, body: &str| {
        import(&scratch, name, "plain", "\u{FEFF}2\r\n6\r\n9\r\n", "3\n3\n");
        scratch.xtask(&["new", name, "--add", role]).expect(0, &[]);
        let path = format!("crates/{name}/examples/{name}-{role}.rs");
        scratch.edit(&path, &function(&scratch.read(&path), head), &function(&manual, head));
        scratch.write(format!("crates/{name}/src/main.rs"), format!("fn main() {{ {body} }}"));
    };
    solve("b", "checker", "fn check(", r#"println!("2\n2")"#);
    scratch.xtask(&["verify", "b"]).expect(1, &["2 does not divide 9", "input, line 3: 9"]);

    solve("c", "interactor", "fn play(", r#"println!("5"); std::io::stdin().lines().count();"#);
    scratch.write("testdata/c/1.in", "\u{FEFF}5\r\n");
    let dialogue = "  solution | 5\ninteractor | 0\n";
    scratch.xtask(&["run", "c", "--input", "testdata/c/1.in"]).expect(0, &[dialogue, "AC: "]);
}
