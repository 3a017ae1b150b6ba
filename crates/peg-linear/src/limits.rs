//! The sizes past which input is refused, before anything large is allocated.

pub use peg_core::limits::{MAX_DRAWN_EXTENT, MAX_DRAWN_HOLES, MAX_TEXT_BYTES};

/// The most pegs of one colour: a million, or 60,000 on a 32-bit target, where the length of a
/// solution must still fit in a `usize`.
pub const MAX_PEGS: usize = if usize::BITS >= 64 { 1_000_000 } else { 60_000 };

/// The most moves in a text once its powers are expanded, and in a streaming check.
pub const MAX_MOVES: u64 = 2_000_000_000;

/// The most pairs of a blue and a red peg in a streaming check, which keeps two bits for each.
pub const MAX_PAIRS: u64 = 1_000_000_000;

/// The most moves in a [`Proof`](crate::Proof).
pub const MAX_PROOF_MOVES: u64 = 16_000_000;

/// The deepest nesting of brackets in a text.
pub const MAX_NESTING: usize = 64;

/// The most pegs, of both colours together, in a search.
pub const MAX_SEARCH_PEGS: usize = 56;

/// The most positions in a puzzle that is searched. This admits 11 pegs a side.
pub const MAX_SEARCH_POSITIONS: u64 = 20_000_000;
