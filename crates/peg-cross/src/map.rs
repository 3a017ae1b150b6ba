use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use peg_core::text::Diagram;

use crate::{Axes, Board, Hole};

/// Which holes of a board are solvable: `Some(true)`, `Some(false)`, or `None` if not settled.
///
/// It prints as a diagram with `+`, `-` and `?`. With the `svg` feature it can be drawn.
///
/// ```
/// let board = peg_cross::CrossBoard::new(3, 3, 3, 3)?;
/// let map = board.map();
/// assert_eq!(map.is_solvable(board.hole((4, 0))?), Some(false));
/// assert_eq!((map.count(Some(true)), map.count(Some(false)), map.count(None)), (41, 4, 0));
/// # Ok::<(), peg_cross::CrossError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolvabilityMap {
    board: Board,
    solvable: Vec<Option<bool>>,
    pub(crate) axes: Axes,
}

impl SolvabilityMap {
    /// The map of a board of any shape, from what is known of each hole.
    pub fn from_fn(board: &Board, is_solvable: impl FnMut(Hole) -> Option<bool>) -> Self {
        let solvable = board.holes().iter().copied().map(is_solvable).collect();
        Self { board: board.clone(), solvable, axes: Axes::Names }
    }

    /// Labels the columns and rows in another way when the map is printed or drawn.
    #[must_use]
    pub fn with_axes(self, axes: Axes) -> Self {
        Self { axes, ..self }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Whether a hole is solvable; `None` if that is not settled, or the board has no such hole.
    pub fn is_solvable(&self, hole: Hole) -> Option<bool> {
        self.solvable[self.board.index(hole).ok()?]
    }

    /// The number of holes of which [`is_solvable`](Self::is_solvable) says this. Walks the holes.
    pub fn count(&self, solvable: Option<bool>) -> usize {
        self.solvable.iter().filter(|&&hole| hole == solvable).count()
    }

    /// The counts in words, as "41 of 45 holes solvable, 4 unsolvable".
    pub fn summary(&self) -> String {
        let (solvable, holes) = (self.count(Some(true)), self.solvable.len());
        let mut summary = alloc::format!("{solvable} of {holes} holes solvable");
        for (state, words) in [(Some(false), "unsolvable"), (None, "not settled")] {
            match self.count(state) {
                0 => {}
                count => summary += &alloc::format!(", {count} {words}"),
            }
        }
        summary
    }

    /// The layout in which the map prints, for drawing it with marks of your own.
    pub fn diagram(&self) -> Diagram {
        Diagram::around(&self.board, self.focus()).with_axes(self.axes)
    }

    pub(crate) fn mark(&self, hole: Hole) -> &'static str {
        self.is_solvable(hole).map_or("?", |solvable| if solvable { "+" } else { "-" })
    }

    /// The hole to keep in sight when the board is too large to show whole.
    pub(crate) fn focus(&self) -> Hole {
        self.board.usual_vacancy().unwrap_or(self.board.holes()[0])
    }
}

impl fmt::Display for SolvabilityMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagram().draw(|hole| self.mark(hole)))
    }
}
