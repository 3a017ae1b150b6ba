use alloc::vec::Vec;
use core::fmt;

use crate::grouping::Grouping;
use crate::limits::{MAX_MOVES, MAX_PAIRS, MAX_PROOF_MOVES};
use crate::tracker::{Event, Kind, Tracker};
use crate::{IllegalMove, Position, Proof, Swap, WrittenMove};

/// Why some moves were not accepted as a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// A move cannot be made.
    #[error("move {number} is illegal: {cause}")]
    Illegal {
        /// Which move, counted from 1.
        number: u64,
        /// What is wrong with it.
        cause: IllegalMove,
    },
    /// Every move is legal, but the last position is not the goal.
    #[error("the moves stop short of the goal: after move {moves} {}", Row(end))]
    StopsShort {
        /// How many moves were made.
        moves: u64,
        /// The position that they lead to.
        end: Position,
    },
    /// The solution is too long for a [`Proof`]. [`Swap::check_totals`] takes longer ones.
    #[error("the proof would hold more than {MAX_PROOF_MOVES} moves, which is the limit")]
    ProofTooLong,
    /// There are more than [`MAX_MOVES`] moves.
    #[error("there are more than {MAX_MOVES} moves, which is the limit")]
    TooManyMoves,
    /// The puzzle has more than [`MAX_PAIRS`] pairs.
    #[error("there are more than {MAX_PAIRS} pairs of a blue and a red peg, which is the limit")]
    TooManyPairs,
    /// A step of the argument failed. The theorem rules this out, so it shows a bug in this crate.
    #[error("a bug in the checker: at move {number} it could not confirm that {claim}")]
    Internal {
        /// Which move, counted from 1.
        number: u64,
        /// What should have held.
        claim: &'static str,
    },
}

/// Keeps a message to one line, however long the row.
struct Row<'a>(&'a Position);

impl fmt::Display for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(row) = self;
        if row.swap().hole_count() <= 60 {
            write!(f, "the row is {row}")
        } else {
            write!(f, "the weight is {} of {}", row.weight(), row.swap().goal_weight())
        }
    }
}

/// The counts from a solution that has been checked. It prints as a short explanation.
///
/// ```
/// use peg_linear::{Swap, WrittenMoves};
///
/// let totals = Swap::new(1, 1)?.check_totals("(Ss)^1000 SjS".parse::<WrittenMoves>()?)?;
/// assert_eq!((totals.move_count(), totals.backward_count(), totals.wasted()), (2003, 1000, 2000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Totals {
    swap: Swap,
    steps: u64,
    jumps: u64,
    backward: u64,
    first_crosses: u64,
}

impl Totals {
    /// The puzzle that was solved.
    pub const fn swap(self) -> Swap {
        self.swap
    }

    /// The number of moves.
    pub const fn move_count(self) -> u64 {
        self.steps + self.jumps
    }

    /// The number of steps.
    pub const fn step_count(self) -> u64 {
        self.steps
    }

    /// The number of jumps.
    pub const fn jump_count(self) -> u64 {
        self.jumps
    }

    /// The number of steps and jumps that lost weight.
    pub const fn backward_count(self) -> u64 {
        self.backward
    }

    /// The number of first crosses that were found, which is MN.
    pub const fn first_cross_count(self) -> u64 {
        self.first_crosses
    }

    /// How many more moves were made than [`Swap::fewest_moves`].
    pub const fn wasted(self) -> u64 {
        self.move_count() - self.swap.fewest_moves()
    }
}

impl Swap {
    /// Checks any solution, however wasteful, and builds the proof that none is shorter than
    /// [`fewest_moves`](Self::fewest_moves).
    ///
    /// The moves are [`Move`](crate::Move)s, hole numbers or [`WrittenMoves`](crate::WrittenMoves).
    /// They are replayed peg by peg, to find the first crosses and to confirm that each blue and
    /// red pair crosses an odd number of times and that the events a peg notices alternate. The
    /// other moves are put in groups. Takes constant time a move and a sort of the groups. The
    /// proof holds 5 bytes for a first cross and at most 17 for another move.
    ///
    /// ```
    /// use peg_linear::Swap;
    ///
    /// let swap = Swap::new(1, 1)?;
    /// assert_eq!(swap.check([0, 1, 0, 2, 1])?.wasted(), 2);
    ///
    /// let error = swap.check([0, 0]).unwrap_err();
    /// assert_eq!(error.to_string(), "move 2 is illegal: hole 0 is empty");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At the first illegal move, if the last position is not the goal, or past
    /// [`MAX_PROOF_MOVES`].
    pub fn check(
        self,
        moves: impl IntoIterator<Item: Into<WrittenMove>>,
    ) -> Result<Proof, CheckError> {
        if self.fewest_moves() > MAX_PROOF_MOVES {
            return Err(CheckError::ProofTooLong);
        }
        let ungrouped =
            |number| CheckError::Internal { number, claim: "each group gains at most its size" };
        let (mut letters, mut grouping) = (Vec::new(), Grouping::new(self));
        self.follow(moves, (MAX_PROOF_MOVES, CheckError::ProofTooLong), |number, event| {
            letters.push(event.letter);
            grouping.add(number as u32, event).ok_or_else(|| ungrouped(number))
        })?;
        let (first_crosses, groups) = grouping.finish().ok_or(ungrouped(letters.len() as u64))?;
        Ok(Proof::assemble(self, letters, first_crosses, groups))
    }

    /// Checks a solution as it streams past, and returns only the counts.
    ///
    /// It confirms all that [`check`](Self::check) does, but forms no groups. Takes constant time a
    /// move. Memory is two bits for each blue and red pair and 5 bytes a hole, however many moves
    /// there are.
    ///
    /// ```
    /// let swap = peg_linear::Swap::new(300, 300)?;
    /// let totals = swap.check_totals(swap.solve())?;
    /// assert_eq!((totals.step_count(), totals.jump_count(), totals.wasted()), (600, 90_000, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At the first illegal move, if the last position is not the goal, or past [`MAX_PAIRS`] or
    /// [`MAX_MOVES`].
    pub fn check_totals(
        self,
        moves: impl IntoIterator<Item: Into<WrittenMove>>,
    ) -> Result<Totals, CheckError> {
        if self.pairs() > MAX_PAIRS {
            return Err(CheckError::TooManyPairs);
        }
        let mut totals = Totals { swap: self, steps: 0, jumps: 0, backward: 0, first_crosses: 0 };
        self.follow(moves, (MAX_MOVES, CheckError::TooManyMoves), |_, event| {
            totals.steps += u64::from(!event.letter.is_jump());
            totals.jumps += u64::from(event.letter.is_jump());
            totals.backward += u64::from(event.gain < 0);
            totals.first_crosses += u64::from(matches!(event.kind, Kind::FirstCross { .. }));
            Ok(())
        })?;
        Ok(totals)
    }

    fn follow(
        self,
        moves: impl IntoIterator<Item: Into<WrittenMove>>,
        (limit, too_many): (u64, CheckError),
        mut visit: impl FnMut(u64, Event) -> Result<(), CheckError>,
    ) -> Result<(), CheckError> {
        let moves = moves.into_iter();
        if moves.size_hint().0 as u64 > limit {
            return Err(too_many);
        }
        let mut tracker = Tracker::new(self);
        for written in moves {
            if tracker.moves() == limit {
                return Err(too_many);
            }
            let event = tracker.play(written.into())?;
            visit(tracker.moves(), event)?;
        }
        tracker.finish()
    }
}
