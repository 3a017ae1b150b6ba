//! Figures from elsewhere, and problems whose answers are known by construction.

use peg_solver::Counting::{Raw, UpToSymmetry};
use peg_solver::*;

fn problem(board: &str, vacancies: &str, finish: &str) -> Problem {
    let start = board.parse::<Board>().unwrap().full_except(vacancies).unwrap();
    Problem::new(start, finish.parse().map_or(Goal::OnePeg, Goal::Finish)).unwrap()
}

/// OEIS A112737, A112738 and A335656; Bell, arXiv:0903.3696.
#[test]
fn the_english_central_game_has_its_published_counts() {
    let (central, limits) = (problem("english", "d4", "d4"), Limits::default());
    let reachable = count_reachable(central.start(), UpToSymmetry, &limits).unwrap();
    assert_eq!(reachable.by_jumps()[..9], [1, 1, 2, 8, 39, 171, 719, 2757, 9751]);
    assert_eq!(reachable.total(), 23_475_688);
    assert_eq!(count_reachable(central.start(), Raw, &limits).unwrap().total(), 187_636_299);
    assert_eq!(count_winning(&central, UpToSymmetry, &limits).unwrap().total(), 1_679_072);
    assert_eq!(count_solutions(&central, Raw, &limits), Ok(40_861_647_040_079_968.into()));
}

/// Bergholt (1912) found 18 moves, and Beasley (1964) proved them the fewest.
#[test]
fn the_english_central_game_takes_18_moves() {
    let best = solve_shortest(&problem("english", "d4", "d4"), &Limits::default());
    assert_eq!((best.found().solution().unwrap().move_count(), best.is_optimal()), (18, true));
}

/// The counts of durangobill.com.
#[test]
fn the_triangle_has_its_published_counts() {
    let count =
        |finish| count_solutions(&problem("triangle:5", "a1", finish), Raw, &Limits::default());
    assert_eq!((count("any"), count("a1")), (Ok(29_760.into()), Ok(6816.into())));
}

#[test]
fn well_known_and_large_boards_are_solved() {
    for (board, vacancy, finish) in [
        ("french", "c1", "e1"),
        ("french", "d2", "any"),
        ("wiegleb", "e5", "e5"),
        ("diamond", "d2", "any"),
        ("rect:12x12", "f6", "f6"),
        ("triangle:20", "b5", "any"),
        ("line:200", "b1", "any"),
    ] {
        let verdict = solve(&problem(board, vacancy, finish), &Limits::default());
        assert!(verdict.solution().is_some(), "{board}: {verdict}");
    }
}

/// Conway: an army reaches the fourth row, and none the fifth.
#[test]
fn soldiers_reach_the_fourth_row_only() {
    let board = Board::rectangle(13, 16).unwrap();
    let army = Position::new(&board, board.holes().iter().copied().filter(|hole| hole.row() >= 5))
        .unwrap();
    let scout = |row| Problem::new(army.clone(), Goal::Cover(vec![Hole::new(row, 6)])).unwrap();
    assert!(solve(&scout(1), &Limits::default()).solution().is_some());
    solve(&scout(0), &Limits::default()).proof().unwrap().check(&scout(0)).unwrap();
}

#[test]
fn a_few_pegs_on_a_vast_board_are_searched_in_full() {
    let board = Board::rectangle(300, 300).unwrap();
    let block =
        |hole: &Hole| (150..153).contains(&hole.row()) && (150..153).contains(&hole.column());
    let start = Position::new(&board, board.holes().iter().copied().filter(block)).unwrap();
    let levels = count_reachable(&start, Raw, &Limits::default()).unwrap();
    let small = Board::rectangle(15, 15).unwrap();
    let same =
        Position::from_fn(&small, |at| (6..9).contains(&(at / 15)) && (6..9).contains(&(at % 15)));
    assert_eq!(levels.total(), crate::plain::reachable(&same).len() as u64);
}

/// Separate rows do not interact, so their solutions interleave in every possible order.
#[test]
fn solutions_are_counted_past_128_bits() {
    let rows = |row: &str| [row; 4].join("\n\n").parse::<Position>().unwrap();
    let (start, end) =
        (rows(&format!("x{}", "x.".repeat(18))), rows(&format!("{}x", ".".repeat(36))));
    let problem = Problem::new(start, Goal::Exact(end)).unwrap();
    let count = count_solutions(&problem, Raw, &Limits::default()).unwrap();
    let factorial =
        |n: u32| (1..=n).map(num_bigint::BigUint::from).product::<num_bigint::BigUint>();
    assert_eq!(count.to_string(), (factorial(72) / factorial(18).pow(4)).to_string());
    assert_eq!(count.to_u128(), None);
}
