//! Moving the bits of a row from one bucket to another.

use super::ones;
use super::split::Split;

/// A one-to-one map from some bits of a word to bits of another. It is held both ways round:
/// vector code gathers all the results at once, and plain code scatters the set bits.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct WordMap {
    /// For each bit of the result, the bit that it comes from.
    pub(super) source: [u8; 64],
    /// For each bit that is moved, where it goes.
    pub(super) target: [u8; 64],
}

/// The small, hot part of a [`WordMap`], kept apart so that more of them stay in the cache.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    /// The bits that are moved.
    pub(super) sources: u64,
    /// The bits that are moved to.
    pub(super) targets: u64,
    /// The bucket of the result.
    pub(super) bucket: usize,
}

/// For each bucket, the maps of a list of changes to an inner pattern.
pub(super) struct MapTable {
    changes: usize,
    maps: Vec<WordMap>,
    reaches: Vec<Reach>,
}

impl MapTable {
    /// `change(number, pattern)` is what a change makes of a pattern, if it applies. Each must send
    /// all the patterns of one bucket into one bucket.
    pub(super) fn new(
        split: &Split,
        changes: usize,
        change: impl Fn(usize, u16) -> Option<u16>,
    ) -> Self {
        let cells = split.buckets.len() * changes;
        let mut maps = vec![WordMap { source: [0; 64], target: [0; 64] }; cells];
        let mut reaches = vec![Reach::default(); cells];
        for (cell, (map, reach)) in maps.iter_mut().zip(&mut reaches).enumerate() {
            for (source, &pattern) in split.buckets[cell / changes].iter().enumerate() {
                let Some(changed) = change(cell % changes, pattern) else { continue };
                let (bucket, target) = split.ranks[usize::from(changed)];
                debug_assert!(reach.sources == 0 || reach.bucket == usize::from(bucket));
                map.source[usize::from(target)] = source as u8;
                map.target[source] = target;
                reach.sources |= 1 << source;
                reach.targets |= 1 << target;
                reach.bucket = usize::from(bucket);
            }
        }
        Self { changes, maps, reaches }
    }

    /// The memory that such a table takes.
    pub(super) fn size(split: &Split, changes: usize) -> usize {
        split.buckets.len() * changes * (size_of::<WordMap>() + size_of::<Reach>())
    }

    #[inline(always)]
    pub(super) fn get(&self, bucket: usize, change: usize) -> (&WordMap, &Reach) {
        let cell = bucket * self.changes + change;
        (&self.maps[cell], &self.reaches[cell])
    }
}

/// A way to apply a [`WordMap`]. All give the same result.
pub(super) trait Kernel: Copy {
    fn apply(self, map: (&WordMap, &Reach), word: u64) -> u64;
}

/// Work to be compiled once for each kernel, with that kernel's instructions allowed throughout.
/// For that to happen `run`, and whatever hot code it calls, must be `#[inline(always)]`.
pub(super) trait Task {
    type Output;
    fn run(self, kernel: impl Kernel) -> Self::Output;
}

/// The kernel for any processor.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Kernel for Portable {
    #[inline(always)]
    fn apply(self, (map, reach): (&WordMap, &Reach), word: u64) -> u64 {
        ones(word & reach.sources).fold(0, |moved, bit| moved | 1 << map.target[bit])
    }
}
