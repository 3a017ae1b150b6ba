use peg_core::Problem;

use crate::{Limit, Limits, Verdict, meter::Meter};

/// Decides a problem.
pub fn solve(problem: &Problem, limits: &Limits) -> Verdict {
    solve_with(problem, &Meter::new(limits))
}

pub(crate) fn solve_with(problem: &Problem, meter: &Meter) -> Verdict {
    crate::cross::settle(problem, meter).unwrap_or(Verdict::Unknown(Limit::Positions))
}
