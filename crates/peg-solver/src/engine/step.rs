//! What each jump does to a row.

use super::collector::Batch;
use super::layer::Row;
use super::orbits::{Images, LANES, Orbits, least};
use super::word_map::{Kernel, MapTable, Task};
use super::{Key, Space, Way, ones};
use crate::Limit;
use crate::meter::Claim;

/// The jumps of a game, made forwards or taken back. Those that touch an outer hole come first.
pub(super) struct Steps<K> {
    /// The game's number for each.
    pub(super) jumps: Vec<usize>,
    /// For each, its number among the different changes to an inner pattern.
    pub(super) changes: Vec<usize>,
    pub(super) maps: MapTable,
    /// For each that touches an outer hole: the bits of the key that it flips, what they must be
    /// beforehand, and the images of the flipped bits.
    flips: Vec<K>,
    needs: Vec<K>,
    flip_images: Vec<[K; LANES]>,
    _claim: Claim,
}

impl<K: Key> Steps<K> {
    pub(super) fn new(space: &Space<K>, way: Way) -> Result<Self, Limit> {
        let Space { game, split, .. } = space;
        let keys = (2 * game.jumps.len()).saturating_mul(K::size(split.key_bits()));
        let keys = keys.saturating_add(Orbits::<K>::size(game, split, game.jumps.len()));
        let mut claim = space.meter.claim(keys)?;

        let is_outer = |hole: &usize| !split.inner.contains(hole);
        let mut jumps: Vec<_> = (0..game.jumps.len()).collect();
        jumps.sort_by_key(|&jump| !game.jumps[jump].iter().any(is_outer));

        let (mut flips, mut needs, mut flip_images) = (Vec::new(), Vec::new(), Vec::new());
        let (mut changes, mut distinct) = (Vec::new(), Vec::new());
        for holes in jumps.iter().map(|&jump| &game.jumps[jump]) {
            space.meter.spend(0)?;
            let pegs = if way == Way::Forwards { &holes[..2] } else { &holes[2..] };
            let (flip, inner_flip) = space.key_and_pattern(*holes);
            let (need, inner_need) = space.key_and_pattern(pegs.iter().copied());
            let change = (inner_flip, inner_need);
            changes.push(distinct.iter().position(|&known| known == change).unwrap_or_else(|| {
                distinct.push(change);
                distinct.len() - 1
            }));
            if holes.iter().any(is_outer) {
                flip_images.extend(
                    space
                        .orbits
                        .images_of_bits(holes.iter().filter_map(|&hole| split.key_bit(hole))),
                );
                flips.push(flip);
                needs.push(need);
            }
        }
        claim.resize(keys + MapTable::size(split, distinct.len()))?;
        let maps = MapTable::new(split, distinct.len(), |change, pattern| {
            let (flip, need) = distinct[change];
            (pattern & flip == need).then_some(pattern ^ flip)
        });
        Ok(Self { jumps, changes, maps, flips, needs, flip_images, _claim: claim })
    }

    /// How many steps change the key. The others follow them.
    #[inline(always)]
    pub(super) fn outer(&self) -> usize {
        self.flips.len()
    }

    /// Which of the up to 64 outer steps from `first` on the key allows, as a set of bits.
    #[inline(always)]
    pub(super) fn allowed(&self, key: &K, first: usize) -> u64 {
        let last = self.outer().min(first + 64);
        let tests = self.flips[first..last].iter().zip(&self.needs[first..last]);
        let mut allowed = 0;
        for (bit, (flip, need)) in tests.enumerate() {
            allowed |= u64::from(key.shows(flip, need)) << bit;
        }
        allowed
    }

    /// The least image of the key after an outer step, and the symmetry that gives it.
    #[inline(always)]
    pub(super) fn key_after(&self, step: usize, key: &K, images: &Images<K>) -> (K, usize) {
        match images.len() {
            0 => (key.xor(&self.flips[step]), 0),
            1 => least(&images[..1], std::slice::from_ref(&self.flip_images[step])),
            groups => least(images, &self.flip_images[step * groups..][..groups]),
        }
    }
}

/// Makes every step from some rows, and counts the positions that were left.
pub(super) struct Expand<'a, K> {
    pub(super) space: &'a Space<K>,
    pub(super) steps: &'a Steps<K>,
    pub(super) pegs: usize,
    pub(super) rows: &'a [Row<K>],
    pub(super) batch: &'a mut Batch<K>,
}

impl<K: Key> Task for Expand<'_, K> {
    type Output = usize;

    #[inline(always)]
    fn run(self, kernel: impl Kernel) -> usize {
        let Self { space, steps, pegs, rows, batch } = self;
        let mut images = space.orbits.scratch();
        let mut positions = 0;
        for &Row { ref key, word } in rows {
            positions += word.count_ones() as usize;
            let bucket = space.bucket(key, pegs);
            space.orbits.images(key, &mut images);

            let mut stayed = 0;
            for &change in &steps.changes[steps.outer()..] {
                stayed |= kernel.apply(steps.maps.get(bucket, change), word);
            }
            if stayed != 0 {
                batch.push(key.clone(), stayed);
            }

            for first in (0..steps.outer()).step_by(64) {
                for step in ones(steps.allowed(key, first)).map(|bit| first + bit) {
                    let map = steps.maps.get(bucket, steps.changes[step]);
                    if word & map.1.sources == 0 {
                        continue;
                    }
                    let mut moved = kernel.apply(map, word);
                    let (key, symmetry) = steps.key_after(step, key, &images);
                    if !images.is_empty() {
                        moved = kernel.apply(space.turns.get(map.1.bucket, symmetry), moved);
                    }
                    batch.push(key, moved);
                }
            }
        }
        positions
    }
}
