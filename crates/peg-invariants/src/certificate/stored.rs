//! Reads a certificate. A tagged enum would first copy the whole input at many times its size, so
//! the fields of every kind are read side by side, and each list is cut off at its limit.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use peg_core::Hole;
use peg_core::limits::MAX_HOLES;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Argument, Case, Certificate, Cut, Node, Weights};
use crate::CheckError;
use crate::limits::{MAX_CASES, MAX_CLASS_SETS, MAX_CUTS, MAX_TREE_NODES};
use crate::window::{Pointing, Window};

impl Serialize for Certificate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Certificate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Form::<AtMost<Case, MAX_CASES>>::deserialize(deserializer)?.build().map(Self)
    }
}

impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().copied())
    }
}

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(BTreeMap::deserialize(deserializer)?.into_iter().collect()))
    }
}

impl<'de> Deserialize<'de> for Case {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, expecting = "a case")]
        struct CaseForm {
            finish: Hole,
            proof: Form<NoCases>,
        }
        let CaseForm { finish, proof } = CaseForm::deserialize(deserializer)?;
        Ok(Self { finish, proof: proof.build()? })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a proof")]
struct Form<Cases> {
    kind: String,
    sets: Option<AtMost<AtMost<Hole, MAX_HOLES>, MAX_CLASS_SETS>>,
    weights: Option<Weights>,
    towards: Option<Hole>,
    tip: Option<Hole>,
    pointing: Option<Pointing>,
    columns: Option<u32>,
    cuts: Option<AtMost<Cut, MAX_CUTS>>,
    nodes: Option<AtMost<Node, MAX_TREE_NODES>>,
    cases: Option<Cases>,
}

impl<Cases: Into<Vec<Case>>> Form<Cases> {
    fn build<E: Error>(mut self) -> Result<Argument, E> {
        const KINDS: &[&str] =
            &["count", "ends", "class", "pagoda", "golden", "window", "tree", "finishes"];
        fn take<T, E: Error>(field: &mut Option<T>, name: &'static str) -> Result<T, E> {
            field.take().ok_or_else(|| E::missing_field(name))
        }
        let mut sets =
            || take(&mut self.sets, "sets").map(|sets| sets.0.into_iter().map(Vec::from).collect());
        let argument = match self.kind.as_str() {
            "count" => Argument::Count,
            "ends" => Argument::Ends,
            "class" => Argument::Class { sets: sets()? },
            "pagoda" => Argument::Pagoda { weights: take(&mut self.weights, "weights")? },
            "golden" => Argument::Golden { towards: take(&mut self.towards, "towards")? },
            "window" => Argument::Window(Window {
                tip: take(&mut self.tip, "tip")?,
                pointing: take(&mut self.pointing, "pointing")?,
                columns: take(&mut self.columns, "columns")?,
            }),
            "tree" => Argument::Tree {
                cuts: take(&mut self.cuts, "cuts")?.into(),
                nodes: take(&mut self.nodes, "nodes")?.into(),
            },
            "finishes" => {
                Argument::Finishes { sets: sets()?, cases: take(&mut self.cases, "cases")?.into() }
            }
            other => return Err(E::unknown_variant(other, KINDS)),
        };
        match self.left_over() {
            None => Ok(argument),
            Some(field) => Err(E::custom(format!("a `{}` proof has no `{field}`", self.kind))),
        }
    }

    fn left_over(&self) -> Option<&'static str> {
        let fields = [
            ("sets", self.sets.is_some()),
            ("weights", self.weights.is_some()),
            ("towards", self.towards.is_some()),
            ("tip", self.tip.is_some()),
            ("pointing", self.pointing.is_some()),
            ("columns", self.columns.is_some()),
            ("cuts", self.cuts.is_some()),
            ("nodes", self.nodes.is_some()),
            ("cases", self.cases.is_some()),
        ];
        fields.into_iter().find_map(|(name, is_present)| is_present.then_some(name))
    }
}

/// Refuses cases within a case before reading them, so that reading never nests deeply.
enum NoCases {}

impl<'de> Deserialize<'de> for NoCases {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(D::Error::custom("a case for one finish is itself split into finishes"))
    }
}

impl From<NoCases> for Vec<Case> {
    fn from(none: NoCases) -> Self {
        match none {}
    }
}

/// A list that is refused as soon as it is too long.
struct AtMost<T, const LIMIT: usize>(Vec<T>);

impl<T, const LIMIT: usize> From<AtMost<T, LIMIT>> for Vec<T> {
    fn from(list: AtMost<T, LIMIT>) -> Self {
        list.0
    }
}

impl<'de, T: Deserialize<'de>, const LIMIT: usize> Deserialize<'de> for AtMost<T, LIMIT> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Entries(PhantomData))
    }
}

struct Entries<T, const LIMIT: usize>(PhantomData<T>);

impl<'de, T: Deserialize<'de>, const LIMIT: usize> Visitor<'de> for Entries<T, LIMIT> {
    type Value = AtMost<T, LIMIT>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = list.next_element()? {
            if entries.len() == LIMIT {
                let what = "entries in this list";
                return Err(A::Error::custom(CheckError::TooLarge { what, limit: LIMIT }));
            }
            entries.push(entry);
        }
        entries.shrink_to_fit();
        Ok(AtMost(entries))
    }
}
