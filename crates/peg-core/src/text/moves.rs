use alloc::vec::Vec;

use super::holes::parse_hole;
use super::{check_size, words};
use crate::{Board, Hole, ParseError, ParseErrorKind};

/// Reads moves such as `d2-d4-f4 c3-e3`, and gives the `(from, to)` of each jump.
///
/// Whether the jumps are legal is for [`Solution::new`](crate::Solution::new) to say.
///
/// # Errors
/// At the first word that is not a move.
pub fn parse_moves(_board: &Board, text: &str) -> Result<Vec<(Hole, Hole)>, ParseError> {
    check_size(text)?;
    let mut jumps = Vec::new();
    for word in words(text) {
        let holes = word.split('-').map(|name| parse_hole(text, name));
        let holes = holes.collect::<Result<Vec<_>, _>>()?;
        if holes.len() < 2 {
            return Err(ParseError::at(
                text,
                word,
                ParseErrorKind::unexpected("a move such as d2-d4", word),
            ));
        }
        jumps.extend(holes.windows(2).map(|ends| (ends[0], ends[1])));
    }
    Ok(jumps)
}
