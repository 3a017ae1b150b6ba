use core::fmt;
use core::iter::FusedIterator;

use crate::{Move, Swap};

/// The moves of an optimal solution, from [`Swap::solve`].
///
/// With equal sides it is the solution of the paper's Theorem 1. It prints the moves still to come
/// as a word, which `{:#}` shortens with powers.
///
/// ```
/// let solution = peg_linear::Swap::new(3, 3)?.solve();
/// assert_eq!(solution.len(), 15);
/// assert_eq!(format!("{solution}"), "SjsJJSjjjSJJsjS");
/// assert_eq!(format!("{solution:#}"), "SjsJ^2Sj^3SJ^2sjS");
/// assert!(solution.leaves().take(4).eq([2, 4, 5, 3]));
/// # Ok::<(), peg_linear::SizeError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "the moves are made only as they are read"]
pub struct Solution {
    swap: Swap,
    /// The solution is M + N rounds, each a step and then a run of jumps by one colour.
    round: usize,
    jumps_left: usize,
    moves_left: usize,
    empty: usize,
}

impl Solution {
    pub(crate) fn new(swap: Swap) -> Self {
        // `MAX_PEGS` is chosen so that this fits.
        let moves_left = swap.fewest_moves() as usize;
        Self { swap, round: 0, jumps_left: 0, moves_left, empty: swap.blue() }
    }

    /// The puzzle that is solved.
    pub fn swap(&self) -> Swap {
        self.swap
    }

    /// The same moves as the holes that pegs leave, counted from 0.
    pub fn leaves(self) -> impl ExactSizeIterator<Item = usize> + Clone {
        let mut empty = self.empty;
        self.map(move |letter| {
            empty = letter.origin(empty);
            empty
        })
    }

    /// Red jumps in the odd rounds, and blue in the even ones.
    fn jump(&self) -> Move {
        if self.round % 2 == 1 { Move::JumpLeft } else { Move::JumpRight }
    }

    /// In the middle of the row the colours alternate. The step adds a peg of the colour to be
    /// jumped to that stretch while one is waiting; after that, it takes a jumper's place.
    fn begin_round(&mut self) -> Move {
        let (blue, red) = (self.swap.blue(), self.swap.red());
        self.round += 1;
        self.jumps_left = self.round.min(blue).min(red).min(blue + red - self.round);
        let blue_steps = match self.jump() {
            Move::JumpLeft => self.round <= blue,
            _ => self.round > red,
        };
        if blue_steps { Move::StepRight } else { Move::StepLeft }
    }
}

impl Iterator for Solution {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.moves_left = self.moves_left.checked_sub(1)?;
        let letter = if self.jumps_left == 0 {
            self.begin_round()
        } else {
            self.jumps_left -= 1;
            self.jump()
        };
        self.empty = letter.origin(self.empty);
        Some(letter)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.moves_left, Some(self.moves_left))
    }
}

impl ExactSizeIterator for Solution {}

impl FusedIterator for Solution {}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.clone();
        loop {
            let (jump, run) = (rest.jump().letter(), rest.jumps_left);
            if f.alternate() && run > 1 {
                write!(f, "{jump}^{run}")?;
            } else {
                (0..run).try_for_each(|_| f.write_str(jump))?;
            }
            if rest.round == self.swap.blue() + self.swap.red() {
                return Ok(());
            }
            f.write_str(rest.begin_round().letter())?;
        }
    }
}
