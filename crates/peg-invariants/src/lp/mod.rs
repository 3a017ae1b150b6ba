//! Finding proofs by linear programming. Floating point only suggests: the checker decides.

mod choose;
mod cover;
mod cuts;
mod model;
mod pagoda;
mod relaxation;
mod sample;

use alloc::vec::Vec;
use core::time::Duration;

pub use choose::ScreenBuilder;
use microlp::{Solution, SolveOutcome};
pub use model::{IntegerModel, ModelOutcome, StopCause};
pub use pagoda::{find_pagoda, refute_by_pagoda};
use peg_core::{Board, Problem};

use crate::limits::MAX_LP_JUMPS;
use crate::{Certificate, refute, refute_by_window};

/// Up to this many jumps, a linear programme ends too soon to be worth interrupting.
const MOST_UNREHEARSED_JUMPS: usize = 1_000;

/// Asked now and then whether to give up.
type Stop<'a> = &'a mut dyn FnMut() -> bool;

/// Tries every kind of proof, the shortest kinds first: [`refute`], [`refute_by_pagoda`],
/// [`refute_by_window`], and the [`IntegerModel`] with its default node limit.
///
/// `stop` is asked between linear programmes, and during long ones; once it says `true` the
/// search is given up.
///
/// ```
/// use peg_invariants::{Board, Problem, refute_by_any};
///
/// let problem = Problem::complement(Board::wiegleb().full_except("e1")?);
/// refute_by_any(&problem, || false).unwrap().check(&problem)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn refute_by_any(problem: &Problem, stop: impl FnMut() -> bool) -> Option<Certificate> {
    let mut stop = latched(stop);
    refute(problem)
        .or_else(|| refute_by_pagoda(problem, &mut stop))
        .or_else(|| (!stop()).then(|| refute_by_window(problem))?)
        .or_else(|| match IntegerModel::new(problem).solve_until(&mut stop) {
            ModelOutcome::Refuted(certificate) => Some(certificate),
            _ => None,
        })
}

fn is_small_enough(board: &Board) -> bool {
    board.triples().len().max(board.holes().len()) <= MAX_LP_JUMPS
}

/// Once `stop` has said `true`, it is not asked again.
fn latched(mut stop: impl FnMut() -> bool) -> impl FnMut() -> bool {
    let mut has_stopped = false;
    move || {
        has_stopped = has_stopped || stop();
        has_stopped
    }
}

fn programme() -> microlp::Problem {
    microlp::Problem::new(microlp::OptimizationDirection::Minimize)
}

/// Solves a programme. On a large board a rehearsal comes first, which pauses for `stop` to be
/// asked. Its result is not used, since a pause by the clock can change which optimum is found.
fn solve(programme: &microlp::Problem, board: &Board, stop: Stop) -> Option<Solution> {
    if board.triples().len() > MOST_UNREHEARSED_JUMPS {
        let mut rehearsal = programme.clone();
        rehearsal.set_time_limit(Duration::from_millis(100));
        let mut outcome = rehearsal.solve().ok()?;
        while !outcome.is_optimal() {
            outcome = (!stop()).then(|| outcome.resume())?.ok()?;
        }
    }
    optimum(programme.solve().ok()?)
}

fn optimum(outcome: SolveOutcome) -> Option<Solution> {
    outcome.is_optimal().then(|| outcome.into_solution().ok())?
}

/// Ever larger multiples of some values, rounded. The first that serves gives the smallest proof.
fn roundings(values: &[f64]) -> impl Iterator<Item = Vec<i64>> {
    let small = (1..=12).chain([20, 24, 30, 60, 120, 360, 840, 2520]);
    let scales = small.chain((4..=9).map(|digits| 10_i32.pow(digits)));
    scales.map(|scale| values.iter().map(|x| (x * f64::from(scale)).round() as i64).collect())
}
