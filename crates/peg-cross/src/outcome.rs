//! Answers without search, on a board of any size.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;

use smallvec::SmallVec;

use crate::atlas::{self, Entry};
use crate::play::Play;
use crate::{Arm, Axes, CrossBoard, CrossError, Extension, Point, Solution, SolvabilityMap};

/// What the atlas and the theorems say of one complement problem. It prints as a sentence.
///
/// ```
/// use peg_cross::{CrossBoard, Listing, Outcome};
///
/// let board = CrossBoard::new(10, 2, 2, 2)?;
/// assert!(matches!(board.solve_complement((10, 1))?, Outcome::Solved(_)));
/// assert_eq!(board.solve_complement((11, 0))?, Outcome::Unsolvable(Listing::BellsTheorem));
/// assert_eq!(board.solve_complement((10, 0))?, Outcome::NotSettled);
/// # Ok::<(), peg_cross::CrossError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Outcome {
    /// There is a solution.
    Solved(Derivation),
    /// The problem is listed as unsolvable. The `peg-solver` crate supplies the proof.
    Unsolvable(Listing),
    /// Neither the atlas nor a theorem reaches this hole. It may or may not be solvable.
    NotSettled,
}

/// Where a problem is listed as unsolvable. It prints as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Listing {
    /// The board has no arm longer than 3, and the atlas lists the hole.
    Atlas,
    /// The hole is the middle of the tip of a longest arm, and that arm is longer than 3.
    BellsTheorem,
}

/// A solution, with the entry of the atlas and the chain of extensions that gave it.
///
/// ```
/// use peg_cross::{Arm, CrossBoard, Extension, Outcome};
///
/// let Outcome::Solved(derivation) = CrossBoard::new(3, 2, 9, 2)?.solve_complement((0, 0))? else {
///     panic!("the centre is solvable");
/// };
/// assert_eq!(derivation.base(), (CrossBoard::new(3, 2, 3, 2)?, (0, 0)));
/// assert_eq!(derivation.extensions(), [Extension::Lengthen { arm: Arm::Left, by: 6 }]);
/// assert_eq!(derivation.solution().jumps().len(), 55);
/// # Ok::<(), peg_cross::CrossError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Derivation {
    base: (CrossBoard, Point),
    extensions: Vec<Extension>,
    solution: Box<Solution>,
}

impl Derivation {
    /// The board and the hole of the atlas, lying the same way round as the board that was solved.
    pub fn base(&self) -> (CrossBoard, Point) {
        self.base
    }

    /// The extensions that lead from the base's solution to this one, in order; at most five.
    pub fn extensions(&self) -> &[Extension] {
        &self.extensions
    }

    /// The solution.
    pub fn solution(&self) -> &Solution {
        &self.solution
    }
}

impl Outcome {
    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&Solution> {
        if let Self::Solved(derivation) = self { Some(derivation.solution()) } else { None }
    }
}

impl CrossBoard {
    /// Answers the [complement problem](Self::complement_problem) at a hole, without search.
    ///
    /// A solution is replayed before it is returned, in time linear in the holes; the other outcomes
    /// take constant time. A hole that is unsolvable on a smaller board says nothing of this one.
    ///
    /// # Errors
    /// If the board has no hole there.
    pub fn solve_complement(self, at: Point) -> Result<Outcome, CrossError> {
        self.hole(at)?;
        if self.is_long_tip(at) {
            return Ok(Outcome::Unsolvable(Listing::BellsTheorem));
        }
        let derivation = self.route(at).and_then(|route| {
            Some(match atlas::look_up(self.base(), route.origin)? {
                Entry::Solvable(play) => Outcome::Solved(route.follow(play, self)?),
                Entry::Unsolvable if self == self.base() => Outcome::Unsolvable(Listing::Atlas),
                Entry::Unsolvable => Outcome::NotSettled,
            })
        });
        Ok(derivation.unwrap_or(Outcome::NotSettled))
    }

    /// What [`solve_complement`](Self::solve_complement) says of every hole. It builds no solution,
    /// and takes time linear in the holes.
    ///
    /// ```
    /// let map = peg_cross::CrossBoard::new(1, 1, 0, 0)?.map();
    /// assert_eq!(map.summary(), "11 of 15 holes solvable, 4 unsolvable");
    /// # Ok::<(), peg_cross::CrossError>(())
    /// ```
    pub fn map(self) -> SolvabilityMap {
        let mut by_origin = BTreeMap::new();
        let map = SolvabilityMap::from_fn(&self.board(), |hole| {
            let at = self.notation().coordinates(hole);
            if self.is_long_tip(at) {
                return Some(false);
            }
            let route = self.route(at)?;
            // Whether a route can be followed depends on which arms it moves along, not how far.
            let key = (route.origin, route.moves_along);
            *by_origin.entry(key).or_insert_with(|| match atlas::look_up(self.base(), key.0)? {
                Entry::Solvable(play) => route.is_open_to(&play).then_some(true),
                Entry::Unsolvable => (self == self.base()).then_some(false),
            })
        });
        map.with_axes(Axes::Bell(self.notation()))
    }

    fn is_long_tip(self, at: Point) -> bool {
        let longest = self.arms().into_iter().fold(4, u32::max);
        Arm::ALL.into_iter().any(|arm| self.length(arm) == longest && self.tip(arm) == at)
    }

    /// The only way in which the theorems can reach a hole from the base board: Theorem 1 keeps
    /// the vacancy, and Theorem 2 takes it to holes that the base board lacks.
    fn route(self, at: Point) -> Option<Route> {
        let mut board = self.base();
        let mut route = Route { origin: at, moves_along: None, extensions: SmallVec::new() };
        if !board.contains(at) {
            let arm = Arm::ALL.into_iter().find(|arm| arm.locate(at).0 > 1)?;
            let (out, side) = arm.locate(at);
            let length = i64::from(board.length(arm));
            let (origin, new_length) = match out - length {
                _ if side == 0 => return None,
                beyond if beyond % 2 == 0 => ((length, side), out),
                3 => ((length + 1, 0), length + 2),
                _ => return None,
            };
            board = board.with_length(arm, new_length as u32).ok()?;
            (route.origin, route.moves_along) = (arm.place(origin), Some(arm));
            route.extensions.push(Extension::MoveVacancy { arm, to: at });
        }
        let shortfalls = Arm::ALL.map(|arm| (arm, self.length(arm) - board.length(arm)));
        let growing = shortfalls.into_iter().filter(|&(_, by)| by > 0);
        route.extensions.extend(growing.map(|(arm, by)| Extension::Lengthen { arm, by }));
        Some(route)
    }
}

/// The extensions from a hole of the base board to a hole of a larger one.
struct Route {
    origin: Point,
    moves_along: Option<Arm>,
    extensions: SmallVec<[Extension; 5]>,
}

impl Route {
    /// A vacancy that has moved is half of an unlike pair, so that arm needs no other.
    fn is_open_to(&self, play: &Play) -> bool {
        self.extensions.iter().all(|extension| match *extension {
            Extension::Lengthen { arm, .. } => {
                self.moves_along == Some(arm) || play.catalyst(arm).is_some()
            }
            Extension::MoveVacancy { .. } => true,
        })
    }

    fn follow(self, mut play: Play, to: CrossBoard) -> Option<Derivation> {
        play.jumps.reserve_exact(to.hole_count() - play.jumps.len());
        let base = (play.board, play.vacancy);
        self.extensions.iter().try_for_each(|&extension| play.extend(extension)).ok()?;
        let solution = Box::new(play.replay()?);
        Some(Derivation { base, extensions: self.extensions.into_vec(), solution })
    }
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Atlas => "the atlas",
            Self::BellsTheorem => "Bell's theorem",
        })
    }
}

/// The chain, as in "the atlas solves 2,2,2,2 at (0,0); Extension Theorem 1 lengthens ...".
impl fmt::Display for Derivation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, (x, y)) = self.base;
        write!(f, "the atlas solves {board} at ({x},{y})")?;
        self.extensions.iter().try_for_each(|extension| write!(f, "; {extension}"))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(derivation) => write!(f, "Solved: {derivation}"),
            Self::Unsolvable(listing) => write!(f, "Listed as unsolvable by {listing}"),
            Self::NotSettled => f.write_str("Not settled by the atlas or the theorems"),
        }
    }
}
