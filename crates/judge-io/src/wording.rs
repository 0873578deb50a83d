//! How an error names what it expected and what it found. A bundle's words are plainer, which keeps
//! it small.

#[cfg(feature = "cli")]
pub use crate::visible::quoted;

#[cfg(not(feature = "cli"))]
pub fn quoted(bytes: &[u8]) -> String {
    let (shown, rest) = bytes.split_at(bytes.len().min(24));
    format!("`{}{}`", shown.escape_ascii(), if rest.is_empty() { "" } else { "..." })
}

/// A value of the type that has this name.
#[cfg(feature = "cli")]
#[cold]
pub fn described(full_name: &str) -> String {
    let name = full_name.split('<').next().and_then(|path| path.rsplit(':').next());
    let name = name.unwrap_or(full_name);
    match (name, name.as_bytes()) {
        ("String", _) => "a word".into(),
        ("char", _) => "one character".into(),
        ("bool", _) => "`true` or `false`".into(),
        ("f32" | "f64", _) => "a number".into(),
        (_, [b'u', ..]) => format!("a whole number from 0 up that fits {name}"),
        (_, [b'i', ..]) => format!("a whole number that fits {name}"),
        (_, [first, rest @ ..]) if rest.iter().all(u8::is_ascii_lowercase) => {
            let article = if b"AEIO".contains(first) { "an" } else { "a" };
            format!("{article} {}", name.to_ascii_lowercase())
        }
        _ => format!("a value of the type {name}"),
    }
}

#[cfg(not(feature = "cli"))]
pub fn described(full_name: &str) -> String {
    full_name.into()
}
