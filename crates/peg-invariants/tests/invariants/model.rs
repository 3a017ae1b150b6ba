//! The integer model, against Bell's "Generalized Cross Boards" and Beasley's result for Wiegleb's.

use peg_invariants::{
    Board, Goal, Hole, IntegerModel, ModelOutcome, Position, Problem, RegionError, StopCause,
    UnknownHole, find_pagoda, refute_by_any,
};

use crate::{hole, tip_problem};

fn is_refuted(model: &IntegerModel) -> bool {
    match model.solve() {
        ModelOutcome::Refuted(_) => true,
        ModelOutcome::Feasible(_) => false,
        ModelOutcome::Stopped(_) => panic!("{model:?} was not settled"),
    }
}

#[test]
fn wieglebs_tip_is_refuted_with_a_checked_tree() {
    let problem = tip_problem([3; 4], 0);
    let tree = refute_by_any(&problem, || false).unwrap();
    assert_eq!((tree.kind(), tree.check(&problem)), ("tree", Ok(())));
    assert!(tree.check(&tip_problem([3; 4], 2)).is_err());
}

#[test]
fn the_tip_of_3232_has_jump_counts_that_add_up() {
    let problem = tip_problem([3, 2, 3, 2], 0);
    let ModelOutcome::Feasible(counts) = IntegerModel::new(&problem).solve() else { panic!() };
    for &hole in problem.board().holes() {
        let gained = counts.iter().map(|&(jump, times)| {
            let is = |end| i64::from(end == hole);
            i64::from(times) * (is(jump.to()) - is(jump.from()) - is(jump.over()))
        });
        assert_eq!(gained.sum::<i64>(), if problem.start().has_peg(hole) { -1 } else { 1 });
    }
}

#[test]
fn step_one_needs_the_forced_ends() {
    let mut boards = std::collections::HashSet::new();
    for (up, left) in (1..=4).flat_map(|up| (0..=4).map(move |left| (up, left))) {
        for down in 0..=up {
            let problem = tip_problem([4, up, left, down], 0);
            assert!(is_refuted(&IntegerModel::new(&problem)));
            let arms = [4, up, left, down];
            let images = (0..4).flat_map(|turn| {
                [1, 3].map(|way| [0, 1, 2, 3].map(|i| arms[(turn + way * i) % 4]))
            });
            boards.insert(images.max());
        }
    }
    assert_eq!(boards.len(), 60);
    assert!(!is_refuted(&IntegerModel::new(&tip_problem([4; 4], 0)).with_forced_ends(false)));
    assert!(is_refuted(&IntegerModel::new(&tip_problem([5; 4], 0))));
}

#[test]
fn the_callers_regions_are_used() {
    let problem = tip_problem([5; 4], 0);
    let (board, mut runs) = (problem.board(), Vec::new());
    for columns in [8..11, 8..12, 8..13, 9..12, 9..13, 10..13] {
        let run = Position::new(board, columns.map(|column| Hole::new(5, column))).unwrap();
        runs.extend(
            board.symmetries().iter().map(|it| it.position(&run).unwrap().pegs().collect()),
        );
    }
    // With every run on an arm's edge it falls at the root, and with Bell's eight it does not.
    let at_root = |runs: &[Vec<Hole>]| {
        IntegerModel::new(&problem).with_node_limit(1).with_regions(runs.to_vec()).unwrap().solve()
    };
    assert!(matches!(at_root(&runs), ModelOutcome::Refuted(_)));
    assert_eq!(at_root(&runs[..8]), ModelOutcome::Stopped(StopCause::Nodes));
}

#[test]
fn unsound_regions_are_refused() {
    let model = IntegerModel::new(&tip_problem([2; 4], 1));
    let fault = |names: [&str; 3]| model.clone().with_regions([names.map(hole).to_vec()]).err();
    assert_eq!(fault(["c1", "c2", "c3"]), None);
    assert_eq!(fault(["c1", "c2", "c2"]), Some(RegionError::TooSmall));
    assert_eq!(fault(["c1", "d1", "e1"]), Some(RegionError::NotFull(hole("d1"))));
    assert_eq!(fault(["a1", "c1", "c2"]), Some(RegionError::UnknownHole(UnknownHole(hole("a1")))));
}

#[test]
fn it_stops_at_its_node_limit_or_when_told() {
    let model = IntegerModel::new(&tip_problem([3; 4], 0));
    assert_eq!(model.clone().with_node_limit(3).solve(), ModelOutcome::Stopped(StopCause::Nodes));
    let mut asked = 0..;
    assert_eq!(
        model.solve_until(|| asked.next() == Some(20)),
        ModelOutcome::Stopped(StopCause::Cancelled)
    );
    assert_eq!(asked.next(), Some(21));
    assert_eq!(
        IntegerModel::new(&tip_problem([5000; 4], 0)).solve(),
        ModelOutcome::Stopped(StopCause::TooLarge)
    );
}

#[test]
fn a_large_board_gets_the_same_pagoda_each_time() {
    let board = Board::rectangle(30, 30).unwrap();
    let start = Position::from_fn(&board, |index| index / 30 >= 15 && index % 7 != 0);
    let problem = Problem::new(start, Goal::Cover(vec![hole("o9")])).unwrap();
    let pagoda = find_pagoda(&problem, || false).unwrap();
    assert_eq!(find_pagoda(&problem, || false), Some(pagoda));
}
