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
use microlp::{Error, Solution, SolveOutcome};
pub use model::{IntegerModel, ModelOutcome};
pub use pagoda::{find_pagoda, refute_by_pagoda};
use peg_core::{Board, Problem};

use crate::limits::{MAX_LP_JUMPS, MAX_UNPAUSED_JUMPS};
use crate::{Certificate, refute, refute_by_window};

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

/// A programme to minimize. On a large board it pauses now and then for `stop` to be asked; but a
/// pause can change which optimum is found, so on any other it does not.
fn programme(board: &Board) -> microlp::Problem {
    let mut programme = microlp::Problem::new(microlp::OptimizationDirection::Minimize);
    if board.triples().len() > MAX_UNPAUSED_JUMPS {
        programme.set_time_limit(Duration::from_millis(100));
    }
    programme
}

fn optimum(mut outcome: Result<SolveOutcome, Error>, stop: Stop) -> Option<Solution> {
    loop {
        match outcome.ok()? {
            done if done.is_optimal() => return done.into_solution().ok(),
            _ if stop() => return None,
            paused => outcome = paused.resume(),
        }
    }
}

/// Ever larger multiples of some values, rounded. The first that serves gives the smallest proof.
fn roundings(values: &[f64]) -> impl Iterator<Item = Vec<i64>> {
    let small = (1..=12).chain([20, 24, 30, 60, 120, 360, 840, 2520]);
    let scales = small.chain((4..=9).map(|digits| 10_i32.pow(digits)));
    scales.map(|scale| values.iter().map(|x| (x * f64::from(scale)).round() as i64).collect())
}
