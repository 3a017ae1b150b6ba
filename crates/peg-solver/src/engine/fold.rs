//! A value for every winning position, computed from the goal back to the start.

use hashbrown::HashMap;
use peg_core::Position;

use super::layer::{Layer, Row};
use super::step::Steps;
use super::word_map::{Kernel, Task};
use super::{Key, Space, Way, Winning, ones};
use crate::Limit;
use crate::meter::Claim;

/// A rule for a position's value in terms of the values one jump on. Positions that a symmetry of
/// the space maps to each other must get values that correspond.
pub(crate) trait Fold: Sync {
    type Value: Clone + Send + Sync;
    /// What is remembered of a value once the layer before it is done.
    type Kept: Copy + Send + Sync;

    /// The value of a goal, or that of another position before any jump is added to it.
    fn initial(&self, is_goal: bool) -> Self::Value;

    fn add(&self, value: &mut Self::Value, edge: Edge, after: &Self::Value);

    /// Called once all jumps are added, with the board indices of the position's pegs.
    #[inline(always)]
    fn finish(&self, _value: &mut Self::Value, _pegs: impl Iterator<Item = usize>) {}

    fn keep(&self, value: &Self::Value) -> Self::Kept;

    /// The memory that one value takes.
    fn size(&self) -> usize {
        size_of::<Self::Value>()
    }
}

/// A jump between winning positions. Holes are numbered from 0 in some fixed way.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    /// The hole that the peg leaves, in the position whose value is being made.
    pub(crate) from: usize,
    /// The hole that it lands on, in the position whose value is given, which may be turned.
    pub(crate) to: usize,
}

/// Something for each position of a shard, in the order of its rows and their bits.
struct Column<T> {
    items: Vec<T>,
    _claim: Claim,
}

/// For each key of a shard, its word and the place of its first position in a [`Column`].
type Index<K> = (HashMap<K, (u64, usize)>, Claim);

/// What a [`Fold`] kept of each winning position.
pub(crate) struct Values<'a, K, F: Fold> {
    winning: &'a Winning<K>,
    /// From the last layer back.
    kept: Vec<Vec<Column<F::Kept>>>,
    /// The start's value, if it wins.
    pub(crate) start: Option<F::Value>,
}

impl<K: Key> Winning<K> {
    pub(crate) fn fold<F: Fold>(&self, fold: &F) -> Result<Values<'_, K, F>, Limit> {
        let space = &self.space;
        let steps = Steps::new(space, Way::Forwards)?;
        let (mut kept, mut after, mut index) = (Vec::new(), Vec::new(), Vec::new());
        for (done, layer) in self.layers.iter().rev().enumerate() {
            space.meter.report("following the winning positions", done, self.layers.len());
            let values = layer.map_shards(&space.meter, |shard| {
                let rows = &layer.shards[shard].rows;
                let count = rows.iter().map(|row| row.word.count_ones() as usize).sum::<usize>();
                let claim = space.meter.claim(count.saturating_mul(fold.size()))?;
                let mut items = Vec::with_capacity(count);
                for rows in rows.chunks(4096) {
                    let before = items.len();
                    let (pegs, index, after) = (layer.pegs, &index[..], &after[..]);
                    space.isa.run(Evaluate {
                        winning: self,
                        steps: &steps,
                        fold,
                        pegs,
                        rows,
                        index,
                        after,
                        values: &mut items,
                    });
                    space.meter.spend(items.len() - before)?;
                }
                Ok(Column { items, _claim: claim })
            })?;
            after = values;
            index.clear();
            index = space.index(layer)?;
            kept.push(layer.map_shards(&space.meter, |shard| {
                let values: &[F::Value] = &after[shard].items;
                let claim = space.meter.claim(values.len() * size_of::<F::Kept>())?;
                Ok(Column {
                    items: values.iter().map(|value| fold.keep(value)).collect(),
                    _claim: claim,
                })
            })?);
        }
        let start = after.into_iter().find_map(|column| column.items.into_iter().next());
        Ok(Values { winning: self, kept, start })
    }
}

impl<K: Key> Space<K> {
    fn index(&self, layer: &Layer<K>) -> Result<Vec<Index<K>>, Limit> {
        layer.map_shards(&self.meter, |shard| {
            let rows = &layer.shards[shard].rows;
            let slots = (rows.len() * 8 / 7 + 1).next_power_of_two();
            let claim =
                self.meter.claim(slots * (self.sharding.row_size + size_of::<usize>() + 1))?;
            let mut index = HashMap::with_capacity(rows.len());
            let mut first = 0;
            for row in rows {
                index.insert(row.key.clone(), (row.word, first));
                first += row.word.count_ones() as usize;
            }
            Ok((index, claim))
        })
    }
}

impl<K: Key, F: Fold> Values<'_, K, F> {
    /// What was kept for a position, if it wins. This is slow, and meant for tracing one solution.
    pub(crate) fn get(&self, position: &Position) -> Option<F::Kept> {
        let Winning { space, layers, .. } = self.winning;
        let made = space.start().peg_count().checked_sub(position.peg_count())?;
        let wanted = space.row(&space.game.number_pegs(position)?)?;
        let (shard, at) = layers.get(made)?.find(space.sharding, &wanted.key)?;
        let rows = &layers[made].shards[shard].rows;
        let first: usize = rows[..at].iter().map(|row| row.word.count_ones() as usize).sum();
        let column = &self.kept[layers.len() - 1 - made][shard];
        (rows[at].word & wanted.word != 0)
            .then(|| column.items[first + rank(rows[at].word, wanted.word)])
    }
}

/// How many bits of `word` lie below the single bit `bit`.
#[inline(always)]
fn rank(word: u64, bit: u64) -> usize {
    (word & (bit - 1)).count_ones() as usize
}

struct Evaluate<'a, K, F: Fold> {
    winning: &'a Winning<K>,
    steps: &'a Steps<K>,
    fold: &'a F,
    pegs: usize,
    rows: &'a [Row<K>],
    /// The layer one jump on, and its values; empty for the last layer.
    index: &'a [Index<K>],
    after: &'a [Column<F::Value>],
    values: &'a mut Vec<F::Value>,
}

impl<K: Key, F: Fold> Task for Evaluate<'_, K, F> {
    type Output = ();

    #[inline(always)]
    fn run(mut self, kernel: impl Kernel) {
        let Self { winning, steps, fold, .. } = self;
        let space = &winning.space;
        let mut images = space.orbits.scratch();
        for row in self.rows {
            let bucket = space.bucket(&row.key, self.pegs);
            let goals = match &winning.cover {
                Some(cover) => cover.word(&row.key, bucket),
                None if self.after.is_empty() => u64::MAX,
                None => 0,
            };
            let first = self.values.len();
            self.values.extend(ones(row.word).map(|bit| fold.initial(goals >> bit & 1 == 1)));

            let playing = row.word & !goals;
            if playing != 0 {
                let source = Source { word: row.word, playing, bucket, first };
                space.orbits.images(&row.key, &mut images);
                if let Some(target) = self.find(&row.key, 0) {
                    for step in steps.outer()..steps.changes.len() {
                        self.follow(kernel, source, step, target);
                    }
                }
                for first in (0..steps.outer()).step_by(64) {
                    for step in ones(steps.allowed(&row.key, first)).map(|bit| first + bit) {
                        if playing & steps.maps.get(bucket, steps.changes[step]).1.sources != 0 {
                            let (key, symmetry) = steps.key_after(step, &row.key, &images);
                            if let Some(target) = self.find(&key, symmetry) {
                                self.follow(kernel, source, step, target);
                            }
                        }
                    }
                }
            }
            for (value, bit) in self.values[first..].iter_mut().zip(ones(row.word)) {
                fold.finish(value, space.pegs(&row.key, bucket, bit));
            }
        }
    }
}

/// A row whose values are being made.
#[derive(Clone, Copy)]
struct Source {
    word: u64,
    /// Its positions that are not goals.
    playing: u64,
    bucket: usize,
    first: usize,
}

/// A row one jump on, and the symmetry that leads to it.
struct Target<'a, V> {
    word: u64,
    values: &'a [V],
    symmetry: usize,
}

impl<V> Clone for Target<'_, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V> Copy for Target<'_, V> {}

impl<'a, K: Key, F: Fold> Evaluate<'a, K, F> {
    #[inline(always)]
    fn find(&self, key: &K, symmetry: usize) -> Option<Target<'a, F::Value>> {
        let shard = self.winning.space.sharding.shard(key);
        let &(word, first) = self.index[shard].0.get(key)?;
        Some(Target { word, values: &self.after[shard].items[first..], symmetry })
    }

    #[inline(always)]
    fn follow(
        &mut self,
        kernel: impl Kernel,
        source: Source,
        step: usize,
        target: Target<'_, F::Value>,
    ) {
        let space = &self.winning.space;
        let jump = self.steps.maps.get(source.bucket, self.steps.changes[step]);
        let turn = space.turns.get(jump.1.bucket, target.symmetry);
        let [from, _, to] = space.game.jumps[self.steps.jumps[step]];
        let edge = Edge { from, to: space.game.symmetries[target.symmetry][to] };
        for landed in ones(kernel.apply(turn, kernel.apply(jump, source.playing)) & target.word) {
            let left = jump.0.source[usize::from(turn.0.source[landed]) % 64];
            let value = &mut self.values[source.first + rank(source.word, 1 << left)];
            self.fold.add(value, edge, &target.values[rank(target.word, 1 << landed)]);
        }
    }
}
