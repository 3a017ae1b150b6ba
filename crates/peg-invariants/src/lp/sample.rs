//! Draws positions about evenly from those that a complete search would visit.
//!
//! A crowd of walkers makes random jumps. A walker stands for as many positions as it had choices,
//! shared among the ways of arriving where it is, as in Knuth's estimate of the size of a tree.
//! After each jump the crowd is drawn afresh by those weights.

use alloc::vec;
use alloc::vec::Vec;

use super::Stop;
use crate::random::Random;
use crate::screen::{Frame, Search};
use crate::target::End;

/// The crowd is thinned so that all its walks look at no more jumps than this.
const MOST_STEPS: usize = 100_000_000;

/// About this share of the other positions that lead to a position are visited too. It is fitted so
/// that samples of the English central game have the true mean number of pegs.
const VISITED_SHARE: f64 = 0.6;

/// Each position as its pegs' indices, in no order. Fewer than `count` only if there are none.
pub(super) fn sample(frame: &Frame, count: usize, stop: Stop) -> Vec<Vec<u32>> {
    let jumps: Vec<_> = frame.target.board().triples().collect();
    let depth = frame.target.most_jumps();
    let walkers = (count / 16).min(MOST_STEPS / (depth * jumps.len() + 1)).max(1);
    let is_forwards = frame.search == Search::Forwards;
    let (onward, back) =
        ([is_forwards, is_forwards, !is_forwards], [!is_forwards, !is_forwards, is_forwards]);
    let mut random = Random::default();
    let mut crowd: Vec<_> = (0..walkers).map(|_| root(frame, &mut random)).collect();

    // The weights are kept as logarithms, since a large board has more than 10^308 positions.
    let (mut seen, mut log_weights, mut log_layer) = (Vec::new(), Vec::new(), 0.0);
    for _ in 0..depth {
        let mut weights = vec![0.0; walkers];
        for (pegs, weight) in crowd.iter_mut().zip(&mut weights) {
            let choices: Vec<_> = showing(&jumps, pegs, onward).collect();
            let Some(jump) = choices.get(random.below(choices.len())) else { continue };
            jump.iter().for_each(|&hole| pegs[hole] ^= true);
            let other_arrivals = showing(&jumps, pegs, back).count() - 1;
            *weight = choices.len() as f64 / (1.0 + VISITED_SHARE * other_arrivals as f64);
            seen.push((0..).zip(&*pegs).filter(|(_, peg)| **peg).map(|(hole, _)| hole).collect());
            log_weights.push(log_layer + weight.ln());
        }
        let total: f64 = weights.iter().sum();
        if total == 0.0 || stop() {
            break;
        }
        log_layer += (total / walkers as f64).ln();
        crowd = draw(&crowd, &weights, walkers, &mut random);
    }
    let largest = log_weights.iter().copied().fold(0.0, f64::max);
    let weights: Vec<_> = log_weights.iter().map(|log| (log - largest).exp()).collect();
    let mut sample = draw(&seen, &weights, count, &mut random);
    (1..sample.len()).for_each(|last| sample.swap(last, random.below(last + 1)));
    sample
}

/// The start, or a goal position.
fn root(frame: &Frame, random: &mut Random) -> Vec<bool> {
    let target = &frame.target;
    if frame.search == Search::Forwards {
        return (0..target.ends.len()).map(|hole| target.start().has_peg_at(hole)).collect();
    }
    let mut pegs: Vec<_> = target.ends.iter().map(|&end| end == End::Peg).collect();
    pegs[random.below(target.ends.len())] |= target.is_one_peg();
    pegs
}

fn showing(
    jumps: &[[usize; 3]],
    pegs: &[bool],
    pattern: [bool; 3],
) -> impl Iterator<Item = [usize; 3]> {
    jumps.iter().copied().filter(move |jump| jump.map(|hole| pegs[hole]) == pattern)
}

/// Picks items at even steps through the running total of their weights.
fn draw<T: Clone>(items: &[T], weights: &[f64], count: usize, random: &mut Random) -> Vec<T> {
    let per_weight = count as f64 / weights.iter().sum::<f64>();
    let (mut drawn, mut due) = (Vec::new(), random.fraction());
    for (item, weight) in items.iter().zip(weights) {
        due += weight * per_weight;
        drawn.resize_with((due as usize).min(count), || item.clone());
    }
    drawn
}
