use peg_core::{Position, Solution};

use crate::{Best, Limits};

/// Leaves as few pegs as possible. The solution's goal is exactly the position that it ends on.
pub fn solve_fewest(_start: &Position, _limits: &Limits) -> Best<Solution> {
    unimplemented!()
}
