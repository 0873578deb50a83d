//! The short way to read and print.

mod support;

use std::fmt::{Debug, Display, Formatter};
use std::str::FromStr;

use judge_io::{Input, Output, Readable, Usize1};
use pretty_assertions::assert_eq;
use support::{at_once, however_cut, pick, printed, refusal, seeds, Solve};

fn all<T: Readable<M> + Debug, M>() -> impl Solve {
    |input: &mut Input, output: &mut Output| {
        while input.has_more()? {
            write!(output, "{:?};", input.read::<T, M>()?)?;
        }
        Ok(())
    }
}

#[test]
fn only_ascii_white_space_separates() {
    let text = "happy,new;year\t,\r\n\x0B\x0Ca\u{A0}b\n";
    assert_eq!(printed(text, all::<String, _>()), r#""happy,new;year";",";"a\u{a0}b";"#);
    assert_eq!(printed(b"#\xFF .", all::<Vec<u8>, _>()), "[35, 255];[46];");
}

#[test]
fn a_grid_is_read_and_printed_by_characters() {
    let solve = |input: &mut Input, output: &mut Output| {
        let grid: Vec<Vec<char>> = input.read_vec(2)?;
        output.line(grid[0][1])?;
        output.line(&grid[1])
    };
    assert_eq!(printed("#♠.\r\n,é\n", solve), "♠\n, é\n");
    assert_eq!(refusal("#.\n", solve), "2:1: expected a word, found the end of the input");
    assert!(refusal(b"#. \xFF", solve).starts_with("1:4: expected a word"));
}

#[test]
fn tuples_and_arrays_nest() {
    let solve = all::<(Usize1, [(char, f64); 2], Vec<u8>, bool), _>();
    let expected = "(Usize1(2), [('a', 0.5), ('b', -1.0)], [120], true);";
    assert_eq!(printed("3 a .5\nb -1 x true", solve), expected);
}

#[test]
fn integers_are_those_that_std_parses() {
    fn agree<T: FromStr + Debug + 'static>(word: &str) {
        // The fast path needs room after the word.
        let outcome = however_cut(format!("0\n {word}{:40}", ""), all::<T, _>());
        let value = word.parse::<T>().ok();
        assert_eq!(outcome.error.is_none(), value.is_some(), "{word}");
        assert!(outcome.error.iter().all(|error| error.starts_with("2:2: ")), "{word}");
        assert_eq!(outcome.printed, value.map_or("0;".into(), |value| format!("0;{value:?};")));
    }
    let edges = ["-0", "-", "9223372036854775808", "-9223372036854775808", "18446744073709551616"];
    let random = seeds(400).map(|mut rng| {
        let digits: String = (0..rng.usize(1..28)).map(|_| rng.digit(10)).collect();
        let (sign, end) =
            (pick(&mut rng, &["", "", "-", "+"]), pick(&mut rng, &["", "", "", ",", ":"]));
        format!("{sign}{digits}{end}")
    });
    for word in random.chain(edges.map(String::from)) {
        [agree::<u8>, agree::<i32>, agree::<u64>, agree::<i64>, agree::<i128>]
            .iter()
            .for_each(|agree| agree(&word));
    }
}

#[test]
fn an_error_says_where_and_what_kind_of_value() {
    #[derive(Debug)]
    struct Card;

    impl FromStr for Card {
        type Err = ();

        fn from_str(_: &str) -> Result<Self, ()> {
            Err(())
        }
    }

    let expected = "2:1: expected a whole number from 0 up that fits u8, found `256`";
    assert_eq!(refusal("1\n256", all::<u8, _>()), expected);
    assert_eq!(
        refusal("1,2", all::<i64, _>()),
        "1:1: expected a whole number that fits i64, found `1,2`"
    );
    assert_eq!(refusal("1 x", all::<f64, _>()), "1:3: expected a number, found `x`");
    assert_eq!(refusal("ab", all::<char, _>()), "1:1: expected one character, found `ab`");
    assert_eq!(refusal("1S", all::<Card, _>()), "1:1: expected a card, found `1S`");
    assert_eq!(
        refusal("0", all::<Usize1, _>()),
        "1:1: expected an index that counts from 1, found `0`"
    );
    let endless =
        |input: &mut Input, _: &mut Output| input.read_vec::<String, _>(usize::MAX).map(drop);
    assert_eq!(refusal("a\n", endless), "2:1: expected a word, found the end of the input");
}

#[test]
fn lines_are_read_whole() {
    let solve = |input: &mut Input, output: &mut Output| {
        input.read::<u8, _>()?;
        while let Some(line) = input.read_line()? {
            write!(output, "[{line}]")?;
        }
        Ok(())
    };
    assert_eq!(printed("3 \r\n\r\n  a \n,b", solve), "[][  a ][,b]");
    assert_eq!(printed("3 ,a\n", solve), "[,a]");
    assert!(refusal(b"3\n\xFF", solve).starts_with("2:1: expected a line of text"));
}

#[test]
fn every_integer_type_prints_as_std_formats_it() {
    let powers = (0..39).flat_map(|exponent| [-1, 0, 1].map(|step| 10_i128.pow(exponent) + step));
    let edges = (0..128).flat_map(|bits| [1 << bits, (1_i128 << bits).wrapping_sub(1)]);
    let random = seeds(2000).map(|mut rng| rng.i128(..) >> rng.u32(..128));
    let values = powers.chain(edges).chain(random).chain(0..10_000);
    let values: Vec<_> = values.flat_map(|value| [value, value.wrapping_neg()]).collect();
    macro_rules! check {
        ($($integer:ty)*) => {$(
            let numbers = || values.iter().map(|&value| value as $integer);
            let solve = |_: &mut Input, output: &mut Output| {
                numbers().try_for_each(|number| output.line((number, &number, &&number)))
            };
            let expected: String = numbers().map(|n| format!("{n} {n} {n}\n")).collect();
            assert!(at_once("", solve).printed == expected, stringify!($integer));
        )*};
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
}

#[test]
fn a_type_that_only_looks_like_an_integer_prints_in_its_own_way() {
    struct Hex<'a>(&'a u64);

    impl Display for Hex<'_> {
        fn fmt(&self, f: &mut Formatter) -> std::fmt::Result {
            write!(f, "{:x}", self.0)
        }
    }

    let solve = |_: &mut Input, output: &mut Output| {
        let number = 255;
        output.line((Hex(&number), Box::new(number), &number as &dyn Display, 255.0))
    };
    assert_eq!(printed("", solve), "ff 255 255 255\n");
}

#[test]
fn a_line_has_spaces_only_between_its_values() {
    let solve = |_: &mut Input, output: &mut Output| {
        let (path, name, none) = (vec![1, -2], String::from("a b"), Vec::<u8>::new());
        output.line(7)?;
        output.line((0.5, &name, name.as_str(), true, 'c'))?;
        output.line(&path)?;
        output.line((&none, &path[1..], [(1, 2)], &none))?;
        output.line(&none)?;
        output.line_of([(1, 'a'), (2, 'b')].iter().rev())?;
        output.line(path)
    };
    assert_eq!(printed("", solve), "7\n0.5 a b a b true c\n1 -2\n-2 1 2\n\n2 b 1 a\n1 -2\n");
}
