//! What every solution of a problem must do, worked out from the problem alone.

use alloc::vec;
use alloc::vec::Vec;

use peg_core::{Board, Goal, Hole, Position, Problem};

/// What a hole holds when the goal is met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Empty,
    Peg,
    Either,
}

/// A problem, with its goal as a demand on each hole.
pub(crate) struct Target<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) ends: Vec<End>,
}

impl<'a> Target<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let board = problem.board();
        let with_pegs = |rest, pegs: &mut dyn Iterator<Item = Hole>| {
            let mut ends = vec![rest; board.holes().len()];
            pegs.filter_map(|hole| board.index(hole).ok()).for_each(|hole| ends[hole] = End::Peg);
            ends
        };
        let ends = match problem.goal() {
            Goal::Finish(hole) => with_pegs(End::Empty, &mut [*hole].into_iter()),
            Goal::Exact(goal) => with_pegs(End::Empty, &mut goal.pegs()),
            Goal::Cover(holes) => with_pegs(End::Either, &mut holes.iter().copied()),
            // Asking nothing of any hole is sound for whatever kinds of goal are added.
            _ => vec![End::Either; board.holes().len()],
        };
        Self { problem, ends }
    }

    pub(crate) fn board(&self) -> &'a Board {
        self.problem.board()
    }

    pub(crate) fn start(&self) -> &'a Position {
        self.problem.start()
    }

    pub(crate) fn is_one_peg(&self) -> bool {
        matches!(self.problem.goal(), Goal::OnePeg)
    }

    /// The holes that have a peg in every goal position.
    pub(crate) fn pegs(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.ends.len()).filter(|&hole| self.ends[hole] == End::Peg)
    }

    pub(crate) fn fewest_pegs(&self) -> usize {
        if self.is_one_peg() { 1 } else { self.pegs().count() }
    }

    /// No solution has more jumps than this, as each removes a peg.
    pub(crate) fn most_jumps(&self) -> usize {
        self.start().peg_count().saturating_sub(self.fewest_pegs())
    }

    /// No solution has fewer jumps than this.
    pub(crate) fn fewest_jumps(&self) -> usize {
        if self.is_one_peg() || !self.ends.contains(&End::Either) {
            return self.most_jumps();
        }
        self.pegs().filter(|&hole| !self.start().has_peg_at(hole)).count()
    }

    pub(crate) fn is_met_at_start(&self) -> bool {
        self.problem.goal().is_met_by(self.start())
    }

    pub(crate) fn may_be_first(&self, jump: [usize; 3]) -> bool {
        jump.map(|hole| self.start().has_peg_at(hole)) == [true, true, false]
    }

    /// Whether the goal can first be met by this jump. Covered holes are first all full when a
    /// peg lands on one of them.
    pub(crate) fn may_be_last(&self, jump: [usize; 3]) -> bool {
        let [from, over, to] = jump.map(|hole| self.ends[hole]);
        match self.problem.goal() {
            Goal::Finish(_) | Goal::Exact(_) | Goal::Cover(_) => {
                from != End::Peg && over != End::Peg && to == End::Peg
            }
            _ => true,
        }
    }

    /// The least total of any goal position.
    pub(crate) fn least(&self, weights: &[i64]) -> i128 {
        if self.is_one_peg() {
            return weights.iter().copied().min().unwrap_or(0).into();
        }
        let least = |(&weight, end): (&i64, &End)| match end {
            End::Empty => 0,
            End::Peg => i128::from(weight),
            End::Either => i128::from(weight.min(0)),
        };
        weights.iter().zip(&self.ends).map(least).sum()
    }
}

/// The problem of playing from the same start to one peg on `finish`.
pub(crate) fn finishing_on(problem: &Problem, finish: Hole) -> Option<Problem> {
    Problem::new(problem.start().clone(), Goal::Finish(finish)).ok()
}

/// The cost of one pass over a board.
pub(crate) fn size(board: &Board) -> u64 {
    (board.holes().len() + board.triples().len()) as u64
}
