//! Many pagodas at once, for pruning a search.

mod packed;
#[cfg(feature = "serde")]
mod stored;
mod tally;

use alloc::vec;
use alloc::vec::Vec;

pub use packed::{LayoutError, PackedScreen};
use peg_core::{Bits, Hole, IllegalJump, Jump, Position, Problem, Symmetry, UnknownHole};
pub use tally::Tally;

use crate::limits::{MAX_SCREEN_PAGODAS, MAX_SCREEN_WEIGHT};
use crate::pagoda::{Pagoda, total, triple_of};
use crate::target::Target;

/// Which way a search plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Search {
    /// From the start. A position that is ruled out cannot reach the goal.
    #[default]
    Forwards,
    /// From the goal, taking jumps back. A position that is ruled out cannot be reached from the
    /// start, nor from any image of the start under the goal's symmetries.
    Backwards,
}

/// Up to 32 pagodas that rule out positions in a search for one problem.
///
/// A position that it rules out lies on no solution; one that it lets through may be dead all the
/// same. Its pagodas are closed under the goal's symmetries, so a position and its images get the
/// same answer, and a search may reduce by those symmetries. It must not prune a search for
/// another goal, a count of reachable positions, or a search for the fewest pegs.
///
/// Once built it does not allocate, and it is `Send + Sync`. With the `lp` feature,
/// `Screen::for_problem` chooses the pagodas. With `serde`, a screen is stored as `format` 1
/// with its `problem`, `search` and `pagodas`, and checked again when it is read.
///
/// ```
/// use peg_invariants::{Goal, Pagoda, Problem, Screen, Search};
///
/// let problem = Problem::new(".xx.".parse()?, Goal::Finish("d1".parse()?))?;
/// let pagoda = Pagoda::new(problem.board(), vec![1, 1, 2, 3])?;
/// let screen = Screen::new(&problem, Search::Forwards, [pagoda])?;
/// assert!(screen.rules_out(["a1".parse()?])?);
///
/// let packed = screen.with_layout::<u64>(|hole| hole.column())?;
/// assert!(packed.rules_out(0b0001) && !packed.rules_out(0b0110));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screen {
    problem: Problem,
    search: Search,
    pagodas: Vec<Pagoda>,
    thresholds: Vec<i64>,
    empty_board: Tally,
    /// What a peg on each hole adds to a tally.
    pegs: Vec<Tally>,
}

/// Why some pagodas do not make a screen. They are counted from 0, in the order given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScreenError {
    /// This pagoda is not on the problem's board.
    #[error("pagoda {0} is on another board")]
    OtherBoard(usize),
    /// The sizes of this pagoda's weights add up to more than [`MAX_SCREEN_WEIGHT`].
    #[error("the sizes of the weights of pagoda {0} add up to more than {MAX_SCREEN_WEIGHT}")]
    TooHeavy(usize),
    /// With their symmetric images there are more than [`MAX_SCREEN_PAGODAS`].
    #[error("with their symmetric images there are more than {MAX_SCREEN_PAGODAS} pagodas")]
    TooMany,
}

impl Screen {
    /// A screen of these pagodas and their images under the goal's symmetries; repeats count once.
    /// The thresholds are worked out from the problem, so any pagodas give a sound screen.
    ///
    /// # Errors
    /// If a pagoda is on another board or too heavy, or there are too many.
    pub fn new(
        problem: &Problem,
        search: Search,
        pagodas: impl IntoIterator<Item = Pagoda>,
    ) -> Result<Self, ScreenError> {
        let frame = Frame::new(problem, search);
        let mut closed = Vec::new();
        for (number, pagoda) in pagodas.into_iter().enumerate() {
            pagoda.ensure_on(problem.board()).or(Err(ScreenError::OtherBoard(number)))?;
            if !is_light(&pagoda) {
                return Err(ScreenError::TooHeavy(number));
            }
            if !closed.contains(&pagoda) {
                closed.extend(frame.images(&pagoda));
            }
            if closed.len() > MAX_SCREEN_PAGODAS {
                return Err(ScreenError::TooMany);
            }
        }
        Ok(frame.screen(closed))
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The way of searching that it serves.
    pub fn search(&self) -> Search {
        self.search
    }

    /// The pagodas, images included. To export a screen, keep their [weights](Pagoda::weights);
    /// [`Pagoda::new`] and [`Screen::new`] load and check them again without the `lp` feature.
    pub fn pagodas(&self) -> &[Pagoda] {
        &self.pagodas
    }

    /// For each pagoda, the total that a position must have: at least this when searching
    /// forwards, and at most this when searching backwards.
    pub fn thresholds(&self) -> &[i64] {
        &self.thresholds
    }

    /// Whether the position with these pegs is ruled out. Name each peg once, or the answer is
    /// unsound. Takes one look-up a peg.
    ///
    /// # Errors
    /// If a hole is not on the board.
    pub fn rules_out(&self, pegs: impl IntoIterator<Item = Hole>) -> Result<bool, UnknownHole> {
        Ok(self.tally(pegs)?.is_ruled_out())
    }

    /// The tally of the position with these pegs, each named once. Takes one look-up a peg.
    ///
    /// # Errors
    /// If a hole is not on the board.
    pub fn tally(&self, pegs: impl IntoIterator<Item = Hole>) -> Result<Tally, UnknownHole> {
        pegs.into_iter().try_fold(self.empty_board, |tally, hole| Ok(tally + self.peg(hole)?))
    }

    /// What making a jump adds to a tally; subtract it to take the jump back.
    ///
    /// # Errors
    /// If the board has no such jump, since the pagodas were not checked against it.
    pub fn change(&self, jump: Jump) -> Result<Tally, IllegalJump> {
        let [from, over, to] = triple_of(self.problem.board(), jump)?.map(|hole| self.peg_at(hole));
        Ok(to - from - over)
    }

    /// The screen for positions held in a `u64` or a `u128`, where `bit` gives each hole's bit
    /// and a set bit is a peg. It builds 8 or 16 KiB of tables for each byte that is used.
    ///
    /// # Errors
    /// If a bit is past the end of the word, or two holes share one.
    pub fn with_layout<B: Bits>(
        &self,
        bit: impl FnMut(Hole) -> u32,
    ) -> Result<PackedScreen<B>, LayoutError> {
        PackedScreen::new(self, bit)
    }

    /// As [`rules_out`](Self::rules_out), by hole index.
    #[cfg(feature = "lp")]
    pub(crate) fn rules_out_indices(&self, pegs: &[u32]) -> bool {
        let pegs = pegs.iter().filter_map(|&hole| self.pegs.get(hole as usize));
        pegs.fold(self.empty_board, |tally, &peg| tally + peg).is_ruled_out()
    }

    fn peg(&self, hole: Hole) -> Result<Tally, UnknownHole> {
        Ok(self.peg_at(self.problem.board().index(hole)?))
    }

    fn peg_at(&self, index: usize) -> Tally {
        self.pegs.get(index).copied().unwrap_or_default()
    }
}

/// A total and a threshold both lie between the sums of the negative and the positive weights, so
/// what a light pagoda has to spare fits in a lane of a tally.
pub(crate) fn is_light(pagoda: &Pagoda) -> bool {
    let sizes = pagoda.weights().iter().map(|weight| weight.unsigned_abs());
    sizes.fold(0, u64::saturating_add) <= MAX_SCREEN_WEIGHT
}

/// What a screen's thresholds and images depend on.
pub(crate) struct Frame<'a> {
    pub(crate) target: Target<'a>,
    pub(crate) search: Search,
    symmetries: Vec<Symmetry>,
    /// The different images of the start.
    pub(crate) starts: Vec<Position>,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(problem: &'a Problem, search: Search) -> Self {
        let symmetries = problem.goal_symmetries();
        let starts =
            symmetries.iter().filter_map(|symmetry| symmetry.position(problem.start()).ok());
        Self { target: Target::new(problem), search, starts: distinct(starts), symmetries }
    }

    pub(crate) fn images(&self, pagoda: &Pagoda) -> Vec<Pagoda> {
        distinct(self.symmetries.iter().map(|symmetry| pagoda.image(symmetry)))
    }

    fn threshold(&self, pagoda: &Pagoda) -> i64 {
        let starts = self.starts.iter().map(|start| total(pagoda.weights(), start));
        match self.search {
            Search::Forwards => self.target.least(pagoda.weights()) as i64,
            Search::Backwards => starts.fold(i128::MIN, i128::max) as i64,
        }
    }

    /// The pagodas must be light and few enough.
    pub(crate) fn screen(&self, pagodas: Vec<Pagoda>) -> Screen {
        let thresholds: Vec<_> = pagodas.iter().map(|pagoda| self.threshold(pagoda)).collect();
        let sign = if self.search == Search::Forwards { 1 } else { -1 };
        let mut empty_board = Tally::default();
        let mut pegs = vec![Tally::default(); pagodas.first().map_or(0, |p| p.weights().len())];
        for (lane, (pagoda, &threshold)) in pagodas.iter().zip(&thresholds).enumerate() {
            empty_board.0[lane] = -sign * threshold as i16;
            for (peg, &weight) in pegs.iter_mut().zip(pagoda.weights()) {
                peg.0[lane] = sign * weight as i16;
            }
        }
        let problem = self.target.problem.clone();
        Screen { problem, search: self.search, pagodas, thresholds, empty_board, pegs }
    }
}

fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut distinct = Vec::new();
    for item in items {
        if !distinct.contains(&item) {
            distinct.push(item);
        }
    }
    distinct
}
