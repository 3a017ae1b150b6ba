use peg_core::Problem;

use crate::meter::Meter;
use crate::prover::Prover;
use crate::search::{Finding, search};
use crate::{Limit, Limits, Verdict, beam};

/// Cross boards with more holes than this are looked up before they are searched.
const MOST_HOLES_SEARCHED_FIRST: usize = 45;
/// What is spent on a short proof of a problem that a complete search has already refuted.
const NODES_FOR_A_SHORTER_PROOF: usize = 1000;

/// Decides a problem: a solution that has been replayed, a proof that there is none, or the limit
/// that was reached first.
///
/// The invariants are tried first. Then a beam search, a hunt for a short proof and a complete
/// search take turns, with growing effort. A short proof is preferred to an exhaustive one. The
/// same problem always gets the same answer, unless a limit is reached.
///
/// Most solutions take milliseconds. An exhaustive proof takes up to a second on 33 holes, and
/// about twice as long for each further hole; from about 37, memory can run out.
///
/// ```
/// use peg_solver::{Board, Goal, Limits, Problem, solve};
///
/// let problem = Problem::new(Board::french().full_except("c1")?, Goal::OnePeg)?;
/// assert_eq!(solve(&problem, &Limits::default()).solution().unwrap().jumps().len(), 35);
///
/// let problem = Problem::new(Board::french().full_except("d4")?, Goal::OnePeg)?;
/// solve(&problem, &Limits::default()).proof().unwrap().check(&problem)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(problem: &Problem, limits: &Limits) -> Verdict {
    solve_with(problem, &Meter::new(limits))
}

pub(crate) fn solve_with(problem: &Problem, meter: &Meter) -> Verdict {
    decide(problem, meter).unwrap_or_else(Verdict::Unknown)
}

fn decide(problem: &Problem, meter: &Meter) -> Result<Verdict, Limit> {
    meter.spend(0)?;
    if let Some(certificate) = peg_invariants::refute(problem) {
        return Ok(Verdict::Unsolvable(certificate.into()));
    }
    if problem.board().holes().len() > MOST_HOLES_SEARCHED_FIRST
        && let Some(verdict) = crate::cross::settle(problem, meter)
    {
        return Ok(verdict);
    }
    let mut prover = Prover::new(problem, meter);
    // A node of a tree costs about what the searches spend for each position of the beam's width.
    // The narrow rounds grow no tree.
    let proof = match search(problem, meter, |round| prover.refute(beam::width(round) / 256 * 256))?
    {
        Finding::Solution(solution) => return Ok(Verdict::Solvable(solution)),
        Finding::Interrupted(certificate) => certificate.into(),
        // The verdict is known by now, so a limit only means a longer proof.
        Finding::NoSolution(screens) => match prover.refute(NODES_FOR_A_SHORTER_PROOF) {
            Ok(Some(certificate)) => certificate.into(),
            _ => screens.into_proof(meter),
        },
    };
    Ok(Verdict::Unsolvable(proof))
}
