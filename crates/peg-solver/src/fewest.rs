//! Leaving as few pegs as possible.

use peg_core::{Goal, Position, Problem, Solution};

use crate::beam::{self, Beam, Ending, Wish};
use crate::engine::{Walk, Way, with_space};
use crate::game::Game;
use crate::meter::Meter;
use crate::search::{QUICK_ROUNDS, reach, unless_too_large};
use crate::solve::solve_with;
use crate::{Best, Limit, Limits, Verdict};

/// The last round that the beam makes if the complete search does not fit in memory.
const ROUNDS_IN_ALL: u32 = 14;

/// Leaves as few pegs as possible. The solution's goal is exactly the position that it ends on.
///
/// One peg needs no proof, and two need only that one is impossible. To prove that more must stay
/// it visits every reachable position, as [`count_reachable`](crate::count_reachable) does. If a
/// limit ends it, the result is the best play found so far, and [`Best::cut_short`] names the limit.
///
/// ```
/// use peg_solver::{Board, Limits, solve_fewest};
///
/// let best = solve_fewest(&Board::french().full_except("d4")?, &Limits::default());
/// assert_eq!((best.found().end().peg_count(), best.is_optimal()), (2, true));
/// # Ok::<(), peg_solver::ParseError>(())
/// ```
pub fn solve_fewest(start: &Position, limits: &Limits) -> Best<Solution> {
    let mut found = ending_where_it_does(start, &[]);
    let cut_short = improve(&mut found, &Meter::new(limits)).err();
    Best { found, cut_short }
}

fn ending_where_it_does(start: &Position, jumps: &[peg_core::Jump]) -> Solution {
    let mut end = start.clone();
    let played = jumps.iter().all(|&jump| end.play(jump).is_ok());
    let problem = Problem::new(start.clone(), Goal::Exact(end)).ok().filter(|_| played);
    let solution = problem.and_then(|problem| Solution::new(&problem, jumps.iter().copied()).ok());
    solution.expect("the searches make only legal jumps")
}

fn improve(best: &mut Solution, meter: &Meter) -> Result<(), Limit> {
    let start = &best.problem().start().clone();
    if start.legal_jumps().next().is_none() {
        return Ok(());
    }
    let problem = &Problem::new(start.clone(), Goal::OnePeg).expect("this goal fits any board");
    let game = Game::new(start, &start.symmetries(), meter)?;
    let mut beam = Beam::new(problem, &game, meter);
    let mut floor = if peg_invariants::refute(problem).is_some() { 2 } else { 1 };
    let mut has_tried_one_peg = floor == 2;
    // The most rows that the complete search was allowed; `usize::MAX` once it has not fitted.
    let mut rows_tried = 0;
    for round in 0..ROUNDS_IN_ALL {
        let jumps = match beam.round(round, Wish::Any)? {
            Ending::Found(solution) => solution.jumps().to_vec(),
            _ => beam.longest_play(),
        };
        if jumps.len() > best.jumps().len() {
            *best = ending_where_it_does(start, &jumps);
        }
        if best.end().peg_count() == 2
            && round >= QUICK_ROUNDS
            && !std::mem::replace(&mut has_tried_one_peg, true)
        {
            match solve_with(problem, meter) {
                Verdict::Solvable(solution) => {
                    *best = ending_where_it_does(start, solution.jumps())
                }
                Verdict::Unsolvable(_) => floor = 2,
                Verdict::Unknown(limit) => return Err(limit),
            }
        }
        if best.end().peg_count() <= floor {
            return Ok(());
        }
        let most_rows =
            if round + 1 == ROUNDS_IN_ALL { usize::MAX } else { beam::width(round) * 256 };
        if round >= QUICK_ROUNDS && most_rows / 4 >= rows_tried && rows_tried < usize::MAX {
            rows_tried = most_rows;
            match unless_too_large(deepest_position(&game, most_rows, meter))? {
                Some(Some(end)) if end.peg_count() == best.end().peg_count() => return Ok(()),
                Some(Some(end)) => {
                    return reach(start, &end, meter).map(|solution| *best = solution);
                }
                Some(None) => {}
                None => rows_tried = usize::MAX,
            }
        }
    }
    Err(Limit::Memory)
}

/// A reachable position with the fewest pegs, unless a layer on the way has more than `most_rows`.
/// No goal is aimed at, so nothing may be screened out.
fn deepest_position(
    game: &Game,
    most_rows: usize,
    meter: &Meter,
) -> Result<Option<Position>, Limit> {
    with_space!(game.clone(), meter, |space| {
        let mut walk = Walk::new(space)?;
        let mut layer = walk.start()?;
        for made in 0.. {
            if layer.rows() > most_rows {
                break;
            }
            meter.report("searching every position", made, game.start.peg_count());
            let next = walk.next(&layer, Way::Forwards)?;
            if next.is_empty() {
                return Ok(walk.space().sample(&layer));
            }
            layer = next;
        }
        Ok(None)
    })
}
