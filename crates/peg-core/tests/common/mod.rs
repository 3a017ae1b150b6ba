//! Seeded random boards, and plain geometry that shares nothing with the library.

// Each test file uses its own part of this.
#![allow(dead_code, unreachable_pub)]

use std::collections::BTreeSet;

use peg_core::{Board, Goal, Hole, Lattice, Position, Problem, Solution};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

pub const LATTICES: [Lattice; 3] = [Lattice::Square, Lattice::Diagonal, Lattice::Triangle];

pub fn check(cases: u64, property: impl Testable) {
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(40, 1))
        .tests(cases)
        .max_tests(cases)
        .quickcheck(property);
}

pub fn below(g: &mut Gen, end: usize) -> usize {
    // Several draws, as each one favours extreme values.
    (0..3).map(|_| u32::arbitrary(g) as usize % end).sum::<usize>() % end
}

pub fn pick<T: Clone>(g: &mut Gen, choices: &[T]) -> T {
    g.choose(choices).unwrap().clone()
}

pub fn hole(name: &str) -> Hole {
    name.parse().unwrap()
}

/// A position on a blob of up to 11 by 11 cells, from solid to scattered, or on a named board.
#[derive(Clone, Debug)]
pub struct AnyPosition(pub Position);

impl Arbitrary for AnyPosition {
    fn arbitrary(g: &mut Gen) -> Self {
        let board = if below(g, 5) == 0 {
            let names = ["english", "french", "diamond", "triangle:6", "cross:3,0,1,2", "rect:8x8"];
            pick(g, &names).parse().unwrap()
        } else {
            let (rows, columns, gaps) = (below(g, 11) as i32, below(g, 11) as i32, below(g, 7));
            let cells = (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column)));
            let mut cells: Vec<_> = cells.filter(|_| below(g, 10) >= gaps).collect();
            cells.push((rows / 2, columns / 2));
            Board::new(pick(g, &LATTICES), cells).unwrap()
        };
        Self(Position::from_fn(&board, |_| below(g, 3) > 0))
    }
}

/// Random play, with wherever it ends as the goal.
#[derive(Clone, Debug)]
pub struct AnySolution(pub Solution);

impl Arbitrary for AnySolution {
    fn arbitrary(g: &mut Gen) -> Self {
        let AnyPosition(start) = AnyPosition::arbitrary(g);
        let (mut end, mut jumps) = (start.clone(), Vec::new());
        while let Some(&jump) = g.choose(&end.legal_jumps().collect::<Vec<_>>()) {
            jumps.push(end.play(jump).unwrap());
        }
        let goal = match end.pegs().collect::<Vec<_>>()[..] {
            [last] => pick(g, &[Goal::OnePeg, Goal::Finish(last)]),
            ref pegs => pick(g, &[Goal::Cover(pegs.to_vec()), Goal::Exact(end.clone())]),
        };
        Self(Solution::new(&Problem::new(start, goal).unwrap(), jumps).unwrap())
    }
}

/// Every three holes in line, found by comparing the coordinates of all pairs.
pub fn plain_jumps(board: &Board) -> BTreeSet<[Hole; 3]> {
    let holes: BTreeSet<_> = board.holes().iter().copied().collect();
    let mut jumps = BTreeSet::new();
    for (&from, &to) in holes.iter().flat_map(|from| holes.iter().map(move |to| (from, to))) {
        let down = i64::from(to.row()) - i64::from(from.row());
        let right = i64::from(to.column()) - i64::from(from.column());
        let in_line = match (down, right) {
            (0, 2 | -2) | (2 | -2, 0) => true,
            (2, 2) | (-2, -2) => board.lattice() != Some(Lattice::Square),
            (2, -2) | (-2, 2) => board.lattice() == Some(Lattice::Diagonal),
            _ => false,
        };
        let over = Hole::new((from.row() + to.row()) / 2, (from.column() + to.column()) / 2);
        if in_line && holes.contains(&over) {
            jumps.insert([from, over, to]);
        }
    }
    jumps
}

/// The same holes and jumps, with the geometry forgotten.
pub fn as_triples(board: &Board) -> Board {
    Board::from_triples(board.holes().len(), &board.triples().collect::<Vec<_>>()).unwrap()
}
