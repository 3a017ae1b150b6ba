//! Verdicts on cross boards from the atlas and the theorems, with search only where they are silent.

use peg_core::{Goal, Problem, Solution};
use peg_cross::{CrossBoard, CrossError, Outcome, Point};
use peg_invariants::Certificate;

use crate::meter::Meter;
use crate::solve::solve_with;
use crate::survey::{Scope, Survey, TooLarge, ends_of, lone_vacancy};
use crate::{Limit, Limits, Verdict};

/// Decides the complement problem at a hole of a cross board.
///
/// Where the atlas and the theorems give a solution, that takes time linear in the holes. A hole
/// that they list as unsolvable gets a proof. Any other hole is searched, as by
/// [`solve`](crate::solve()). The [module](super) has an example.
///
/// Without the feature `lp`, the tip of a longest arm of 4, or of the board 5,5,5,5, is left to a
/// search that will mostly reach a limit.
///
/// # Errors
/// If the board has no hole there.
pub fn solve_at(board: CrossBoard, at: Point, limits: &Limits) -> Result<Verdict, CrossError> {
    Ok(decide(&board.complement_problem(at)?, &Meter::new(limits)))
}

/// A [`Survey`] of the complement problem, with each hole decided as by [`solve_at`].
///
/// ```
/// use peg_solver::Limits;
/// use peg_solver::cross::{self, CrossBoard};
///
/// let survey = cross::survey(CrossBoard::new(1, 1, 0, 0)?, &Limits::default())?;
/// assert_eq!(survey.map().summary(), "11 of 15 holes solvable, 4 unsolvable");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the board has more holes than [`Scope::max_holes`]. [`CrossBoard::map`] takes any board.
pub fn survey(board: CrossBoard, limits: &Limits) -> Result<Survey, TooLarge> {
    Survey::run_with(&board.board(), Scope::Complement, &Meter::new(limits), decide)
}

fn decide(problem: &Problem, meter: &Meter) -> Verdict {
    settle(problem, meter).unwrap_or_else(|| solve_with(problem, meter))
}

/// A verdict without search, if the problem is a single vacancy on a cross board that the atlas and
/// the theorems reach, and the goal is one peg there or anywhere.
pub(crate) fn settle(problem: &Problem, meter: &Meter) -> Option<Verdict> {
    let vacancy = lone_vacancy(problem.start())?;
    let is_complement = ends_of(problem) == Some([vacancy; 2]);
    if !is_complement && *problem.goal() != Goal::OnePeg {
        return None;
    }
    let board = CrossBoard::from_board(problem.board())?;
    match board.solve_complement(board.notation().coordinates(vacancy)).ok()? {
        Outcome::Solved(derivation) => {
            let jumps = derivation.solution().jumps().iter().copied();
            Solution::new(problem, jumps).ok().map(Verdict::Solvable)
        }
        Outcome::Unsolvable(_) if is_complement => match certify(problem, meter) {
            Ok(certificate) => Some(Verdict::Unsolvable(certificate?.into())),
            Err(limit) => Some(Verdict::Unknown(limit)),
        },
        Outcome::Unsolvable(_) | Outcome::NotSettled => None,
    }
}

/// A checked certificate for a problem that is thought unsolvable. The golden ratio comes first,
/// since it is quick on a board of any size.
pub(super) fn certify(problem: &Problem, meter: &Meter) -> Result<Option<Certificate>, Limit> {
    meter.spend(0)?;
    let certificate = peg_invariants::refute_by_window(problem);
    #[cfg(feature = "lp")]
    let certificate =
        certificate.or_else(|| peg_invariants::refute_by_any(problem, || meter.spend(1).is_err()));
    if certificate.is_none() {
        meter.spend(0)?;
    }
    Ok(certificate)
}
