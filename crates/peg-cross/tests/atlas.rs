//! The atlas, replayed in full, and the answers that it gives on larger boards. The figures are
//! those of Bell's "Generalized Cross Boards", or follow from its tables.

use peg_cross::peg_core::Placement;
use peg_cross::{
    Arm, ArmClearing, Board, CrossBoard, Extension, Listing, Outcome, Point, SymmetryType,
};

fn outcomes(board: CrossBoard) -> Vec<(Point, Outcome)> {
    let point = |&hole| board.notation().coordinates(hole);
    let points: Vec<_> = board.board().holes().iter().map(point).collect();
    points.into_iter().map(|at| (at, board.solve_complement(at).unwrap())).collect()
}

fn solvable_everywhere() -> Vec<CrossBoard> {
    let everywhere = |board: &CrossBoard| board.map().count(Some(true)) == board.hole_count();
    CrossBoard::all_up_to(3).filter(everywhere).collect()
}

#[test]
fn every_hole_is_listed_and_every_solution_replays() {
    let (mut solvable, mut unsolvable, mut not_clearing) = (0, 0, Vec::new());
    for board in CrossBoard::all_up_to(3) {
        for (at, outcome) in outcomes(board) {
            match outcome {
                Outcome::Solved(derivation) => {
                    solvable += 1;
                    let solution = derivation.solution();
                    assert_eq!(*solution.problem(), board.complement_problem(at).unwrap());
                    assert_eq!(
                        (derivation.base(), derivation.extensions()),
                        ((board, at), &[][..])
                    );
                    if !ArmClearing::of(solution).unwrap().is_complete() {
                        not_clearing.push((board.arms(), at));
                    }
                }
                Outcome::Unsolvable(Listing::Atlas) => unsolvable += 1,
                other => panic!("{board} at {at:?}: {other}"),
            }
        }
    }
    assert_eq!((solvable, unsolvable), (1110, 195));
    assert_eq!(not_clearing, [([3, 2, 1, 2], (3, 0))]);
}

#[test]
fn the_file_has_one_line_for_each_symmetry_class() {
    let lines = || include_str!("../data/atlas.txt").lines().filter(|line| !line.starts_with('#'));
    assert_eq!(lines().filter(|line| line.starts_with("board ")).count(), 45);
    assert_eq!(lines().filter(|line| line.contains(": ")).count(), 876);
    assert_eq!(lines().filter(|line| line.ends_with(": unsolvable")).count(), 118);
}

#[test]
fn twelve_boards_are_solvable_everywhere() {
    let boards = solvable_everywhere();
    let of = |symmetry| {
        let typed = boards.iter().filter(|board| board.symmetry_type() == symmetry);
        typed.map(CrossBoard::to_string).collect::<Vec<_>>()
    };
    assert_eq!(of(SymmetryType::Square), ["2,2,2,2"]);
    assert_eq!(of(SymmetryType::BothAxes), ["2,1,2,1", "3,2,3,2"]);
    assert_eq!(of(SymmetryType::OneAxis), ["2,1,2,0", "3,2,3,1", "3,3,3,2"]);
    assert_eq!(of(SymmetryType::Diagonal), ["2,2,1,1", "3,3,2,2"]);
    assert_eq!(of(SymmetryType::Asymmetric), ["3,2,0,1", "3,2,1,1", "3,2,2,1", "3,3,2,1"]);
}

#[test]
fn the_smallest_is_2120_and_the_largest_3332() {
    let mut boards = solvable_everywhere();
    boards.sort_by_key(|board| board.hole_count());
    assert_eq!((boards[0].arms(), boards[11].arms()), ([2, 1, 2, 0], [3, 3, 3, 2]));
    assert!(boards[0].hole_count() < boards[1].hole_count());
    assert!(boards[10].hole_count() < boards[11].hole_count());
}

#[test]
fn three_new_boards_fit_on_the_english_one_and_all_on_wieglebs() {
    let fitting = |outer: Board| {
        let fits = |board: &CrossBoard| Placement::all(&board.board(), &outer).next().is_some();
        solvable_everywhere().into_iter().filter(fits).map(CrossBoard::arms).collect::<Vec<_>>()
    };
    assert_eq!(fitting(Board::english()), [[2, 1, 2, 0], [2, 1, 2, 1], [2, 2, 1, 1], [2; 4]]);
    assert_eq!(fitting(Board::wiegleb()).len(), 12);
}

#[test]
fn a_board_has_the_same_map_whichever_way_it_lies() {
    let arms = (0..256).map(|code| [0, 2, 4, 6].map(|bit| code >> bit & 3));
    for board in arms.filter_map(|arms| CrossBoard::try_from(arms).ok()) {
        let canonical = board.canonical().map();
        let placement = Placement::all(&board.board(), canonical.board()).next().unwrap();
        for (at, outcome) in outcomes(board) {
            let image = placement.hole(board.hole(at).unwrap()).unwrap();
            assert_eq!(Some(outcome.solution().is_some()), canonical.is_solvable(image));
        }
    }
}

#[test]
fn on_larger_boards_only_the_tips_of_longest_arms_are_listed_as_unsolvable() {
    let turned = [[0, 7, 4, 2], [2, 1, 8, 8], [5, 6, 1, 9], [7, 4, 1, 6], [5, 2, 1, 2]];
    let turned = turned.map(|arms| CrossBoard::try_from(arms).unwrap());
    for board in CrossBoard::all_up_to(4).skip(45).chain(turned) {
        let (map, longest) = (board.map(), board.arms().into_iter().max().unwrap());
        for (at, outcome) in outcomes(board) {
            let is_tip = |&arm: &Arm| board.length(arm) == longest && board.tip(arm) == at;
            let solvable = match outcome {
                Outcome::Solved(derivation) => {
                    let (base, origin) = derivation.base();
                    let first = base.solve_complement(origin).unwrap().solution().unwrap().clone();
                    let apply = |solution, step: &Extension| step.apply(&solution).unwrap();
                    let last = derivation.extensions().iter().fold(first, apply);
                    assert_eq!(last, *derivation.solution());
                    assert_eq!(*last.problem(), board.complement_problem(at).unwrap());
                    Some(true)
                }
                Outcome::Unsolvable(listing) => {
                    assert_eq!(listing, Listing::BellsTheorem);
                    Some(false)
                }
                Outcome::NotSettled => None,
            };
            assert_eq!(solvable == Some(false), Arm::ALL.iter().any(is_tip), "{board} at {at:?}");
            assert_eq!(map.is_solvable(board.hole(at).unwrap()), solvable, "{board} at {at:?}");
        }
    }
}

#[test]
fn the_exception_extends_along_the_arms_that_it_clears() {
    let outcome = |right, up| CrossBoard::new(right, up, 1, 4).unwrap().solve_complement((3, 0));
    assert!(matches!(outcome(3, 6), Ok(Outcome::Solved(_))));
    assert_eq!(outcome(5, 2), Ok(Outcome::NotSettled));
}

#[test]
fn a_long_arm_is_solved_along_its_edges() {
    let board = CrossBoard::new(2, 2, 2, 2000).unwrap();
    let settled = |at| board.solve_complement(at).unwrap() != Outcome::NotSettled;
    assert!([(1, -4), (-1, -5), (1, -1000), (-1, -2000), (0, -3)].into_iter().all(settled));
    assert!(![(0, -4), (1, -7), (1, -2001)].into_iter().any(settled));
}
