//! The functions of C's library that judge-io calls. A bundle cannot depend on the crate `libc`.

#![allow(unsafe_code)]

/// Rust 1.70 refuses `unsafe extern`, and edition 2024 requires it. The macro tells the editions
/// apart by its argument `_`, which matches the first rule's `expr` only from 2024 on.
macro_rules! declare {
    ($in_2024:expr, $functions:tt) => {
        unsafe extern "C" $functions
    };
    (_, $functions:tt) => {
        extern "C" $functions
    };
}

declare!(_, {
    pub fn atexit(function: extern "C" fn()) -> i32;
    #[cfg(target_os = "linux")]
    pub fn getrlimit(resource: i32, limits: &mut [usize; 4]) -> i32;
});
