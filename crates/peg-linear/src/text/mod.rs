//! Positions and moves as text.

mod error;
mod moves;
mod position;
mod powers;

pub use error::{ParseError, ParseErrorKind};
pub use moves::WrittenMoves;
