use peg_core::{Position, Problem};

use crate::{Count, Limit, Limits};

/// Whether things that a symmetry maps to each other are counted apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counting {
    /// Each one counts.
    Raw,
    /// Each orbit counts once.
    UpToSymmetry,
}

/// Numbers of positions, by the jumps made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Levels(Vec<u64>);

impl Levels {
    /// The number after 0 jumps, after 1, and so on while there are any.
    pub fn by_jumps(&self) -> &[u64] {
        &self.0
    }

    /// The sum of the levels.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

/// Counts reachable positions.
///
/// # Errors
/// At a limit.
pub fn count_reachable(_start: &Position, _: Counting, _: &Limits) -> Result<Levels, Limit> {
    Err(Limit::Positions)
}

/// Counts winning positions.
///
/// # Errors
/// At a limit.
pub fn count_winning(_: &Problem, _: Counting, _: &Limits) -> Result<Levels, Limit> {
    Err(Limit::Positions)
}

/// Counts solutions.
///
/// # Errors
/// At a limit.
pub fn count_solutions(_: &Problem, _: Counting, _: &Limits) -> Result<Count, Limit> {
    Err(Limit::Positions)
}
