//! A package that the judge has: `rand`, or with its version `rand@0.9.2`.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use cargo_metadata::semver::Version;

use super::names::library_name;

#[derive(Clone)]
pub struct Provided {
    name: String,
    /// As many of its numbers as were given.
    version: Vec<u64>,
}

impl Provided {
    pub fn names(&self, package: &str) -> bool {
        library_name(&self.name) == library_name(package)
    }

    /// Whether `other` is of the same series. As in cargo, that ends at the first number but 0.
    pub fn fits(&self, other: &Version) -> bool {
        let series = self.version.split_inclusive(|&number| number > 0).next();
        [other.major, other.minor, other.patch].starts_with(series.unwrap_or_default())
    }
}

impl FromStr for Provided {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((name, version)) = text.split_once('@') else {
            return Ok(Self { name: text.into(), version: Vec::new() });
        };
        let version = version.splitn(3, '.').map(str::parse).collect::<Result<_, _>>().ok();
        let version = version.with_context(|| {
            format!("expected a name or one such as rand@0.9.2, found `{text}`")
        })?;
        Ok(Self { name: name.into(), version })
    }
}

impl fmt::Display for Provided {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let numbers: Vec<_> = self.version.iter().map(u64::to_string).collect();
        write!(f, "{} {}", self.name, numbers.join("."))
    }
}

#[test]
fn only_a_version_of_the_same_series_fits() {
    let fitting = |listed: &str| {
        let provided: Provided = listed.parse().unwrap();
        let versions = ["0.8.5", "0.9.0", "0.10.0", "1.0.0", "1.9.2"].into_iter();
        versions.filter(|version| provided.fits(&version.parse().unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(fitting("rand@0.9.2"), ["0.9.0"]);
    assert_eq!(fitting("rand@1.2"), ["1.0.0", "1.9.2"]);
    assert_eq!(fitting("rand").len(), 5);
    assert!("rand@nine".parse::<Provided>().is_err());
}
