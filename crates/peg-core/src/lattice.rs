use core::fmt;
use core::str::FromStr;

use crate::{ParseError, ParseErrorKind};

/// A direction on the page, in which a peg may jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// To the row above and the column on the left.
    UpLeft,
    /// To the row above.
    Up,
    /// To the row above and the column on the right.
    UpRight,
    /// To the column on the left.
    Left,
    /// To the column on the right.
    Right,
    /// To the row below and the column on the left.
    DownLeft,
    /// To the row below.
    Down,
    /// To the row below and the column on the right.
    DownRight,
}

use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};

impl Direction {
    /// What one step adds to the row and to the column.
    pub const fn offset(self) -> (i32, i32) {
        match self {
            UpLeft => (-1, -1),
            Up => (-1, 0),
            UpRight => (-1, 1),
            Left => (0, -1),
            Right => (0, 1),
            DownLeft => (1, -1),
            Down => (1, 0),
            DownRight => (1, 1),
        }
    }

    /// The direction that leads back.
    pub const fn opposite(self) -> Self {
        match self {
            UpLeft => DownRight,
            Up => Down,
            UpRight => DownLeft,
            Left => Right,
            Right => Left,
            DownLeft => UpRight,
            Down => Up,
            DownRight => UpLeft,
        }
    }
}

/// The directions in which the pegs of a board jump.
///
/// ```
/// use peg_core::Lattice;
///
/// assert_eq!("triangle".parse::<Lattice>()?.directions().len(), 6);
/// # Ok::<(), peg_core::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lattice {
    /// Along rows and columns.
    Square,
    /// Along rows, columns and both diagonals.
    Diagonal,
    /// Along rows, columns and the diagonal a1-b2-c3: a triangular grid, written left-aligned.
    Triangle,
}

impl Lattice {
    /// The 4, 8 or 6 directions, in the order of the holes that they lead to.
    pub const fn directions(self) -> &'static [Direction] {
        match self {
            Self::Square => &[Up, Left, Right, Down],
            Self::Diagonal => &[UpLeft, Up, UpRight, Left, Right, DownLeft, Down, DownRight],
            Self::Triangle => &[UpLeft, Up, Left, Right, Down, DownRight],
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Diagonal => "diagonal",
            Self::Triangle => "triangle",
        }
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Lattice {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        let unknown = || ParseErrorKind::unexpected("square, diagonal or triangle", name);
        [Self::Square, Self::Diagonal, Self::Triangle]
            .into_iter()
            .find(|lattice| lattice.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| ParseError::new(1, 1, unknown()))
    }
}
