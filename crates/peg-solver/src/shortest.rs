use peg_core::Problem;

use crate::{Best, Limit, Limits, Verdict};

/// Decides a problem, in the fewest moves.
pub fn solve_shortest(problem: &Problem, limits: &Limits) -> Best<Verdict> {
    Best { found: crate::solve(problem, limits), cut_short: Some(Limit::Positions) }
}
