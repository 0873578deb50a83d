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
