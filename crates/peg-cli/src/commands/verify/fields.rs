use std::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// The names of a file's top-level fields, which tell what kind of thing it holds.
pub(super) struct Fields(Vec<String>);

impl Fields {
    pub(super) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|field| field == name)
    }

    pub(super) fn besides(&self, checked: &[&str]) -> Vec<&str> {
        self.0.iter().map(String::as_str).filter(|field| !checked.contains(field)).collect()
    }
}

impl<'de> Deserialize<'de> for Fields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Fields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON object, as `pegsol solve --json` prints")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        const MOST: usize = 100;
        while let Some((name, IgnoredAny)) = map.next_entry()? {
            if self.0.len() == MOST {
                return Err(A::Error::custom(format_args!("more than {MOST} fields, the limit,")));
            }
            self.0.push(name);
        }
        Ok(self)
    }
}
