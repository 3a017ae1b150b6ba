//! A screen is stored as plain weights, and read through the constructors that check them.

use alloc::format;
use alloc::vec::Vec;

use peg_core::Problem;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Screen, Search};
use crate::Pagoda;

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Form {
    format: u64,
    problem: Problem,
    search: Search,
    pagodas: Vec<Vec<i64>>,
}

impl Serialize for Screen {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let pagodas = self.pagodas.iter().map(|pagoda| pagoda.weights().to_vec()).collect();
        Form { format: FORMAT, problem: self.problem.clone(), search: self.search, pagodas }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Screen {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Form { format, problem, search, pagodas } = Form::deserialize(deserializer)?;
        if format != FORMAT {
            let cause = format!("this screen has format {format}, and this release reads {FORMAT}");
            return Err(D::Error::custom(cause));
        }
        let checked = |(number, weights)| {
            Pagoda::new(problem.board(), weights)
                .map_err(|error| D::Error::custom(format!("in pagoda {number}, {error}")))
        };
        let pagodas: Vec<_> =
            pagodas.into_iter().enumerate().map(checked).collect::<Result<_, _>>()?;
        Self::new(&problem, search, pagodas).map_err(D::Error::custom)
    }
}
