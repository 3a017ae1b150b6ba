//! The beam and the complete search in turns, each round with twice the effort. Whichever suits
//! the problem finishes it, and the other costs no more than a small factor.

use peg_core::{Goal, Position, Problem, Solution};

use crate::Limit;
use crate::beam::{self, Beam, Ending, Wish};
use crate::engine::{AnyMeeting, Outcome};
use crate::game::Game;
use crate::meter::Meter;
use crate::screens::Screens;

/// The rounds that the beam has to itself. Most solvable problems need no more.
pub(crate) const QUICK_ROUNDS: u32 = 4;
/// A round's complete search may reach this many rows for each position of the beam's width.
const ROWS_PER_WIDTH: usize = 256;

pub(crate) enum Finding<T> {
    Solution(Solution),
    /// The complete search found none.
    NoSolution(Box<Screens>),
    /// The caller's own work between the rounds succeeded.
    Interrupted(T),
}

/// A solution, or `None` if a complete search finds none.
pub(crate) fn find_solution(problem: &Problem, meter: &Meter) -> Result<Option<Solution>, Limit> {
    match search(problem, meter, |_| Ok(None::<()>))? {
        Finding::Solution(solution) => Ok(Some(solution)),
        _ => Ok(None),
    }
}

/// Searches, and calls `between` with the number of each round that follows the quick ones.
pub(crate) fn search<T>(
    problem: &Problem,
    meter: &Meter,
    mut between: impl FnMut(u32) -> Result<Option<T>, Limit>,
) -> Result<Finding<T>, Limit> {
    let game = Game::new(problem.start(), &problem.symmetries(), meter)?;
    let mut beam = Some(Beam::new(problem, &game, meter));
    let mut meeting = None;
    let mut meeting_fits = true;
    for round in 0.. {
        if let Some(live) = &mut beam {
            match unless_too_large(live.round(round, Wish::Any))? {
                Some(Ending::Found(solution)) => return Ok(Finding::Solution(solution)),
                Some(Ending::Narrow) => {}
                Some(Ending::Spent) | None => beam = None,
            }
        }
        if round + 1 < QUICK_ROUNDS {
            continue;
        }
        if let Some(result) = between(round)? {
            return Ok(Finding::Interrupted(result));
        }
        if meeting_fits {
            let most_rows = beam::width(round).saturating_mul(ROWS_PER_WIDTH);
            let resumed =
                meeting.take().map_or_else(|| AnyMeeting::new(game.clone(), problem, meter), Ok);
            match unless_too_large(
                resumed.and_then(|mut resumed| Ok((resumed.search(most_rows)?, resumed))),
            )? {
                Some((None, paused)) => meeting = Some(paused),
                Some((Some(Outcome::NoSolution), done)) => {
                    return Ok(Finding::NoSolution(Box::new(done.into_screens())));
                }
                Some((Some(Outcome::Through(middle)), done)) => {
                    drop(done);
                    return through(problem, middle, meter).map(Finding::Solution);
                }
                None => meeting_fits = false,
            }
        }
        if beam.is_none() && !meeting_fits {
            break;
        }
    }
    Err(Limit::Memory)
}

/// Running out of memory ends one method, but another may still do.
pub(crate) fn unless_too_large<T>(result: Result<T, Limit>) -> Result<Option<T>, Limit> {
    match result {
        Err(Limit::Memory) => Ok(None),
        result => result.map(Some),
    }
}

/// The solution through a position that is known to lie on one. The complete search keeps no past
/// layers to trace it back through; the two halves are far smaller problems, and are solved anew.
fn through(problem: &Problem, middle: Position, meter: &Meter) -> Result<Solution, Limit> {
    let start = problem.start();
    let jumps = match start.peg_count() - middle.peg_count() {
        0 => Vec::new(),
        1 => {
            let leads_there = |&jump: &_| {
                let mut after = start.clone();
                after.play(jump).is_ok() && after == middle
            };
            start.legal_jumps().find(leads_there).into_iter().collect()
        }
        _ => reach(start, &middle, meter)?.jumps().to_vec(),
    };
    let rest = (!problem.goal().is_met_by(&middle))
        .then(|| known_solvable(middle, problem.goal().clone(), meter));
    let rest = rest.transpose()?;
    let jumps = jumps.iter().chain(rest.iter().flat_map(Solution::jumps));
    Ok(Solution::new(problem, jumps.copied())
        .expect("two halves that replay make a whole that does"))
}

/// The play from `start` to a position that a complete search has reached from it.
pub(crate) fn reach(start: &Position, end: &Position, meter: &Meter) -> Result<Solution, Limit> {
    known_solvable(start.clone(), Goal::Exact(end.clone()), meter)
}

fn known_solvable(start: Position, goal: Goal, meter: &Meter) -> Result<Solution, Limit> {
    let problem = Problem::new(start, goal).expect("the search stays on its board");
    Ok(find_solution(&problem, &meter.quiet())?
        .expect("a complete search has shown that there is one"))
}

#[cfg(test)]
mod tests {
    use peg_core::{Board, Hole};

    use super::*;
    use crate::{Counting, Limits, count_solutions};

    /// The beam solves small problems first, so this is the only sure way to reach `through`.
    #[test]
    fn the_complete_search_alone_finds_solutions() {
        let (board, limits) = (Board::triangle(5).unwrap(), Limits::default());
        let meter = Meter::new(&limits);
        let mut solved = 0;
        for vacancies in ["a1", "b3", "a1,a3,c3", "a1,a2,b2,a3,b3,c3,a4,b4,c4,d4,a5,d5,e5"] {
            let start = board.full_except(vacancies).unwrap();
            let cover = Goal::Cover(vec![Hole::new(0, 0), Hole::new(2, 0)]);
            let finishes = board.holes().iter().map(|&hole| Goal::Finish(hole));
            for goal in finishes.chain([Goal::OnePeg, Goal::Exact(start.complement()), cover]) {
                let problem = Problem::new(start.clone(), goal).unwrap();
                let game =
                    Game::new(&start, &problem.symmetries(), &Meter::new(&Limits::default()))
                        .unwrap();
                let outcome = AnyMeeting::new(game, &problem, &meter).unwrap().search(usize::MAX);
                let count = count_solutions(&problem, Counting::Raw, &limits).unwrap();
                match outcome.unwrap().unwrap() {
                    Outcome::NoSolution => assert_eq!(count, 0.into()),
                    Outcome::Through(middle) => {
                        assert_eq!(*through(&problem, middle, &meter).unwrap().problem(), problem);
                        solved += 1;
                    }
                }
            }
        }
        assert!(solved > 10);
    }
}
