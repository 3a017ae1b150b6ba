//! The sizes past which a board is refused, or its drawing is cropped.

pub use peg_core::limits::{MAX_ARM, MAX_DRAWN_EXTENT, MAX_DRAWN_HOLES};
