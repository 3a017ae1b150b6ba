//! A solution as bare coordinates, so that a chain of extensions builds only its last board.

use alloc::vec::Vec;

use crate::removal::Ends;
use crate::{CrossBoard, ExtensionError, Point, Solution};

/// The jumps that solve the complement problem at `vacancy`.
pub(crate) struct Play {
    pub(crate) board: CrossBoard,
    pub(crate) vacancy: Point,
    pub(crate) jumps: Vec<Ends>,
}

impl Play {
    pub(crate) fn of(solution: &Solution) -> Result<Self, ExtensionError> {
        let problem = solution.problem();
        let board = CrossBoard::from_board(problem.board()).ok_or(ExtensionError::NotCross)?;
        let end = solution.end();
        let is_complement = end.peg_count() == 1 && *end == problem.start().complement();
        let hole = end.pegs().next().filter(|_| is_complement);
        let point = |hole| board.notation().coordinates(hole);
        let jumps = solution.jumps().iter().map(|jump| [jump.from(), jump.to()].map(point));
        let vacancy = point(hole.ok_or(ExtensionError::NotComplement)?);
        Ok(Self { board, vacancy, jumps: jumps.collect() })
    }

    /// `None` would mean a fault in the atlas or in an extension; the tests replay all of both.
    pub(crate) fn replay(&self) -> Option<Solution> {
        let problem = self.board.complement_problem(self.vacancy).ok()?;
        let notation = self.board.notation();
        let ends = |&[from, to]: &Ends| notation.hole(from).zip(notation.hole(to));
        Solution::new(&problem, self.jumps.iter().map_while(ends)).ok()
    }
}
