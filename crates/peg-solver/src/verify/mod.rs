//! The checker behind [`Answer::verify`] and [`Proof::check`](crate::Proof::check).
//!
//! It uses none of the solver's search code, so a fault there cannot make a false answer pass.
//!
//! | claim | check |
//! |---|---|
//! | solvable | the jumps are replayed, and their moves counted |
//! | unsolvable, with a certificate | [`Certificate::check`](peg_invariants::Certificate::check), in exact arithmetic |
//! | unsolvable, exhaustive | a plain search of this module's own, after checking the counts and pagodas that the proof carries |
//! | unknown | there is nothing to confirm, so it never passes |
//!
//! What it does trust is the problem that it is given, the board's jumps and symmetries from
//! [`peg_core`], and the checks in [`peg_invariants`].
//!
//! ```
//! use peg_solver::verify::VerifyError;
//! use peg_solver::{Answer, Goal, Limit, Limits, Problem, Verdict};
//!
//! let problem = Problem::new("xx.".parse()?, Goal::OnePeg)?;
//! let answer = Answer::new(&problem, &Verdict::Unknown(Limit::Time));
//! let error = answer.verify(&Limits::default()).unwrap_err();
//! assert!(error == VerifyError::NoVerdict && !error.is_refutation());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod floors;
mod layer;
mod pegs;
mod probe;
mod rules;
mod search;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use peg_core::{Board, Hole, Position, Problem, Solution};
use peg_invariants::Pagoda;

pub use error::VerifyError;
pub(crate) use probe::levels;

use crate::answer::Claim;
use crate::meter::Meter;
use crate::proof::Exhaustive;
use crate::{Answer, Limits, Verdict};

impl Answer {
    /// Checks the claim against the answer's own problem, and gives it back as a verdict, which is
    /// never [`Verdict::Unknown`]. A solution takes constant time a jump, and a proof costs what
    /// [`Proof::check_within`](crate::Proof::check_within) does.
    ///
    /// # Errors
    /// If the claim is invalid, or a limit ends the check, or the answer claims nothing.
    pub fn verify(&self, limits: &Limits) -> Result<Verdict, VerifyError> {
        self.verify_with(&Meter::new(limits))
    }

    pub(crate) fn verify_with(&self, meter: &Meter) -> Result<Verdict, VerifyError> {
        match self.claim() {
            Claim::Solvable { jumps, moves } => {
                let solution = Solution::new(self.problem(), jumps.iter().copied())?;
                match solution.move_count() {
                    found if found == *moves => Ok(Verdict::Solvable(solution)),
                    found => Err(VerifyError::MoveCount { stated: *moves, found }),
                }
            }
            Claim::Unsolvable(proof) => {
                proof.check_with(self.problem(), meter)?;
                Ok(Verdict::Unsolvable(proof.clone()))
            }
            Claim::Unknown(_) => Err(VerifyError::NoVerdict),
        }
    }
}

pub(crate) fn exhaustive(
    proof: &Exhaustive,
    problem: &Problem,
    meter: &Meter,
) -> Result<(), VerifyError> {
    let pagodas = checked_pagodas(&proof.prune_with, problem.board(), meter)?;
    check_levels(problem.start(), &proof.from_start, false, meter)?;
    match problem.goal_position() {
        Some(goal) => check_levels(&goal.complement(), &proof.from_goal, true, meter)?,
        None if proof.from_goal.is_empty() => {}
        None => return Err(VerifyError::NoGoalPosition),
    }
    if search::is_solvable(problem, &pagodas, meter)? { Err(VerifyError::Solvable) } else { Ok(()) }
}

fn checked_pagodas(
    stated: &[BTreeMap<Hole, i64>],
    board: &Board,
    meter: &Meter,
) -> Result<Vec<Pagoda>, VerifyError> {
    /// On a vast board the later pagodas are checked but not used, to bound their memory.
    const MOST_WEIGHTS_KEPT: usize = 1 << 20;
    let mut pagodas = Vec::new();
    for (number, by_hole) in (1..).zip(stated) {
        meter.spend(0)?;
        let mut weights = vec![0; board.holes().len()];
        for (&hole, &weight) in by_hole {
            let index = board.index(hole);
            weights[index.map_err(|_| VerifyError::PagodaOffBoard { number, hole })?] = weight;
        }
        let pagoda = Pagoda::new(board, weights);
        let pagoda = pagoda.map_err(|cause| VerifyError::Pagoda { number, cause })?;
        if number * board.holes().len() <= MOST_WEIGHTS_KEPT {
            pagodas.push(pagoda);
        }
    }
    Ok(pagodas)
}

fn check_levels(
    start: &Position,
    stated: &[u64],
    from_goal: bool,
    meter: &Meter,
) -> Result<(), VerifyError> {
    let found = levels(start, meter, |found| found != stated && stated.starts_with(found))?;
    let mut pairs = (1..).zip(stated.iter().copied().zip(found));
    match pairs.find(|(_, (stated, found))| stated != found) {
        Some((jumps, (stated, found))) => {
            Err(VerifyError::Level { from_goal, jumps, stated, found })
        }
        None => Ok(()),
    }
}
