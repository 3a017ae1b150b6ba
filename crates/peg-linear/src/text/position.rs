use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::powers::Expansion;
use super::{ParseError, ParseErrorKind};
use crate::limits::MAX_PEGS;
use crate::{Colour, Position};

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let limit = (2 * MAX_PEGS as u32 + 1, "holes");
        let cells = Expansion::parse(text, limit, |cursor| {
            cursor.expect("B, R, '.' or the letter O", |letter| match letter {
                'B' => Some(Some(Colour::Blue)),
                'R' => Some(Some(Colour::Red)),
                '.' | 'O' => Some(None),
                _ => None,
            })
        })?;
        let cells: Vec<Option<Colour>> = cells.collect();
        let order: Vec<Colour> = cells.iter().flatten().copied().collect();
        let position = match (cells.iter().position(Option::is_none), cells.len() - order.len()) {
            (Some(empty), 1) => Self::new(order, empty).map_err(ParseErrorKind::Size),
            (_, found) => Err(ParseErrorKind::EmptyHoles(found)),
        };
        position.map_err(|kind| ParseError::at(text, 0, kind))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = self.cells().map(|cell| match cell {
            Some(Colour::Blue) => 'B',
            Some(Colour::Red) => 'R',
            None => '.',
        });
        f.pad(&letters.collect::<String>())
    }
}
