use core::fmt;

use crate::Lattice;
use crate::text::Legend;

/// A guess that a [`Reader`](super::Reader) made (feature `guess`). It prints as a clause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// This many lines of words, above or below the picture, are not part of it.
    TextIgnored(usize),
    /// Letters or numbers along the edges are labels. They do not change the names of the holes.
    AxisLabels,
    /// Spaces between the cells are only for looks.
    Spaced,
    /// Blank lines between all the rows are only for looks.
    DoubleSpaced,
    /// Rows that are offset by half a cell show a triangular lattice.
    Centred,
    /// Gaps that might have been only for looks are places with no hole.
    GapsKept,
    /// The board is a left-aligned triangle, which leaves the lattice in doubt; it is this one.
    Lattice(Lattice),
    /// The first row is where it is drawn, although the rest of the board suggests that it lost its
    /// indentation, as pasted text often does.
    FirstRowFlushLeft,
    /// The marks mean this.
    Marks(Legend),
}

impl fmt::Display for Assumption {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TextIgnored(1) => f.write_str("1 line of text is not part of the picture"),
            Self::TextIgnored(lines) => {
                write!(f, "{lines} lines of text are not part of the picture")
            }
            Self::AxisLabels => {
                f.write_str("the edges carry labels; holes are named from a1 at the top left")
            }
            Self::Spaced => f.write_str("the cells are spaced apart"),
            Self::DoubleSpaced => f.write_str("the rows are spaced apart"),
            Self::Centred => f.write_str("the rows are centred, so the lattice is triangular"),
            Self::GapsKept => f.write_str("each space or blank line is a gap in the board"),
            Self::Lattice(lattice) => {
                write!(f, "this left-aligned triangle is on the {lattice} lattice")
            }
            Self::FirstRowFlushLeft => {
                f.write_str("the first row is meant to be off centre, and has not lost its indent")
            }
            Self::Marks(legend) => {
                write!(f, "{:?} is a peg, {:?} an empty hole", legend.peg(), legend.empty())?;
                legend.off().map_or(Ok(()), |off| write!(f, ", {off:?} no hole"))
            }
        }
    }
}
