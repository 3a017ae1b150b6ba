//! Chooses the pagodas of a screen: a cover of a sample of positions.

use alloc::vec::Vec;

use peg_core::{Goal, Position, Problem};

use super::cover::Cover;
use super::pagoda::PagodaProgramme;
use super::sample::sample;
use super::{Stop, is_small_enough, latched};
use crate::limits::MAX_SCREEN_PAGODAS;
use crate::random::Random;
use crate::screen::{Frame, is_light};
use crate::target::Target;
use crate::{Pagoda, Screen, Search};

const DEFAULT_EFFORT: usize = 448;
const MOST_EFFORT: usize = 1 << 12;

/// The choice is made again after each round, and the next aims at what it lets through.
const ROUNDS: usize = 16;

/// The sample stops growing here, where it is already a fine enough judge.
const MOST_SAMPLED: usize = 1 << 16;

/// How many positions are sampled for each linear programme, to judge the pagodas by.
const SAMPLE_PER_EFFORT: usize = 32;

/// Against the size of its weights, the cost of each unit that a pagoda lets the start spare. The
/// less there is to spare, the sooner it is spent.
const PRICE_OF_SPARE: f64 = 10.0;

/// The sample is cut down so that it holds no more pegs than this.
const MOST_PEGS_SAMPLED: usize = 1 << 24;

/// Chooses a [`Screen`]'s pagodas for a problem.
///
/// It samples the positions that a search would visit, finds by linear programming a pagoda
/// against some that are not yet ruled out, picks those that with their images rule out most,
/// and repeats. The same problem and options always give the same screen.
///
/// ```
/// use peg_invariants::{Board, Problem, ScreenBuilder, Search};
///
/// let problem = Problem::complement(Board::english().full_except("d4")?);
/// let screen = ScreenBuilder::new(&problem).with_search(Search::Backwards).with_max_pagodas(8).build();
/// assert!((1..=8).contains(&screen.pagodas().len()));
/// assert!(!screen.rules_out(problem.start().pegs())?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct ScreenBuilder {
    problem: Problem,
    search: Search,
    effort: usize,
    max_pagodas: usize,
}

impl Screen {
    /// A screen for searching forwards, with pagodas chosen by a default [`ScreenBuilder`].
    ///
    /// ```
    /// use peg_invariants::{Board, Problem, Screen};
    ///
    /// let problem = Problem::complement(Board::english().full_except("d4")?);
    /// let screen = Screen::for_problem(&problem).with_layout(|hole| 8 * hole.row() + hole.column())?;
    /// let top_row: u64 = 0b11100;
    /// assert!(screen.rules_out(top_row));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_problem(problem: &Problem) -> Self {
        ScreenBuilder::new(problem).build()
    }
}

impl ScreenBuilder {
    /// For searching forwards, with up to 32 pagodas and an effort of 448.
    pub fn new(problem: &Problem) -> Self {
        let (search, effort) = (Search::Forwards, DEFAULT_EFFORT);
        Self { problem: problem.clone(), search, effort, max_pagodas: MAX_SCREEN_PAGODAS }
    }

    /// The way of searching that the screen is to serve.
    #[must_use]
    pub fn with_search(self, search: Search) -> Self {
        Self { search, ..self }
    }

    /// How many linear programmes to solve, up to 4,096. The sample grows with it, and so does the
    /// time to build.
    #[must_use]
    pub fn with_effort(self, programmes: usize) -> Self {
        Self { effort: programmes.min(MOST_EFFORT), ..self }
    }

    /// The most pagodas, images included, up to [`MAX_SCREEN_PAGODAS`].
    #[must_use]
    pub fn with_max_pagodas(self, pagodas: usize) -> Self {
        Self { max_pagodas: pagodas.min(MAX_SCREEN_PAGODAS), ..self }
    }

    /// Chooses the pagodas. On a board past [`MAX_LP_JUMPS`](crate::limits::MAX_LP_JUMPS) the
    /// screen has none, and rules nothing out.
    pub fn build(&self) -> Screen {
        self.build_until(|| false)
    }

    /// As [`build`](Self::build), but asks `stop` before each linear programme and during long
    /// ones. Once it says `true`, the screen is made of the best that has been found.
    pub fn build_until(&self, stop: impl FnMut() -> bool) -> Screen {
        let mut stop = latched(stop);
        let frame = Frame::new(&self.problem, self.search);
        if !is_small_enough(self.problem.board()) {
            return frame.screen(Vec::new());
        }
        let most = MOST_PEGS_SAMPLED / self.problem.board().holes().len();
        let sample = sample(
            &frame,
            (SAMPLE_PER_EFFORT * self.effort).min(most).min(MOST_SAMPLED),
            &mut stop,
        );
        let (mut cover, mut random) =
            (Cover::new(sample.len(), self.max_pagodas), Random::default());
        let mut candidates: Vec<Vec<Pagoda>> = Vec::new();
        let mut untried = 0..sample.len();
        for round in 0..ROUNDS {
            let share = (self.effort + round) / ROUNDS;
            let passing = untried.by_ref().filter(|&position| !cover.covers(position));
            for position in passing.take(share).collect::<Vec<_>>() {
                let Some(pagoda) = against(&frame, &sample[position], &mut stop) else { continue };
                if !is_light(&pagoda) || candidates.iter().any(|images| images.contains(&pagoda)) {
                    continue;
                }
                let images = frame.images(&pagoda);
                if images.len() <= self.max_pagodas {
                    let screen = frame.screen(images.clone());
                    let is_ruled_out =
                        |&position: &usize| screen.rules_out_indices(&sample[position]);
                    cover.offer((0..sample.len()).filter(is_ruled_out), images.len());
                    candidates.push(images);
                }
            }
            cover.optimize(share, &mut random);
            if stop() {
                break;
            }
        }
        frame.screen(cover.chosen().iter().flat_map(|&set| candidates[set].clone()).collect())
    }
}

/// A pagoda that rules out this position.
fn against(frame: &Frame, pegs: &[u32], stop: Stop) -> Option<Pagoda> {
    let board = frame.target.board();
    let position = Position::from_fn(board, |hole| pegs.binary_search(&(hole as u32)).is_ok());
    let mut pagodas = PagodaProgramme::new(board)?;
    pagodas.charge_for_spare(&frame.target, PRICE_OF_SPARE);
    match frame.search {
        Search::Forwards => pagodas.separate(&[position], &frame.target, stop),
        Search::Backwards => {
            let to_here = Problem::new(frame.target.start().clone(), Goal::Exact(position)).ok()?;
            pagodas.separate(&frame.starts, &Target::new(&to_here), stop)
        }
    }
}
