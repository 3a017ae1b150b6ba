//! A limit gives "unknown", never a verdict or a crash.

use std::sync::{Arc, Mutex};

use peg_solver::*;

fn complement(board: Board, vacancies: &str) -> Problem {
    Problem::complement(board.full_except(vacancies).unwrap())
}

/// Unsolvable, and no invariant shows it.
fn stubborn() -> Problem {
    complement(Board::cross([3, 2, 3, 0]).unwrap(), "b4")
}

#[test]
fn no_allowance_gives_a_wrong_verdict() {
    for (problem, is_solvable) in [(complement(Board::english(), "d4"), true), (stubborn(), false)]
    {
        for allowance in (0..22).step_by(3).map(|bits| 1 << bits) {
            for (limits, expected) in [
                (Limits::default().with_positions(allowance), Limit::Positions),
                (Limits::default().with_memory(allowance), Limit::Memory),
            ] {
                match solve(&problem, &limits) {
                    Verdict::Unknown(limit) => assert_eq!(limit, expected),
                    verdict => assert_eq!(verdict.solution().is_some(), is_solvable),
                }
            }
        }
    }
}

#[test]
fn counting_stops_at_the_memory_limit() {
    let start = Board::wiegleb().full_except("e5").unwrap();
    assert_eq!(
        count_reachable(&start, Counting::Raw, &Limits::default().with_memory(8 << 20)),
        Err(Limit::Memory)
    );
}

#[cfg(feature = "clock")]
#[test]
fn no_time_gives_no_verdict() {
    let limits = Limits::default().with_time(std::time::Duration::ZERO);
    assert_eq!(solve(&stubborn(), &limits), Verdict::Unknown(Limit::Time));
}

#[test]
fn a_progress_callback_can_cancel() {
    let (cancel, reports) = (Cancel::default(), Arc::new(Mutex::new(Vec::new())));
    let (stopper, seen) = (cancel.clone(), reports.clone());
    let limits = Limits::default().with_cancel(cancel).with_progress(move |progress| {
        seen.lock().unwrap().push(progress.done);
        if progress.done == 3 {
            stopper.cancel();
        }
    });
    let start = Board::wiegleb().full_except("e5").unwrap();
    assert_eq!(count_reachable(&start, Counting::Raw, &limits), Err(Limit::Cancelled));
    assert_eq!(*reports.lock().unwrap(), [0, 1, 2, 3]);
}

#[test]
fn an_optimum_that_is_cut_short_keeps_the_best_so_far() {
    let limits = Limits::default().with_positions(500_000);
    let shortest = solve_shortest(&complement(Board::wiegleb(), "e5"), &limits);
    assert_eq!(shortest.cut_short(), Some(Limit::Positions));
    assert!(shortest.found().solution().is_some_and(|solution| solution.move_count() < 43));

    let fewest = solve_fewest(
        &Board::rectangle(3, 15).unwrap().full_except("b8").unwrap(),
        &Limits::default().with_positions(0),
    );
    assert_eq!(fewest.cut_short(), Some(Limit::Positions));
}

#[cfg(feature = "threads")]
#[test]
fn answers_do_not_depend_on_the_threads() {
    let answers = |threads| {
        let limits = Limits::default().with_threads(threads);
        let shortest = solve_shortest(&complement(Board::rectangle(6, 4).unwrap(), "b2"), &limits);
        (shortest, solve(&stubborn(), &limits), solve(&complement(Board::wiegleb(), "e2"), &limits))
    };
    let alone = answers(1);
    assert!(alone.0.is_optimal() && alone.1.proof().is_some() && alone.2.solution().is_some());
    assert_eq!(answers(3), alone);
}
