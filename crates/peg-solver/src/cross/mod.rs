//! Generalized cross boards: the census and Bell's theorem.

use peg_core::Problem;

use crate::{Verdict, meter::Meter};

pub(crate) fn settle(_problem: &Problem, _meter: &Meter) -> Option<Verdict> {
    None
}
