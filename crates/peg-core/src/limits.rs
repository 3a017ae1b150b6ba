//! The sizes past which input is refused, before anything large is allocated.

/// The most holes on a board.
pub const MAX_HOLES: usize = 4_000_000;

/// The most rows, and the most columns, in a board's bounding box.
pub const MAX_EXTENT: u32 = 4_000_000;

/// The longest arm of a cross board.
pub const MAX_ARM: u32 = 100_000;

/// The most triples in a board that is given as a list of them.
pub const MAX_TRIPLES: usize = 4_000_000;

/// The most bytes in one text: a picture, or a list of moves.
pub const MAX_TEXT_BYTES: usize = 64 << 20;
