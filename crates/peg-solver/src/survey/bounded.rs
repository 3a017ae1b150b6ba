//! Reading lists of answers. A few bytes can name a vast board, and each answer builds its own, so
//! the size of the text does not bound the memory.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::Answer;

/// The holes in the answers of the largest survey of either scope.
const MAX_HOLES_IN_ALL: usize = 1_000_000;

pub(crate) trait HoldsBoards {
    /// The holes of all its boards, where a tiny board counts for its tables too.
    fn holes(&self) -> usize;
}

impl HoldsBoards for Answer {
    fn holes(&self) -> usize {
        self.problem().board().holes().len().max(32)
    }
}

pub(crate) fn read_bounded<'de, D: Deserializer<'de>, T: Deserialize<'de> + HoldsBoards>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_seq(Bounded(PhantomData))
}

struct Bounded<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de> + HoldsBoards> Visitor<'de> for Bounded<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of answers")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
        let (mut items, mut holes) = (Vec::new(), 0);
        while let Some(item) = list.next_element::<T>()? {
            holes += item.holes();
            if holes > MAX_HOLES_IN_ALL {
                return Err(A::Error::custom(format_args!(
                    "the answers' boards have more than {MAX_HOLES_IN_ALL} holes in all, the limit,"
                )));
            }
            items.push(item);
        }
        Ok(items)
    }
}
