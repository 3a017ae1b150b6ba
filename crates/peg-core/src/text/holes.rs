use alloc::vec::Vec;

use super::{check_size, words};
use crate::{Board, Hole, ParseError, Position};

/// Reads a list of a board's holes, such as `d4,e3`.
///
/// ```
/// use peg_core::{Board, text::parse_holes};
///
/// assert_eq!(parse_holes(&Board::english(), "d4, E3")?.len(), 2);
/// assert!(parse_holes(&Board::english(), "a1").is_err());
/// # Ok::<(), peg_core::ParseError>(())
/// ```
///
/// # Errors
/// At the first word that is not a hole of the board.
pub fn parse_holes(board: &Board, text: &str) -> Result<Vec<Hole>, ParseError> {
    check_size(text)?;
    let on_board = |word| {
        let hole = parse_hole(text, word)?;
        board.index(hole).map(|_| hole).map_err(|error| ParseError::at(text, word, error))
    };
    words(text).map(on_board).collect()
}

pub(super) fn parse_hole(text: &str, word: &str) -> Result<Hole, ParseError> {
    word.parse().map_err(|error: ParseError| ParseError::at(text, word, error.kind().clone()))
}

impl Board {
    /// The position with a peg in every hole but those listed, as in `"d4"` or `"d4,e3"`.
    ///
    /// # Errors
    /// As for [`parse_holes`].
    pub fn full_except(&self, vacancies: &str) -> Result<Position, ParseError> {
        let holes = parse_holes(self, vacancies)?;
        let indices = holes.into_iter().filter_map(|hole| self.index(hole).ok());
        Ok(Position::from_indices(self, indices).complement())
    }
}
