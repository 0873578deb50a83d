#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

use std::{fmt, io};

/// Like std's `print!`, but it comes after all that `output` has been given.
#[macro_export]
macro_rules! print {
    ($($text:tt)*) => {{
        $crate::in_order(::std::format_args!($($text)*), "");
    }};
}

/// Like std's `println!`, but it comes after all that `output` has been given.
#[macro_export]
macro_rules! println {
    () => {
        $crate::println!("")
    };
    ($($text:tt)*) => {{
        $crate::in_order(::std::format_args!($($text)*), "\n");
    }};
}

#[doc(hidden)]
pub fn in_order(text: fmt::Arguments, end: &str) {
    struct Pieces;

    /// A `Display` may itself write to `output` or exit, so each piece is printed as it comes.
    impl fmt::Write for Pieces {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            // What another thread writes meanwhile must not land inside this text.
            if judge_io::is_writer() {
                judge_io::flush_stdout();
            }
            std::print!("{piece}");
            Ok(())
        }
    }

    // No other thread may print between the pieces.
    let _lock = io::stdout().lock();
    // The buffer remembers a failure, and reports it to the solution.
    judge_io::flush_stdout();
    fmt::write(&mut Pieces, format_args!("{text}{end}")).expect("a `Display` failed");
}
