//! Where a beam starts, and what it aims for.

use crate::game::Game;

/// Holes are given by their numbers in the game, rising.
pub(super) enum Target {
    Exact(Vec<usize>),
    /// One peg, which by its class can only be on one of these holes.
    OnePeg(Vec<usize>),
    Cover(Vec<usize>),
}

pub(super) struct Course {
    pub(super) start: Vec<usize>,
    pub(super) target: Target,
    /// The holes that must end with pegs, as bits.
    pub(super) wanted: Vec<u64>,
}

impl Course {
    pub(super) fn new(game: &Game, start: Vec<usize>, target: Target) -> Self {
        let wanted = match &target {
            Target::Exact(holes) | Target::Cover(holes) => bits(game, holes),
            Target::OnePeg(_) => bits(game, &[]),
        };
        Self { start, target, wanted }
    }

    /// The length of a solution or, for a cover, of the longest possible.
    pub(super) fn most_jumps(&self) -> usize {
        self.start.len().saturating_sub(match &self.target {
            Target::Exact(holes) | Target::Cover(holes) => holes.len(),
            Target::OnePeg(_) => 1,
        })
    }
}

/// A set of holes as words.
pub(super) fn bits(game: &Game, holes: &[usize]) -> Vec<u64> {
    let mut words = vec![0; game.holes.len().div_ceil(64).max(1)];
    holes.iter().for_each(|&hole| flip(&mut words, hole));
    words
}

#[inline]
pub(super) fn flip(words: &mut [u64], hole: usize) {
    words[hole / 64] ^= 1 << (hole % 64);
}

#[inline]
pub(super) fn has(words: &[u64], hole: usize) -> bool {
    words[hole / 64] >> (hole % 64) & 1 == 1
}
