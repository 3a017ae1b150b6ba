use alloc::vec;
use alloc::vec::Vec;

use crate::limits::MAX_PROOF_MOVES;
use crate::verify::verify;
use crate::{Move, Swap, VerifyError};

/// A solution, split into its first crosses and groups of the other moves: the reason that it
/// cannot be shorter than MN + M + N moves, and an account of each move beyond that.
///
/// It prints as an explanation. Moves are numbered from 1.
///
/// ```
/// let proof = peg_linear::Swap::new(2, 2)?.check([1, 3, 4, 2, 1, 3, 4, 2, 0, 1, 2, 4, 3, 1, 2])?;
/// proof.verify()?;
/// assert_eq!((proof.first_crosses().len(), proof.wasted()), (4, 7));
/// assert!(proof.to_string().contains("moves 6, 8, 12 (+2 -2 +2) waste 1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Proof {
    swap: Swap,
    moves: Vec<Move>,
    first_crosses: Vec<u32>,
    groups: Vec<Group>,
}

/// One to three moves that together gain no more weight than their number.
///
/// ```
/// let proof = peg_linear::Swap::new(1, 1)?.check([0, 2, 0, 2, 1])?;
/// let group = proof.groups()[1];
/// assert_eq!((group.moves(), group.gains(), group.wasted()), (&[3, 4][..], &[-2, 2][..], 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    moves: [u32; Self::MAX_SIZE],
    gains: [i8; Self::MAX_SIZE],
    size: i8,
}

/// The part that one move plays in a [`Proof`]. It prints as a short label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// A blue and a red peg cross for the first time.
    FirstCross,
    /// The move belongs to this group.
    Grouped(Group),
}

impl Group {
    pub(crate) const MAX_SIZE: usize = 3;

    pub(crate) fn lone(number: u32, gain: i8) -> Self {
        Self { moves: [number, 0, 0], gains: [gain, 0, 0], size: 1 }
    }

    /// This group and one more move, unless it is full.
    pub(crate) fn with(mut self, number: u32, gain: i8) -> Option<Self> {
        let last = self.moves().len();
        *self.moves.get_mut(last)? = number;
        self.gains[last] = gain;
        let place = self.moves().partition_point(|&earlier| earlier < number);
        self.moves[place..=last].rotate_right(1);
        self.gains[place..=last].rotate_right(1);
        self.size += 1;
        Some(self)
    }

    pub(crate) fn size(&self) -> i8 {
        self.size
    }

    pub(crate) fn gain(&self) -> i8 {
        self.gains().iter().sum()
    }

    /// The numbers of its moves, in rising order.
    pub fn moves(&self) -> &[u32] {
        &self.moves[..self.size as usize]
    }

    /// What each of those moves adds to the weight.
    pub fn gains(&self) -> &[i8] {
        &self.gains[..self.size as usize]
    }

    /// Its size less its gain: how many moves it adds to the fewest possible.
    pub fn wasted(&self) -> u64 {
        self.size.abs_diff(self.gain()).into()
    }
}

impl Proof {
    pub(crate) fn assemble(
        swap: Swap,
        moves: Vec<Move>,
        first_crosses: Vec<u32>,
        mut groups: Vec<Group>,
    ) -> Self {
        groups.sort_unstable_by_key(|group| group.moves()[0]);
        Self { swap, moves, first_crosses, groups }
    }

    /// Verifies a proof that was made elsewhere, as [`verify`](Self::verify) does. The first
    /// crosses are in rising order, and the groups in any order.
    ///
    /// ```
    /// use peg_linear::{Proof, Swap, VerifyError};
    ///
    /// let swap = Swap::new(1, 1)?;
    /// assert_eq!(Proof::from_parts(swap, swap.solve(), [2], [[1], [3]])?.wasted(), 0);
    ///
    /// let forged = Proof::from_parts(swap, swap.solve(), [2], [[1]]);
    /// assert_eq!(forged, Err(VerifyError::Ungrouped { number: 3 }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At the first claim that is false, or past [`MAX_PROOF_MOVES`].
    pub fn from_parts(
        swap: Swap,
        moves: impl IntoIterator<Item = Move>,
        first_crosses: impl IntoIterator<Item = u32>,
        groups: impl IntoIterator<Item: AsRef<[u32]>>,
    ) -> Result<Self, VerifyError> {
        let moves: Vec<Move> = moves.into_iter().take(MAX_PROOF_MOVES as usize + 1).collect();
        let mut verified = Vec::new();
        let crosses = verify(swap, &moves, first_crosses, groups, |group| verified.push(group))?;
        Ok(Self::assemble(swap, moves, crosses, verified))
    }

    /// Checks the proof again, with a plain replay that shares no logic with [`Swap::check`].
    ///
    /// The moves must solve the puzzle, the first crosses must be the true ones, each other move
    /// must be in exactly one group, and no group may gain more than its size. Takes constant time
    /// and at most 7 bytes a move.
    ///
    /// # Errors
    /// At the first claim that is false. For a proof from this crate that would show a bug.
    pub fn verify(&self) -> Result<(), VerifyError> {
        let (crosses, groups) = (self.first_crosses.iter().copied(), self.groups.iter());
        verify(self.swap, &self.moves, crosses, groups.map(Group::moves), drop).map(drop)
    }

    /// The puzzle that was solved.
    pub fn swap(&self) -> Swap {
        self.swap
    }

    /// The moves in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The weight after each move, from a replay.
    ///
    /// ```
    /// let swap = peg_linear::Swap::new(2, 2)?;
    /// assert!(swap.check(swap.solve())?.weights().eq([1, 3, 4, 6, 8, 9, 11, 12]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn weights(&self) -> impl ExactSizeIterator<Item = u64> + Clone + '_ {
        let mut position = self.swap.start();
        self.moves.iter().map(move |&letter| {
            let played = position.play(letter);
            debug_assert!(played.is_ok(), "the moves of a proof have been replayed");
            position.weight()
        })
    }

    /// The numbers of the MN moves in which a blue and a red peg first cross, in rising order.
    pub fn first_crosses(&self) -> &[u32] {
        &self.first_crosses
    }

    /// The groups that hold all the other moves, in the order of their first moves.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The role of each move in turn. Builds an index of 4 bytes a move.
    pub fn roles(&self) -> impl ExactSizeIterator<Item = Role> + '_ {
        let mut group_of = vec![u32::MAX; self.moves.len()];
        for (index, group) in (0..).zip(&self.groups) {
            group.moves().iter().for_each(|&number| group_of[number as usize - 1] = index);
        }
        group_of.into_iter().map(|index| {
            self.groups.get(index as usize).map_or(Role::FirstCross, |&group| Role::Grouped(group))
        })
    }

    /// How many more moves were made than [`Swap::fewest_moves`]: the sum of what the groups waste.
    pub fn wasted(&self) -> u64 {
        self.moves.len() as u64 - self.swap.fewest_moves()
    }
}
