use core::fmt;

use smallvec::SmallVec;

use crate::Hole;

/// One peg passing over a neighbour, which is removed. It prints as `d2-d4`.
///
/// Jumps come from a board: see [`Board::jump`](crate::Board::jump).
///
/// ```
/// let jump = peg_core::Board::english().jump("d2".parse()?, "d4".parse()?)?;
/// assert_eq!(jump.over().to_string(), "d3");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Jump([Hole; 3]);

impl Jump {
    pub(crate) const fn new(holes: [Hole; 3]) -> Self {
        Self(holes)
    }

    /// The hole that the peg leaves.
    pub const fn from(self) -> Hole {
        self.0[0]
    }

    /// The hole whose peg is removed.
    pub const fn over(self) -> Hole {
        self.0[1]
    }

    /// The hole where the peg lands.
    pub const fn to(self) -> Hole {
        self.0[2]
    }
}

/// A jump's ends, `(from, to)`, which identify it on its board.
impl From<Jump> for (Hole, Hole) {
    fn from(jump: Jump) -> Self {
        (jump.from(), jump.to())
    }
}

impl From<&Jump> for (Hole, Hole) {
    fn from(jump: &Jump) -> Self {
        (*jump).into()
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.0[0], self.0[2])
    }
}

impl fmt::Debug for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Why a jump cannot be made, or taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalJump {
    /// There is no peg to move.
    #[error("there is no peg on {0}")]
    NoPeg(Hole),
    /// There is no peg to jump over.
    #[error("there is nothing to jump over on {0}")]
    NothingToJump(Hole),
    /// A hole that is to get a peg has one already.
    #[error("the landing hole {0} is occupied")]
    Occupied(Hole),
    /// The ends are not two steps apart along a line of the board.
    #[error("{0} and {1} are not in line, two holes apart")]
    NotInLine(Hole, Hole),
    /// An end, or the place between the ends, is not a hole.
    #[error("{0} is off the board")]
    OffBoard(Hole),
}

/// A run of one or more jumps by one peg. It prints as `d2-d4-f4`.
///
/// ```
/// use peg_core::{Board, Goal, Problem, Solution};
///
/// let problem = Problem::new("xx.x.".parse()?, Goal::OnePeg)?;
/// let solution = Solution::parse(&problem, "a1-c1 c1-e1")?;
/// let moves: Vec<_> = solution.moves().collect();
/// assert_eq!((moves.len(), moves[0].to_string()), (1, "a1-c1-e1".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move(SmallVec<[Jump; 2]>);

impl Move {
    /// Groups jumps into moves: a move goes on while each jump leaves where the last one landed.
    pub fn group(jumps: &[Jump]) -> impl Iterator<Item = Self> + '_ {
        jumps.chunk_by(|last, next| last.to() == next.from()).map(|run| Self(run.into()))
    }

    /// The jumps in order; never empty.
    pub fn jumps(&self) -> &[Jump] {
        &self.0
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0[0].from())?;
        self.0.iter().try_for_each(|jump| write!(f, "-{}", jump.to()))
    }
}
