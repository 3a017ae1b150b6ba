//! From a hole to its place in the reading order.

use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::Hole;

pub(crate) enum Index {
    /// Every row is one unbroken run, as on all the named boards. On a large board this is far
    /// smaller than a hash table, and stays in the cache.
    Runs(Vec<Run>),
    Scattered(HashMap<Hole, u32>),
}

pub(crate) struct Run {
    first_column: u32,
    first_index: u32,
    length: u32,
}

impl Index {
    /// The holes must be sorted and distinct.
    pub(crate) fn new(holes: &[Hole]) -> Self {
        let mut next_index = 0;
        let run = |(row, holes): (u32, &[Hole])| {
            let (first, length, first_index) = (holes[0], holes.len() as u32, next_index);
            next_index += length;
            (first.row() == row).then_some(Run {
                first_column: first.column(),
                first_index,
                length,
            })
        };
        let touch = |a: &Hole, b: &Hole| *b == Hole::new(a.row(), a.column() + 1);
        let runs: Option<_> = (0..).zip(holes.chunk_by(touch)).map(run).collect();
        runs.map_or_else(|| Self::Scattered(holes.iter().copied().zip(0..).collect()), Self::Runs)
    }

    #[inline]
    pub(crate) fn get(&self, hole: Hole) -> Option<u32> {
        match self {
            Self::Runs(runs) => {
                let run = runs.get(hole.row() as usize)?;
                let along = hole.column().checked_sub(run.first_column)?;
                (along < run.length).then(|| run.first_index + along)
            }
            Self::Scattered(indices) => indices.get(&hole).copied(),
        }
    }
}
