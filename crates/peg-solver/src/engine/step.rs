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
    /// For each that touches an outer hole: the bits of the key that it flips, and their images.
    flips: Vec<K>,
    flip_images: Vec<[K; LANES]>,
    /// For each 64 outer steps, each chunk of a key and each value of it: the steps that it allows.
    allowed: Vec<u64>,
    chunks: usize,
    _claim: Claim,
}

impl<K: Key> Steps<K> {
    pub(super) fn new(space: &Space<K>, way: Way) -> Result<Self, Limit> {
        let Space { game, split, .. } = space;
        let chunks = split.outer.len().div_ceil(K::CHUNK_BITS);
        let allowed_cells = (game.jumps.len().div_ceil(64) << K::CHUNK_BITS).saturating_mul(chunks);
        let keys = game
            .jumps
            .len()
            .saturating_mul(K::size(split.key_bits()))
            .saturating_add(allowed_cells.saturating_mul(8));
        let keys = keys.saturating_add(Orbits::<K>::size(game, split, game.jumps.len()));
        let mut claim = space.meter.claim(keys)?;

        let is_outer = |hole: &usize| !split.inner.contains(hole);
        let mut jumps: Vec<_> = (0..game.jumps.len()).collect();
        jumps.sort_by_key(|&jump| !game.jumps[jump].iter().any(is_outer));

        let (mut flips, mut flip_images, mut allowed) =
            (Vec::new(), Vec::new(), vec![0; allowed_cells]);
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
                let tables = &mut allowed[flips.len() / 64 * chunks << K::CHUNK_BITS..]
                    [..chunks << K::CHUNK_BITS];
                for (cell, allowed) in tables.iter_mut().enumerate() {
                    let chunk = cell >> K::CHUNK_BITS;
                    *allowed |= u64::from(cell & flip.chunk(chunk) == need.chunk(chunk))
                        << (flips.len() % 64);
                }
                flips.push(flip);
            }
        }
        claim.resize(keys + MapTable::size(split, distinct.len()))?;
        let maps = MapTable::new(split, distinct.len(), |change, pattern| {
            let (flip, need) = distinct[change];
            (pattern & flip == need).then_some(pattern ^ flip)
        });
        Ok(Self { jumps, changes, maps, flips, flip_images, allowed, chunks, _claim: claim })
    }

    /// How many steps change the key. The others follow them.
    #[inline(always)]
    pub(super) fn outer(&self) -> usize {
        self.flips.len()
    }

    /// Which of the up to 64 outer steps from `first` on the key allows, as a set of bits.
    #[inline(always)]
    fn allowed(&self, key: &K, first: usize) -> u64 {
        let mut allowed = u64::MAX;
        for chunk in 0..self.chunks {
            allowed &= self.allowed
                [(first / 64 * self.chunks + chunk) << K::CHUNK_BITS | key.chunk(chunk)];
        }
        allowed
    }

    /// Makes each outer step that the key allows, and gives `visit` the step, the symmetry that
    /// leads to the least image, and the resulting row. That may be empty: a test here would be
    /// mispredicted so often that it costs more than the work that it saves.
    #[inline(always)]
    pub(super) fn leave(
        &self,
        kernel: impl Kernel,
        space: &Space<K>,
        (key, bucket, word): (&K, usize, u64),
        images: &mut Images<K>,
        mut visit: impl FnMut(usize, usize, Row<K>),
    ) {
        space.orbits.images(key, images);
        let changes = &self.changes[..self.outer()];
        let mut first = 0;
        while first < changes.len() {
            let allowed = ones(self.allowed(key, first));
            match &*images {
                [] => {
                    for bit in allowed {
                        let step = first + bit;
                        let word = kernel.apply(self.maps.get(bucket, changes[step]), word);
                        visit(step, 0, Row { key: key.xor(&self.flips[step]), word });
                    }
                }
                images => {
                    let (groups, own) = (images.len(), images[0].clone());
                    for bit in allowed {
                        let step = first + bit;
                        let (key, symmetry) = match groups {
                            1 => least(
                                std::slice::from_ref(&own),
                                std::slice::from_ref(&self.flip_images[step]),
                            ),
                            _ => least(images, &self.flip_images[step * groups..][..groups]),
                        };
                        let map = self.maps.get(bucket, changes[step]);
                        let word = kernel.apply(
                            space.turns.get(map.bucket(), symmetry),
                            kernel.apply(map, word),
                        );
                        visit(step, symmetry, Row { key, word });
                    }
                }
            }
            first += 64;
        }
    }
}

/// How many new rows gather before they are dealt to their shards.
const BUFFERED: usize = 256;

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
        let mut made = vec![Row { key: K::zero(0), word: 0 }; BUFFERED + steps.outer() + 1];
        let mut count = 0;
        for &Row { ref key, word } in rows {
            positions += word.count_ones() as usize;
            let bucket = space.bucket(key, pegs);
            let mut stayed = 0;
            for &change in &steps.changes[steps.outer()..] {
                stayed |= kernel.apply(steps.maps.get(bucket, change), word);
            }
            let mut keep = |row: Row<K>| {
                made[count] = row;
                count += 1;
            };
            keep(Row { key: key.clone(), word: stayed });
            steps.leave(
                kernel,
                space,
                (key, bucket, word),
                &mut images,
                #[inline(always)]
                |_, _, row| keep(row),
            );
            if count >= BUFFERED {
                batch.extend(&mut made[..std::mem::take(&mut count)]);
            }
        }
        batch.extend(&mut made[..count]);
        positions
    }
}
