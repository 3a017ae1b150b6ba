//! A start, cut down to the holes and jumps that play from it can use.

use peg_core::{Hole, Position, Symmetry};
use peg_invariants::Classes;

/// More invariants than this are not worth indexing by; ordinary boards have at most four.
const MOST_INVARIANTS: usize = 8;

/// What the search needs to know of a board. Holes are numbered among the live ones.
#[derive(Clone)]
pub(crate) struct Game {
    pub(crate) start: Position,
    /// The board index of each hole that can ever hold a peg, rising.
    pub(crate) holes: Vec<usize>,
    /// `[from, over, to]`, sorted by their ends.
    pub(crate) jumps: Vec<[usize; 3]>,
    /// Where each symmetry sends each hole, the identity first.
    pub(crate) symmetries: Vec<Vec<usize>>,
    /// What a peg on each hole adds to the class, a bit for each invariant.
    pub(crate) classes: Vec<u8>,
}

impl Game {
    /// The symmetries must be a group that fixes the start; none stands for the identity alone.
    pub(crate) fn new(start: &Position, symmetries: &[Symmetry]) -> Self {
        Self::with_jumps(start, symmetries, start.board().triples().collect())
    }

    /// The game in which only these jumps of the board may be made.
    pub(crate) fn with_jumps(
        start: &Position,
        symmetries: &[Symmetry],
        jumps: Vec<[usize; 3]>,
    ) -> Self {
        let live = live_holes(start, &jumps);
        let holes: Vec<_> = (0..live.len()).filter(|&hole| live[hole]).collect();
        let mut number = vec![0; live.len()];
        holes.iter().enumerate().for_each(|(index, &hole)| number[hole] = index);

        let jumps = jumps.into_iter().filter(|jump| jump.iter().all(|&hole| live[hole]));
        let moved = symmetries.iter().skip(1).map(|symmetry| {
            let images = symmetry.indices().enumerate().filter(|&(hole, _)| live[hole]);
            images.map(|(_, image)| number[image]).collect()
        });
        let classes = class_bits(start);
        Self {
            start: start.clone(),
            jumps: jumps.map(|jump| jump.map(|hole| number[hole])).collect(),
            symmetries: std::iter::once((0..holes.len()).collect()).chain(moved).collect(),
            classes: holes.iter().map(|&hole| classes[hole]).collect(),
            holes,
        }
    }

    /// The numbers of a position's pegs, or `None` if play cannot bring a peg to one of them.
    pub(crate) fn number_pegs(&self, position: &Position) -> Option<Vec<usize>> {
        position.peg_indices().map(|hole| self.holes.binary_search(&hole).ok()).collect()
    }

    /// As [`number_pegs`](Self::number_pegs), for holes of the board in reading order.
    pub(crate) fn number_holes(&self, holes: &[Hole]) -> Option<Vec<usize>> {
        let number = |&hole| self.holes.binary_search(&self.start.board().index(hole).ok()?).ok();
        holes.iter().map(number).collect()
    }

    /// The `(from, to)` on the board of the jumps with these numbers.
    pub(crate) fn ends<'a>(
        &'a self,
        jumps: &'a [usize],
    ) -> impl Iterator<Item = (Hole, Hole)> + 'a {
        let hole = |number: usize| self.start.board().holes()[self.holes[number]];
        jumps.iter().map(move |&jump| (hole(self.jumps[jump][0]), hole(self.jumps[jump][2])))
    }

    /// The number of a jump's image under a symmetry.
    pub(crate) fn jump_image(&self, symmetry: usize, jump: usize) -> Option<usize> {
        let [from, _, to] = self.jumps[jump].map(|hole| self.symmetries[symmetry][hole]);
        self.jumps.binary_search_by_key(&(from, to), |jump| (jump[0], jump[2])).ok()
    }

    /// The holes on which a lone peg has the class of these pegs.
    pub(crate) fn lone_pegs_in_class(&self, pegs: &[usize]) -> Vec<usize> {
        let class = self.class(pegs);
        (0..self.holes.len()).filter(|&hole| self.classes[hole] == class).collect()
    }

    pub(crate) fn class(&self, pegs: &[usize]) -> u8 {
        pegs.iter().fold(0, |class, &hole| class ^ self.classes[hole])
    }
}

/// A jump can only land where two live holes point, and a game has fewer jumps than pegs. So a few
/// pegs on a vast board cost no more than on a small one.
fn live_holes(start: &Position, jumps: &[[usize; 3]]) -> Vec<bool> {
    let mut live = vec![false; start.board().holes().len()];
    let mut fresh: Vec<_> = start.peg_indices().collect();
    let mut feeding: Vec<_> =
        jumps.iter().flat_map(|&[from, over, to]| [[from, over, to], [over, from, to]]).collect();
    feeding.sort_unstable();
    for _ in 0..start.peg_count() {
        fresh.iter().for_each(|&hole| live[hole] = true);
        let fed = |&hole: &usize| {
            let first = feeding.partition_point(|jump| jump[0] < hole);
            feeding[first..].iter().take_while(move |jump| jump[0] == hole)
        };
        let landings = fresh.iter().flat_map(fed).filter(|jump| live[jump[1]] && !live[jump[2]]);
        fresh = landings.map(|jump| jump[2]).collect();
        fresh.sort_unstable();
        fresh.dedup();
    }
    live
}

/// All of the invariants or none: a part of them would not be carried to itself by a symmetry.
fn class_bits(start: &Position) -> Vec<u8> {
    let board = start.board();
    let classes = Classes::new(board);
    let mut bits = vec![0; board.holes().len()];
    if classes.invariants().nth(MOST_INVARIANTS).is_none() {
        for (bit, invariant) in classes.invariants().enumerate() {
            let holes = invariant.iter().filter_map(|&hole| board.index(hole).ok());
            holes.for_each(|hole| bits[hole] |= 1 << bit);
        }
    }
    bits
}
