//! The golden ratio: Conway's soldiers (OEIS A014225), and step 2 of Bell's theorem on cross boards.

use peg_invariants::{
    Board, Conway, Goal, Golden, Hole, Position, Problem, least_debt, refute, refute_by_window,
    smallest_army,
};

use crate::random::for_all;
use crate::tip_problem;

fn sum(terms: impl IntoIterator<Item = Golden>) -> Golden {
    terms.into_iter().try_fold(Golden::ZERO, Golden::checked_add).unwrap()
}

#[test]
fn order_agrees_with_squaring() {
    fn property(a: i32, b: i32, c: i32, d: i32) {
        // Twice the difference is `whole + roots * sqrt(5)`.
        let roots = i128::from(b) - i128::from(d);
        let whole = 2 * (i128::from(a) - i128::from(c)) + roots;
        let expected = (whole * whole.abs() + 5 * roots * roots.abs()).cmp(&0);
        assert_eq!(Golden::new(a.into(), b.into()).cmp(&Golden::new(c.into(), d.into())), expected);
    }
    for_all(5000, property as fn(i32, i32, i32, i32));
}

#[test]
fn powers_are_exact_until_they_overflow() {
    let power = |n| Golden::phi_to(n).unwrap();
    for n in -91..=90 {
        assert!(Golden::ZERO < power(n) && power(n) < power(n + 1));
        assert_eq!(power(n).checked_add(power(n + 1)), Some(power(n + 2)));
        assert!((power(n).to_f64() / Golden::PHI.to_f64().powi(n) - 1.0).abs() < 1e-12);
    }
    assert_eq!(power(60).checked_mul(power(-58)), Some(power(2)));
    assert_eq!([-92, 93, i32::MIN, i32::MAX].map(Golden::phi_to), [None; 4]);
    let (least, most) = (Golden::new(i64::MIN, i64::MIN), Golden::new(i64::MAX, i64::MAX));
    assert!(least < Golden::new(i64::MAX, i64::MIN) && least < most);
    assert_eq!(
        [least.checked_mul(least), most.checked_add(most), least.checked_sub(most)],
        [None; 3]
    );
}

#[test]
fn numbers_print_as_they_are_written() {
    let numbers = [(0, 0), (-3, 0), (0, 1), (0, -2), (1, 8), (-2, 7), (19, -6), (-1, -1)];
    let printed = numbers.map(|(ones, phis)| Golden::new(ones, phis).to_string());
    assert_eq!(
        printed,
        ["0", "-3", "phi", "-2phi", "8phi + 1", "7phi - 2", "19 - 6phi", "-1 - phi"]
    );
}

#[test]
fn endless_totals_are_the_limits_of_finite_ones() {
    let finite = |width: u32, from_row| {
        let board = Board::rectangle(width, 40).unwrap();
        let pegs = Position::from_fn(&board, |hole| hole as u32 / width >= from_row);
        Conway::towards(&board, Hole::new(0, width / 2)).unwrap().total(&pegs).unwrap().unwrap()
    };
    for distance in 0..6 {
        let endless = [Conway::half_plane(distance), Conway::infinite_arm(distance)];
        for (endless, width) in endless.into_iter().zip([79, 3]) {
            let rest = endless.unwrap().checked_sub(finite(width, distance)).unwrap();
            assert!(Golden::ZERO < rest && rest.to_f64() < 1e-6);
        }
    }
}

#[test]
fn the_smallest_armies() {
    let size = |row| smallest_army(row).map(|march| march.problem().start().peg_count()).ok();
    assert_eq!(
        [0, 1, 2, 3, 5, u32::MAX].map(size),
        [Some(1), Some(2), Some(4), Some(8), None, None]
    );
    let march = smallest_army(4).unwrap();
    assert_eq!(march.problem().start().peg_count(), 20);
    assert!(march.problem().start().pegs().all(|peg| peg.row() >= 4));
    assert!(march.end().pegs().any(|peg| peg.row() == 0));
}

#[test]
fn row_five_is_out_of_reach_however_large_the_army() {
    for side in [2, 15, 400] {
        let board = Board::rectangle(side, side + 5).unwrap();
        let army = Position::from_fn(&board, |hole| hole as u32 / side >= 5);
        let to_row =
            |row: u32| Problem::new(army.clone(), Goal::Cover(vec![Hole::new(5 - row, side / 2)]));
        assert!(
            refute(&to_row(5).unwrap()).is_some_and(|proof| side == 2 || proof.kind() == "golden")
        );
        assert_eq!(refute(&to_row(4).unwrap()).is_some(), side == 2);
    }
}

#[test]
fn a_long_line_gets_a_fibonacci_pagoda_without_overflow() {
    let board = Board::line(500).unwrap();
    let conway = Conway::towards(&board, Hole::new(0, 0)).unwrap();
    assert_eq!(conway.to_pagoda().weights()[85..91], [5, 3, 2, 1, 1, 1]);
    assert_eq!(conway.total(&Position::full(&board)), Ok(None));
}

#[test]
fn the_least_debts() {
    assert_eq!([5, 6].map(least_debt), [Some(Golden::new(-2, 7)), Some(Golden::new(1, 8))]);
    assert_eq!([0, 2, 7, u32::MAX].map(least_debt), [None; 4]);
    assert_eq!(Conway::half_plane(0), Golden::phi_to(5));
    assert!(least_debt(6) > Conway::half_plane(0));
}

#[test]
fn a_window_of_five_settles_every_arm_of_five_but_one_board() {
    let supplies = [([5, 5, 4, 5], (19, -6)), ([5, 4, 5, 5], (40, -19)), ([5, 5, 5, 5], (66, -35))];
    for (arms, (ones, phis)) in supplies {
        let problem = tip_problem(arms, 0);
        let (row, column) = (arms[1] + 1, arms[2] + 2);
        let outside = problem.board().holes().iter().filter(|hole| hole.column() <= column);
        let steps = outside.map(|hole| column - hole.column() + hole.row().abs_diff(row));
        let supply = sum(steps.map(|steps| Golden::phi_to(-(steps as i32)).unwrap()));
        assert_eq!(supply, Golden::new(ones, phis));
        assert_eq!(refute_by_window(&problem).is_some(), arms != [5; 4]);
    }
    let problem = tip_problem([5, 5, 4, 5], 0);
    let explanation = refute_by_window(&problem).unwrap().explain(&problem);
    assert!(explanation.contains("7phi - 2 = 9.326 and the supply is 9.292"), "{explanation}");
}

#[test]
fn a_window_settles_long_arms_that_point_any_way() {
    for arm in 0..4 {
        for length in [6, 7, 100_000] {
            let mut arms = [6, 6, 6, 6];
            arms[arm] = length;
            assert_eq!(refute_by_window(&tip_problem(arms, arm)).unwrap().kind(), "window");
        }
    }
    assert_eq!(refute_by_window(&tip_problem([3, 2, 3, 2], 0)), None);
}
