use peg_core::{Hole, Problem, Solution};

use crate::{Limit, meter::Meter};

pub(crate) fn solve_showing(
    _: &Problem,
    _: &[Vec<[Hole; 2]>],
    _: &Meter,
) -> Result<Option<Solution>, Limit> {
    Err(Limit::Positions)
}
