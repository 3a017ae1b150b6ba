//! The complete search: layers of positions with equal numbers of pegs, 64 positions at a time.
//!
//! The holes are split in two. Up to twelve are *inner*; the rest are *outer*. A [`Row`] holds the
//! positions of a layer that agree on the outer holes, which form its key. All positions of a layer
//! have the same number of pegs and the same class, so the key fixes both for the inner holes too.
//! That leaves a *bucket* of at most 64 possible inner patterns, and the row has one bit for each.
//!
//! A jump then acts on a whole row at once. It flips bits of the key, and moves the row's bits to
//! the places of the changed patterns in their bucket: one [`WordMap`](word_map::WordMap). The split
//! is chosen so that each symmetry keeps inner holes inner, so a symmetry acts in the same way, and
//! only the least key of each orbit is stored.
//!
//! [`Row`]: layer::Row

mod collector;
mod edges;
mod fold;
mod index;
mod key;
mod layer;
mod meet;
mod orbits;
mod sieve;
mod simd;
mod space;
mod split;
mod step;
mod tally;
#[cfg(test)]
mod tests;
mod walk;
mod winning;
mod word_map;

use crate::game::Game;
pub(crate) use fold::{Edge, Fold, Values};
pub(crate) use key::{Key, ones};
pub(crate) use meet::{AnyMeeting, Outcome};
pub(crate) use space::Space;
pub(crate) use walk::{Walk, Way};
pub(crate) use winning::Winning;

/// Evaluates `$body` with `$space` bound to the [`Space`] of `$game`, on the narrowest key that
/// fits. The body must give a `Result<_, Limit>`.
macro_rules! with_space {
    ($game:expr, $meter:expr, |$space:ident| $body:expr) => {{
        use $crate::engine::AnySpace;
        AnySpace::new($game, $meter).and_then(|space| match space {
            AnySpace::Narrow($space) => $body,
            AnySpace::Wide($space) => $body,
        })
    }};
}

pub(crate) use space::AnySpace;
pub(crate) use with_space;
