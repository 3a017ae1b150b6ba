//! Pictures, moves and lists of holes as text.

mod bell;
mod diagram;
mod error;
mod holes;
mod moves;
mod picture;

pub use bell::BellNotation;
pub use diagram::Diagram;
pub use error::{ParseError, ParseErrorKind};
pub use holes::parse_holes;
pub use moves::parse_moves;

use crate::limits::MAX_TEXT_BYTES;

fn check_size(text: &str) -> Result<(), ParseError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(ParseError::new(1, 1, ParseErrorKind::TooLong));
    }
    Ok(())
}

/// The runs of `text` between separators, each a slice of it.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
}
