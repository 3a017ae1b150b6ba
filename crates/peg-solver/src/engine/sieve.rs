//! Pagoda functions, applied to a whole row at once.

use super::layer::{Layer, Row};
use super::word_map::{Kernel, Task};
use super::{Key, Space, ones};
use crate::Limit;
use crate::meter::Claim;
use crate::screens::Bound;

const LANES: usize = 32;
/// The inner weights of a bound may span this many values. Few span more, and those are left out.
const SPAN: usize = 128;

pub(super) struct Sieve {
    bounds: usize,
    /// For each bound, what the inner pegs must weigh above their least if no outer hole has a peg.
    shortfalls: [i32; LANES],
    /// For each chunk of a key and each value of it, its weight under each bound.
    chunk_weights: Vec<[i32; LANES]>,
    /// For each bucket, bound and shortfall, the patterns that make it up.
    enough: Vec<[u64; SPAN]>,
    _claim: Claim,
}

impl Sieve {
    pub(super) fn new<K: Key>(space: &Space<K>, mut bounds: Vec<Bound>) -> Result<Self, Limit> {
        let Space { game, split, .. } = space;
        let weight = |bound: &Bound, hole: usize| bound.weights[game.holes[hole]];
        bounds.retain(|bound| {
            let size = |holes: &[usize]| {
                holes
                    .iter()
                    .map(|&hole| u128::from(weight(bound, hole).unsigned_abs()))
                    .sum::<u128>()
            };
            size(&split.inner) < SPAN as u128 - 1
                && size(&split.outer) + u128::from(bound.least.unsigned_abs()) < 1 << 30
        });
        bounds.truncate(LANES);
        let chunk_values = split.outer.len().div_ceil(K::CHUNK_BITS) << K::CHUNK_BITS;
        let claim = space
            .meter
            .claim(chunk_values * 4 * LANES + split.buckets.len() * bounds.len() * 8 * SPAN)?;

        let lanes = |lane: &dyn Fn(&Bound) -> i64| {
            std::array::from_fn(|at| bounds.get(at).map_or(0, lane) as i32)
        };
        let lightest =
            |bound: &Bound| split.inner.iter().map(|&hole| weight(bound, hole).min(0)).sum::<i64>();
        let chunk_weight = |cell: usize| {
            let (first, value) =
                ((cell >> K::CHUNK_BITS) * K::CHUNK_BITS, cell % (1 << K::CHUNK_BITS));
            let holes = || ones(value as u64).filter_map(|bit| split.outer.get(first + bit));
            lanes(&|bound| holes().map(|&hole| weight(bound, hole)).sum())
        };
        let enough = |patterns: &[u16], bound: &Bound| {
            let mut enough = [0; SPAN];
            for (bit, &pattern) in patterns.iter().enumerate() {
                let inner: i64 =
                    ones(pattern.into()).map(|bit| weight(bound, split.inner[bit])).sum();
                enough[..=(inner - lightest(bound)) as usize]
                    .iter_mut()
                    .for_each(|word| *word |= 1 << bit);
            }
            enough
        };
        Ok(Self {
            bounds: bounds.len(),
            shortfalls: lanes(&|bound| bound.least - lightest(bound)),
            chunk_weights: (0..chunk_values).map(chunk_weight).collect(),
            enough: split
                .buckets
                .iter()
                .flat_map(|patterns| bounds.iter().map(|bound| enough(patterns, bound)))
                .collect(),
            _claim: claim,
        })
    }

    /// Drops the positions that fall short of a bound. The rows may then lack some images of
    /// positions that lose anyway; a position that wins keeps all of its images, as they win too.
    pub(super) fn sift<K: Key>(
        &self,
        space: &Space<K>,
        mut layer: Layer<K>,
    ) -> Result<Layer<K>, Limit> {
        let pegs = layer.pegs;
        let shards: Vec<_> = layer.shards.iter_mut().map(std::sync::Mutex::new).collect();
        space.meter.map(shards.len(), |shard| {
            let mut shard = crate::meter::lock(&shards[shard]);
            space.run(Sift { sieve: self, space, pegs, rows: &mut shard.rows });
            shard.rows.retain(|row| row.word != 0);
            shard.rows.shrink_to_fit();
            let size = shard.rows.len() * space.sharding.row_size;
            shard.claim.resize(size)?;
            space.meter.spend(0)
        })?;
        Ok(layer)
    }
}

struct Sift<'a, K> {
    sieve: &'a Sieve,
    space: &'a Space<K>,
    pegs: usize,
    rows: &'a mut [Row<K>],
}

impl<K: Key> Task for Sift<'_, K> {
    type Output = ();

    #[inline(always)]
    fn run(self, _: impl Kernel) {
        let Self { sieve, space, pegs, rows } = self;
        for row in rows {
            let mut shortfalls = sieve.shortfalls;
            for (chunk, weights) in sieve.chunk_weights.chunks_exact(1 << K::CHUNK_BITS).enumerate()
            {
                let weights = &weights[row.key.chunk(chunk)];
                shortfalls
                    .iter_mut()
                    .zip(weights)
                    .for_each(|(shortfall, weight)| *shortfall -= weight);
            }
            let enough =
                &sieve.enough[space.bucket(&row.key, pegs) * sieve.bounds..][..sieve.bounds];
            for (enough, shortfall) in enough.iter().zip(shortfalls) {
                row.word &= enough[shortfall.clamp(0, SPAN as i32 - 1) as usize];
            }
        }
    }
}
