//! The verifier. It has its own replay, and uses nothing of the checker's argument.

use alloc::vec;
use alloc::vec::Vec;

use crate::limits::MAX_PROOF_MOVES;
use crate::{Group, Move, Swap};

/// Why a proof is false. Moves and groups are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The proof holds, or would need, more than [`MAX_PROOF_MOVES`] moves.
    #[error("the proof would hold more than {MAX_PROOF_MOVES} moves, which is the limit")]
    TooLong,
    /// A move cannot be made.
    #[error("move {number} is illegal")]
    Illegal {
        /// Which move.
        number: u32,
    },
    /// The last position is not the goal.
    #[error("the moves stop short of the goal")]
    StopsShort,
    /// A first cross is not at its place in the list.
    #[error("move {number} is the next first cross, but is not listed as that")]
    MissingFirstCross {
        /// Which move.
        number: u32,
    },
    /// The list of first crosses goes on after the last true one.
    #[error("move {number} is listed after the last first cross")]
    ExtraFirstCross {
        /// Which move.
        number: u32,
    },
    /// A group is empty, or has more than three moves.
    #[error("group {group} does not have one to three moves")]
    GroupSize {
        /// Which group.
        group: usize,
    },
    /// A group names a move that the solution does not have.
    #[error("there is no move {number}")]
    NoSuchMove {
        /// The number that was named.
        number: u32,
    },
    /// A group names a first cross, or a move that is already in a group.
    #[error("move {number} is counted twice")]
    CountedTwice {
        /// Which move.
        number: u32,
    },
    /// A group gains more weight than it has moves.
    #[error("group {group} gains more than its size")]
    GainsTooMuch {
        /// Which group.
        group: usize,
    },
    /// A move is neither a first cross nor in a group.
    #[error("move {number} is in no group")]
    Ungrouped {
        /// Which move.
        number: u32,
    },
}

/// Hands each group to `keep` once it has passed, and returns the first crosses.
pub(crate) fn verify(
    swap: Swap,
    moves: &[Move],
    first_crosses: impl IntoIterator<Item = u32>,
    groups: impl IntoIterator<Item: AsRef<[u32]>>,
    mut keep: impl FnMut(Group),
) -> Result<Vec<u32>, VerifyError> {
    if swap.fewest_moves().max(moves.len() as u64) > MAX_PROOF_MOVES {
        return Err(VerifyError::TooLong);
    }
    let (mut gains, crosses) = replay(swap, moves)?;

    // A move's gain is taken when it is counted, so that none is counted twice or left over.
    let mut take = |number: u32| {
        let gain = (number as usize).checked_sub(1).and_then(|index| gains.get_mut(index));
        gain.ok_or(VerifyError::NoSuchMove { number })?
            .take()
            .ok_or(VerifyError::CountedTwice { number })
    };
    let mut listed = first_crosses.into_iter();
    for &number in &crosses {
        if listed.next() != Some(number) {
            return Err(VerifyError::MissingFirstCross { number });
        }
        take(number)?;
    }
    if let Some(number) = listed.next() {
        return Err(VerifyError::ExtraFirstCross { number });
    }
    for (group, numbers) in (1..).zip(groups) {
        let wrong_size = VerifyError::GroupSize { group };
        let (&first, others) = numbers.as_ref().split_first().ok_or(wrong_size)?;
        let mut members = Group::lone(first, take(first)?);
        for &number in others {
            members = members.with(number, take(number)?).ok_or(wrong_size)?;
        }
        if members.gain() > members.size() {
            return Err(VerifyError::GainsTooMuch { group });
        }
        keep(members);
    }
    if let Some(index) = gains.iter().position(Option::is_some) {
        return Err(VerifyError::Ungrouped { number: index as u32 + 1 });
    }
    Ok(crosses)
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Blue(usize),
    Red(usize),
    Empty,
}

/// The gain of each move, and the numbers of the first crosses.
fn replay(swap: Swap, moves: &[Move]) -> Result<(Vec<Option<i8>>, Vec<u32>), VerifyError> {
    let (blues, reds) = (swap.blue(), swap.red());
    let mut row: Vec<Cell> =
        (0..blues).map(Cell::Blue).chain([Cell::Empty]).chain((0..reds).map(Cell::Red)).collect();
    let mut empty = blues;
    let mut crossed = vec![false; blues * reds];
    let (mut gains, mut crosses) = (Vec::with_capacity(moves.len()), Vec::new());
    for (number, letter) in (1..).zip(moves) {
        let rightwards: i8 = match letter {
            Move::StepRight => 1,
            Move::JumpRight => 2,
            Move::StepLeft => -1,
            Move::JumpLeft => -2,
        };
        let from = empty.checked_add_signed((-rightwards).into()).filter(|&from| from < row.len());
        let from = from.ok_or(VerifyError::Illegal { number })?;
        gains.push(Some(if matches!(row[from], Cell::Blue(_)) { rightwards } else { -rightwards }));
        // For a step the midpoint is one of its own ends, which makes no pair.
        if let (Cell::Blue(blue), Cell::Red(red)) | (Cell::Red(red), Cell::Blue(blue)) =
            (row[from], row[from.midpoint(empty)])
            && !core::mem::replace(&mut crossed[blue * reds + red], true)
        {
            crosses.push(number);
        }
        row.swap(from, empty);
        empty = from;
    }
    if empty != reds || !row[..reds].iter().all(|cell| matches!(cell, Cell::Red(_))) {
        return Err(VerifyError::StopsShort);
    }
    Ok((gains, crosses))
}
