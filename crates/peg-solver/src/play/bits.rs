//! Positions of any size as plain words, and a board's jumps arranged for them.

use peg_core::Board;

/// The words that hold a position on this board. Bit `i % 64` of word `i / 64` is hole `i`.
pub(super) fn word_count(board: &Board) -> usize {
    board.holes().len().div_ceil(64)
}

#[inline]
pub(super) fn has(words: &[u64], hole: usize) -> bool {
    words[hole / 64] >> (hole % 64) & 1 == 1
}

#[inline]
pub(super) fn flip(words: &mut [u64], hole: usize) {
    words[hole / 64] ^= 1 << (hole % 64);
}

/// A short list for each hole, all in one allocation.
pub(super) struct ByHole<T> {
    first: Vec<usize>,
    items: Vec<T>,
}

impl<T> ByHole<T> {
    /// The items must come in the order of their holes.
    pub(super) fn new(board: &Board, sorted: impl Iterator<Item = (usize, T)>) -> Self {
        let (mut first, mut items) = (Vec::new(), Vec::new());
        for (hole, item) in sorted {
            first.resize(hole + 1, items.len());
            items.push(item);
        }
        first.resize(board.holes().len() + 1, items.len());
        Self { first, items }
    }

    #[inline]
    pub(super) fn of(&self, hole: usize) -> &[T] {
        &self.items[self.first[hole]..self.first[hole + 1]]
    }
}

/// For each hole, the `[middle, far end]` of each line that ends there.
pub(super) type Lines = ByHole<[u32; 2]>;

pub(super) fn lines(board: &Board) -> Lines {
    Lines::new(board, board.triples().map(|[from, over, to]| (from, [over as u32, to as u32])))
}
