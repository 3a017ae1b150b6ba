//! Reading pictures as people write them.
//!
//! The steps are: find the rows on the `page` (or in bracketed `lists`), strip their `labels`,
//! cut them into a `grid` of marks, undo its `spacing`, and decide what the `marks` mean.

mod assumption;
mod encoding;
mod grid;
mod labels;
mod lists;
mod marks;
mod outline;
mod page;
mod source;
mod spacing;
mod tatham;
mod vocabulary;

use alloc::vec::Vec;

pub use assumption::Assumption;
pub use encoding::decode;

use super::Legend;
use super::legend::Holes;
use crate::{Board, Lattice, ParseError, Position};
use grid::Grid;
use source::Source;

/// Reads a picture in whatever common form it has (feature `guess`).
///
/// It copes with other marks, spaced cells, centred triangles, titles, axis labels, frames, code
/// fences, number matrices, JSON, spreadsheet exports, rows joined by `/`, and the game IDs of Simon
/// Tatham's Pegs. It takes a reading only when just one fits, and reports what it assumed.
///
/// ```
/// use peg_core::{Board, text::Reader};
///
/// let reading = Reader::new().read("My puzzle\n\n  ○\n ● ●\n● ● ●".as_bytes())?;
/// assert_eq!(*reading.position(), Board::triangle(3)?.full_except("a1")?);
/// assert_eq!(reading.assumptions().len(), 3);
///
/// // Either letter could be the peg.
/// let error = Reader::new().read(b"ooOo").unwrap_err();
/// assert!(error.to_string().contains("legend"));
/// let reading = Reader::new().with_legend("o,O".parse()?).read(b"ooOo")?;
/// assert_eq!(reading.position().to_string(), "xx.x");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    legend: Option<Legend>,
    lattice: Option<Lattice>,
    /// For a goal: the board that it should be on, and the legend that was guessed for its start.
    board: Option<Board>,
    inherited: Option<Legend>,
}

/// A position that a [`Reader`] found, and how it was read (feature `guess`).
///
/// ```
/// use peg_core::text::Reader;
///
/// let start = Reader::new().read(b"XXOX")?;
/// // Alone, a row of `O` could be pegs or empty holes.
/// assert_eq!(start.read_goal(b"OOOO")?.position().peg_count(), 0);
/// # Ok::<(), peg_core::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reading {
    position: Position,
    legend: Legend,
    is_legend_given: bool,
    assumptions: Vec<Assumption>,
}

impl Reader {
    /// A reader that works out the marks and the lattice.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says what the marks mean. The layout is still worked out.
    pub fn with_legend(self, legend: Legend) -> Self {
        Self { legend: Some(legend), ..self }
    }

    /// Sets the lattice. Otherwise it is triangular for a centred picture, and square for others.
    pub fn with_lattice(self, lattice: Lattice) -> Self {
        Self { lattice: Some(lattice), ..self }
    }

    /// Reads a file's bytes, in any encoding that [`decode`] knows. Takes linear time.
    ///
    /// # Errors
    /// If no reading fits, or more than one; the error names the place, and the legends that would
    /// settle it. Also past the [`limits`](crate::limits).
    pub fn read(&self, bytes: &[u8]) -> Result<Reading, ParseError> {
        let text = encoding::tidy(&decode(bytes)?, self.legend.as_ref());
        let source = Source { text: &text, legend: self.legend.as_ref() };
        let mut assumptions = Vec::new();
        let page = page::Page::new(source)?;
        let (position, legend) = match page.tatham_id() {
            Some(id) => (tatham::read(&text, id, self.lattice)?, self.legend.clone()),
            None => {
                let grid = page.grid(&mut assumptions)?;
                let (position, legend) = self.interpret(&page, grid, &mut assumptions)?;
                (position, Some(legend))
            }
        };
        Ok(Reading {
            position: self.settle_on_board(position),
            legend: legend.unwrap_or_else(tatham::legend),
            is_legend_given: self.legend.is_some(),
            assumptions,
        })
    }

    /// Reads a picture that should show this board, which then settles the lattice and any doubt
    /// about where the holes are. A picture of another board is still returned, for
    /// [`Problem::new`](crate::Problem::new) to say how they differ.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_on(&self, board: &Board, bytes: &[u8]) -> Result<Reading, ParseError> {
        Self { lattice: board.lattice(), board: Some(board.clone()), ..self.clone() }.read(bytes)
    }

    fn interpret(
        &self,
        page: &page::Page<'_>,
        mut grid: Grid<'_>,
        assumptions: &mut Vec<Assumption>,
    ) -> Result<(Position, Legend), ParseError> {
        if !self.is_on_board(&grid) {
            spacing::close_up(&mut grid, self.lattice, assumptions)?;
        }
        let legend = marks::choose(self, &grid, &page.declared_marks())?;
        if self.board.is_none() {
            page.check_underline(&legend)?;
        }
        if self.legend.is_none() && legend != Legend::default() {
            assumptions.push(Assumption::Marks(legend.clone()));
        }
        if grid.is_drawn && self.board.is_none() && outline::seems_to_lack_first_indent(&grid) {
            assumptions.push(Assumption::FirstRowFlushLeft);
        }
        let roles = grid.keep_holes(&legend)?;
        if self.lattice.is_none_or(|lattice| lattice == Lattice::Triangle)
            && !self.is_on_board(&grid)
        {
            spacing::straighten_padded_triangle(&mut grid, assumptions);
        }
        let shown = if grid.is_triangular { Lattice::Triangle } else { Lattice::Square };
        if self.lattice.is_none()
            && grid.is_staircase()
            && !assumptions.contains(&Assumption::Centred)
        {
            assumptions.push(Assumption::Lattice(shown));
        }
        let mut holes = Holes::default();
        for cell in &grid.cells {
            let role = roles[usize::from(cell.mark)];
            let added = holes.add(cell.row, cell.column, role);
            added.map_err(|error| ParseError::new(1, 1, error.into()))?;
        }
        drop(grid);
        Ok((holes.into_position(self.lattice.unwrap_or(shown))?, legend))
    }

    /// Whether the cells are already the holes of the expected board.
    fn is_on_board(&self, grid: &Grid<'_>) -> bool {
        self.board.as_ref().is_some_and(|board| grid.has_shape_of(board))
    }

    /// Shares the expected board, and so its name and jumps, if the holes are the same.
    fn settle_on_board(&self, position: Position) -> Position {
        match &self.board {
            Some(board) if board.holes() == position.board().holes() => {
                Position::from_fn(board, |index| position.has_peg_at(index))
            }
            _ => position,
        }
    }
}

impl Reading {
    /// The position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What the marks were taken to mean.
    pub fn legend(&self) -> &Legend {
        &self.legend
    }

    /// What was assumed, to show to whoever wrote the picture. It is empty for the documented form,
    /// unless its shape suggests a slip.
    pub fn assumptions(&self) -> &[Assumption] {
        &self.assumptions
    }

    /// Reads a goal with this picture's legend, [on](Reader::read_on) its board. If the legend was
    /// guessed, the goal may use other marks too, but no mark can turn from peg to empty or back.
    ///
    /// # Errors
    /// As for [`Reader::read`].
    pub fn read_goal(&self, bytes: &[u8]) -> Result<Reading, ParseError> {
        let legend = self.is_legend_given.then(|| self.legend.clone());
        let reader = Reader { legend, inherited: Some(self.legend.clone()), ..Reader::new() };
        let mut goal = reader.read_on(self.position.board(), bytes)?;
        goal.assumptions.retain(|assumption| !self.assumptions.contains(assumption));
        Ok(goal)
    }
}
