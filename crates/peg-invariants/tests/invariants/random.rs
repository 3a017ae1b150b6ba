//! Random small problems of every kind, and a plain search to judge them by.

use std::collections::HashSet;

use peg_invariants::{Board, Goal, Lattice, Position, Problem};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};

pub(crate) fn for_all(cases: u64, property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 7)).tests(cases).quickcheck(property);
}

pub(crate) fn below(g: &mut Gen, bound: usize) -> usize {
    *g.choose(&(0..bound).collect::<Vec<_>>()).unwrap()
}

/// Up to 16 holes, on any lattice or none, perhaps in pieces.
pub(crate) fn board(g: &mut Gen) -> Board {
    loop {
        let lattices = [Lattice::Square, Lattice::Square, Lattice::Diagonal, Lattice::Triangle];
        let board = if let Some(&lattice) = lattices.get(below(g, 5)) {
            let (height, width) = *g.choose(&[(4, 4), (3, 5), (2, 7), (1, 9), (3, 4)]).unwrap();
            let (gaps, cells) = (below(g, 3), (0..height * width).map(|i| (i / width, i % width)));
            Board::new(lattice, cells.filter(|_| below(g, 10) >= gaps).collect::<Vec<_>>())
        } else {
            let holes = 5 + below(g, 7);
            let lines: Vec<_> =
                (0..below(g, 10)).map(|_| [(); 3].map(|()| below(g, holes))).collect();
            Board::from_triples(holes, &lines)
        };
        if let Ok(board) = board {
            return board;
        }
    }
}

pub(crate) fn position(g: &mut Gen, board: &Board) -> Position {
    let density = 2 + below(g, 8);
    Position::from_fn(board, |_| below(g, 10) < density)
}

pub(crate) fn goal(g: &mut Gen, board: &Board) -> Goal {
    let (kind, count) = (below(g, 4), below(g, 4));
    let mut hole = || *g.choose(board.holes()).unwrap();
    match kind {
        0 => Goal::OnePeg,
        1 => Goal::Finish(hole()),
        2 => Goal::Exact(Position::new(board, (0..count).map(|_| hole())).unwrap()),
        _ => Goal::Cover((0..=count).map(|_| hole()).collect()),
    }
}

/// A problem, and the positions of one of its solutions from the goal back to the start.
#[derive(Clone, Debug)]
pub(crate) struct PlayedBack(pub(crate) Problem, pub(crate) Vec<Position>);

impl PlayedBack {
    pub(crate) fn on(g: &mut Gen, board: &Board) -> Self {
        let goal = goal(g, board);
        let end = match &goal {
            Goal::Finish(hole) => Position::new(board, [*hole]).unwrap(),
            Goal::Exact(end) => end.clone(),
            Goal::Cover(holes) => {
                let others = board.holes().iter().filter(|_| below(g, 8) == 0);
                Position::new(board, holes.iter().chain(others).copied()).unwrap()
            }
            _ => Position::new(board, g.choose(board.holes()).copied()).unwrap(),
        };
        let (mut path, mut position) = (vec![end.clone()], end);
        for _ in 0..below(g, 2 * board.holes().len()) {
            let Some(&jump) = g.choose(&position.legal_undos().collect::<Vec<_>>()) else { break };
            position.undo(jump).unwrap();
            path.push(position.clone());
        }
        Self(Problem::new(position, goal).unwrap(), path)
    }
}

impl Arbitrary for PlayedBack {
    fn arbitrary(g: &mut Gen) -> Self {
        let board = match below(g, 12) {
            0 => Board::english(),
            1 => Board::triangle(6).unwrap(),
            2 => Board::cross([4, 1, 0, 1]).unwrap(),
            _ => board(g),
        };
        Self::on(g, &board)
    }
}

pub(crate) fn is_solvable(problem: &Problem) -> bool {
    let (mut seen, mut waiting) = (HashSet::new(), vec![problem.start().clone()]);
    while let Some(position) = waiting.pop() {
        if problem.goal().is_met_by(&position) {
            return true;
        }
        for jump in position.legal_jumps() {
            let mut next = position.clone();
            next.play(jump).unwrap();
            if seen.insert(next.clone()) {
                waiting.push(next);
            }
        }
    }
    false
}
