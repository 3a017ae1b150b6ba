//! Solutions in the fewest moves.

use peg_core::{Hole, Jump, Position, Problem, Solution};

use crate::beam::{Beam, Ending, Wish};
use crate::engine::{Edge, Fold, Key, Values, Winning, with_space};
use crate::game::Game;
use crate::meter::Meter;
use crate::solve::solve_with;
use crate::{Best, Limit, Limits, Verdict};

/// The beam's rounds before the exact search, so that a limit finds something good in hand.
const ROUNDS_BEFORE: u32 = 6;
/// And the last round that it makes if the exact search does not fit in memory.
const ROUNDS_IN_ALL: u32 = 13;

/// Decides a problem as [`solve`](crate::solve) does, and gives a solution with the fewest moves.
///
/// The proof that none is shorter follows every winning position, and so costs about as much as
/// [`count_solutions`](crate::count_solutions). If a limit ends it, the result is the best solution
/// found so far, and [`Best::cut_short`] names the limit.
///
/// ```
/// use peg_solver::{Board, Limits, Problem, solve_shortest};
///
/// let problem = Problem::complement(Board::triangle(5)?.full_except("a1")?);
/// let best = solve_shortest(&problem, &Limits::default());
/// assert!(best.is_optimal());
/// assert_eq!(best.found().solution().unwrap().move_count(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve_shortest(problem: &Problem, limits: &Limits) -> Best<Verdict> {
    let meter = &Meter::new(limits);
    match solve_with(problem, meter) {
        Verdict::Solvable(mut best) => {
            let cut_short = shorten(&mut best, meter).err();
            Best { found: Verdict::Solvable(best), cut_short }
        }
        Verdict::Unknown(limit) => Best { found: Verdict::Unknown(limit), cut_short: Some(limit) },
        found => Best { found, cut_short: None },
    }
}

fn shorten(best: &mut Solution, meter: &Meter) -> Result<(), Limit> {
    // Only the start itself can meet the goal in no moves, and then that is what was found.
    if best.move_count() <= 1 {
        return Ok(());
    }
    let problem = &best.problem().clone();
    let game = Game::new(problem.start(), &problem.symmetries(), meter)?;
    let mut beam = Beam::new(problem, &game, meter);
    for round in 0..ROUNDS_IN_ALL {
        if round == ROUNDS_BEFORE {
            match with_space!(game.clone(), meter, |space| fewest_moves(
                &Winning::new(space, problem)?,
                problem
            )) {
                Ok(shortest) => {
                    *best = shortest;
                    return Ok(());
                }
                Err(Limit::Memory) => {}
                Err(limit) => return Err(limit),
            }
        }
        if let Ending::Found(found) = beam.round(round, Wish::FewMoves)?
            && found.move_count() < best.move_count()
        {
            *best = found;
        }
    }
    Err(Limit::Memory)
}

fn fewest_moves<K: Key>(winning: &Winning<K>, problem: &Problem) -> Result<Solution, Limit> {
    match winning.space().holes() {
        ..=64 => trace(&winning.fold(&MovesLeft::<1>)?, problem),
        65..=1024 => trace(&winning.fold(&MovesLeft::<16>)?, problem),
        _ => Err(Limit::Memory),
    }
}

/// The fewest moves from a position to the goal. One more move can start with any peg, so beside
/// the number it is enough to know which pegs can start a finish that short.
struct MovesLeft<const WORDS: usize>;

#[derive(Clone)]
struct Finish<const WORDS: usize> {
    moves: u16,
    first_movers: [u64; WORDS],
}

impl<const WORDS: usize> Fold for MovesLeft<WORDS> {
    type Value = Finish<WORDS>;
    type Kept = u16;
    const READS_PEGS: bool = false;

    #[inline(always)]
    fn initial(&self, is_goal: bool) -> Self::Value {
        Finish { moves: if is_goal { 0 } else { u16::MAX }, first_movers: [0; WORDS] }
    }

    #[inline(always)]
    fn add(&self, best: &mut Self::Value, Edge { from, to }: Edge, after: &Self::Value) {
        let goes_on = after.first_movers[to / 64 % WORDS] >> (to % 64) & 1 == 1;
        let moves = after.moves + u16::from(!goes_on);
        // Without branches: the comparisons are unpredictable.
        let keeps_others = u64::from(moves >= best.moves).wrapping_neg();
        best.first_movers.iter_mut().for_each(|word| *word &= keeps_others);
        best.first_movers[from / 64 % WORDS] |= u64::from(moves <= best.moves) << (from % 64);
        best.moves = best.moves.min(moves);
    }

    fn keep(&self, finish: &Self::Value) -> u16 {
        finish.moves
    }
}

fn trace<K: Key, F: Fold<Kept = u16>>(
    left: &Values<'_, K, F>,
    problem: &Problem,
) -> Result<Solution, Limit> {
    let (mut position, mut jumps) = (problem.start().clone(), Vec::new());
    for moves in (0..left.get(&position).unwrap_or(0)).rev() {
        extend_move(left, &mut position, None, moves, &mut jumps);
    }
    Ok(Solution::new(problem, jumps).expect("each move leads one nearer to the goal"))
}

/// Plays on with the peg on `mover`, or with any, until `moves` are left. Undoes it on failure.
fn extend_move<K: Key, F: Fold<Kept = u16>>(
    left: &Values<'_, K, F>,
    position: &mut Position,
    mover: Option<Hole>,
    moves: u16,
    jumps: &mut Vec<Jump>,
) -> bool {
    let choices: Vec<_> = position
        .legal_jumps()
        .filter(|jump| mover.is_none_or(|hole| hole == jump.from()))
        .collect();
    for jump in choices {
        let mut after = position.clone();
        let Some(moves_after) = after.play(jump).ok().and_then(|_| left.get(&after)) else {
            continue;
        };
        jumps.push(jump);
        // In the middle of a best move, the rest of that move and `moves` more will do.
        if moves_after <= moves
            || moves_after == moves + 1
                && extend_move(left, &mut after, Some(jump.to()), moves, jumps)
        {
            *position = after;
            return true;
        }
        jumps.pop();
    }
    false
}
