//! Breadth-first search. It uses neither the construction nor the weights, so it can test both.

use alloc::vec;
use alloc::vec::Vec;

use crate::limits::{MAX_SEARCH_PEGS, MAX_SEARCH_POSITIONS};
use crate::{Colour, Move, Position, Swap};

/// The shortest ways from one position to another, found by search.
///
/// ```
/// use peg_linear::{ShortestPaths, Swap};
///
/// let swap = Swap::new(4, 4)?;
/// let optimal = ShortestPaths::between(&swap.start(), &swap.goal())?;
/// assert_eq!((optimal.distance(), optimal.count()), (24, Some(2)));
///
/// let (mut position, target) = ("RB.BR".parse()?, "BRRB.".parse()?);
/// for &next in ShortestPaths::between(&position, &target)?.moves() {
///     position.play(next)?;
/// }
/// assert_eq!(position, target);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ShortestPaths {
    moves: Vec<Move>,
    count: u128,
}

/// Why a search was not made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The two positions do not have the same pegs.
    #[error("one position has {from}, and the other has {to}")]
    OtherPegs {
        /// The puzzle of the first position.
        from: Swap,
        /// The puzzle of the second.
        to: Swap,
    },
    /// The puzzle is past [`MAX_SEARCH_PEGS`] or [`MAX_SEARCH_POSITIONS`].
    #[error(
        "the puzzle is too large to search: the limits are {MAX_SEARCH_PEGS} pegs and \
         {MAX_SEARCH_POSITIONS} positions"
    )]
    TooLarge,
}

impl ShortestPaths {
    /// Searches outwards from `to` until it meets `from`. Any two positions with the same pegs are
    /// connected.
    ///
    /// There are (M + N + 1)! / (M! N!) positions: 218,790 with 8 pegs a side. Each one that is
    /// nearer than `from` is sorted once, and kept in 8 bytes.
    ///
    /// # Errors
    /// If the positions have different pegs, or past [`MAX_SEARCH_PEGS`] or
    /// [`MAX_SEARCH_POSITIONS`].
    pub fn between(from: &Position, to: &Position) -> Result<Self, SearchError> {
        let swap = from.swap();
        if swap != to.swap() {
            return Err(SearchError::OtherPegs { from: swap, to: to.swap() });
        }
        let pegs = swap.blue() + swap.red();
        if pegs > MAX_SEARCH_PEGS || position_count(swap) > MAX_SEARCH_POSITIONS {
            return Err(SearchError::TooLarge);
        }
        let (mut state, pegs) = (State::of(from), pegs as u64);
        let mut layers: Vec<Vec<State>> = Vec::new();
        let mut frontier = vec![(State::of(to), 1)];
        let count = loop {
            if let Ok(found) = frontier.binary_search_by_key(&state, |&(reached, _)| reached) {
                break frontier[found].1;
            }
            layers.push(frontier.iter().map(|&(reached, _)| reached).collect());
            frontier = next_layer(&frontier, &layers, pegs);
        };
        let downhill = layers.iter().rev().filter_map(|nearer| {
            let (letter, next) =
                state.neighbours(pegs).find(|(_, next)| nearer.binary_search(next).is_ok())?;
            state = next;
            Some(letter)
        });
        Ok(Self { moves: downhill.collect(), count })
    }

    /// The fewest moves that lead from the one position to the other.
    pub fn distance(&self) -> usize {
        self.moves.len()
    }

    /// One shortest path: the first in the order `S s J j`.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How many shortest paths there are, or `None` if a `u128` cannot count them. From a puzzle's
    /// start to its goal, this is the number of optimal solutions.
    pub fn count(&self) -> Option<u128> {
        (self.count < u128::MAX).then_some(self.count)
    }
}

/// Fits in a `u64` up to `MAX_SEARCH_PEGS`.
fn position_count(swap: Swap) -> u64 {
    let (blue, red) = (swap.blue() as u64, swap.red() as u64);
    (1..=blue).fold(1, |orders, taken| orders * (red + taken) / taken) * (blue + red + 1)
}

/// The states one move further out, sorted, each with its number of shortest paths.
fn next_layer(frontier: &[(State, u128)], layers: &[Vec<State>], pegs: u64) -> Vec<(State, u128)> {
    let mut next: Vec<(State, u128)> = frontier
        .iter()
        .flat_map(|&(state, paths)| state.neighbours(pegs).map(move |(_, next)| (next, paths)))
        .collect();
    next.sort_unstable_by_key(|&(state, _)| state);
    next.dedup_by(|(state, paths), (kept, total)| {
        if state == kept {
            *total = total.saturating_add(*paths);
        }
        state == kept
    });
    // Every move can be taken back, so a state seen before is in one of the last two layers.
    for layer in layers.iter().rev().take(2) {
        next.retain(|(state, _)| layer.binary_search(state).is_err());
    }
    next
}

/// The empty hole in the low byte, and above it a bit for each peg from left to right, set if blue.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State(u64);

impl State {
    fn of(position: &Position) -> Self {
        let pegs = position.order().iter().rev();
        let order = pegs.fold(0, |bits, &colour| bits << 1 | u64::from(colour == Colour::Blue));
        Self(order << 8 | position.empty_hole() as u64)
    }

    fn neighbours(self, pegs: u64) -> impl Iterator<Item = (Move, Self)> {
        let (order, empty) = (self.0 >> 8, self.0 & 0xff);
        Move::ALL.into_iter().filter_map(move |letter| {
            let from = empty.checked_add_signed((-letter.shift()).into())?;
            if from > pegs {
                return None;
            }
            // A step keeps the order of the pegs. A jump exchanges two neighbours in it.
            let pair = from.min(empty);
            let unlike = letter.is_jump() && (order >> pair ^ order >> (pair + 1)) & 1 == 1;
            let order = if unlike { order ^ 0b11 << pair } else { order };
            Some((letter, Self(order << 8 | from)))
        })
    }
}
