//! Chooses the pagodas of a screen: a greedy cover of a sample of positions.

use alloc::vec::Vec;

use bitvec::vec::BitVec;
use peg_core::{Goal, Position, Problem};

use super::pagoda::separate;
use super::sample::sample;
use super::{Stop, is_small_enough};
use crate::limits::MAX_SCREEN_PAGODAS;
use crate::screen::{Frame, is_light};
use crate::target::Target;
use crate::{Pagoda, Screen, Search};

const DEFAULT_EFFORT: usize = 256;
const MOST_EFFORT: usize = 1 << 14;

/// How many positions are sampled for each linear programme, to judge the pagodas by.
const SAMPLE_PER_EFFORT: usize = 32;

/// The sample is cut down so that it holds no more pegs than this.
const MOST_PEGS_SAMPLED: usize = 1 << 24;

/// Chooses a [`Screen`]'s pagodas for a problem.
///
/// It samples the positions that a search would visit, finds by linear programming a pagoda
/// against some that are not yet ruled out, takes the one that with its images rules out most, and
/// repeats. The same problem and options always give the same screen.
///
/// ```
/// use peg_invariants::{Board, Problem, ScreenBuilder, Search};
///
/// let problem = Problem::complement(Board::english().full_except("d4")?);
/// let screen = ScreenBuilder::new(&problem).search(Search::Backwards).max_pagodas(8).build();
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

/// A pagoda's images, and the positions of the sample that they rule out.
struct Candidate {
    images: Vec<Pagoda>,
    ruled_out: BitVec,
}

impl ScreenBuilder {
    /// For searching forwards, with up to 32 pagodas and an effort of 256.
    pub fn new(problem: &Problem) -> Self {
        let (search, effort) = (Search::Forwards, DEFAULT_EFFORT);
        Self { problem: problem.clone(), search, effort, max_pagodas: MAX_SCREEN_PAGODAS }
    }

    /// The way of searching that the screen is to serve.
    #[must_use]
    pub fn search(self, search: Search) -> Self {
        Self { search, ..self }
    }

    /// How many linear programmes to solve, up to 16,384. The sample grows with it, and so does the
    /// time to build.
    #[must_use]
    pub fn effort(self, programmes: usize) -> Self {
        Self { effort: programmes.min(MOST_EFFORT), ..self }
    }

    /// The most pagodas, images included, up to [`MAX_SCREEN_PAGODAS`].
    #[must_use]
    pub fn max_pagodas(self, pagodas: usize) -> Self {
        Self { max_pagodas: pagodas.min(MAX_SCREEN_PAGODAS), ..self }
    }

    /// Chooses the pagodas. On a board past [`MAX_LP_JUMPS`](crate::limits::MAX_LP_JUMPS) the
    /// screen has none, and rules nothing out.
    pub fn build(&self) -> Screen {
        self.build_until(|| false)
    }

    /// As [`build`](Self::build), but asks `stop` before each linear programme and during long
    /// ones. Once it says `true`, the screen is made of the best that has been found.
    pub fn build_until(&self, mut stop: impl FnMut() -> bool) -> Screen {
        let frame = Frame::new(&self.problem, self.search);
        if !is_small_enough(self.problem.board()) {
            return frame.screen(Vec::new());
        }
        let most = MOST_PEGS_SAMPLED / self.problem.board().holes().len();
        let sample = sample(&frame, (SAMPLE_PER_EFFORT * self.effort).min(most), &mut stop);
        let mut passing: BitVec = BitVec::repeat(true, sample.len());
        let (mut chosen, mut candidates) = (Vec::new(), Vec::<Candidate>::new());
        let (mut untried, mut effort_left) = (0..sample.len(), self.effort);
        loop {
            // The effort is shared out by the room that the next choice is likely to take.
            let room = self.max_pagodas - chosen.len();
            let likely = candidates.iter().map(|found| found.images.len()).max().unwrap_or(4);
            let share = (effort_left * likely).div_ceil(room.max(likely));
            effort_left -= share;
            for position in untried.by_ref().filter(|&position| passing[position]).take(share) {
                let Some(pagoda) = against(&frame, &sample[position], &mut stop) else { continue };
                if is_light(&pagoda)
                    && !candidates.iter().any(|known| known.images.contains(&pagoda))
                {
                    candidates.extend(Candidate::new(&frame, &pagoda, &sample));
                }
            }
            let worth = |candidate: &Candidate| {
                let words = candidate.ruled_out.as_raw_slice().iter().zip(passing.as_raw_slice());
                let gain: u32 =
                    words.map(|(ruled_out, passing)| (ruled_out & passing).count_ones()).sum();
                f64::from(gain) / candidate.images.len() as f64
            };
            let useful = candidates.iter().filter(|it| it.images.len() <= room && worth(it) > 0.0);
            match useful.rev().max_by(|a, b| worth(a).total_cmp(&worth(b))) {
                Some(best) => {
                    passing &= !best.ruled_out.clone();
                    chosen.extend_from_slice(&best.images);
                }
                None if effort_left == 0 => break,
                None => {}
            }
            if chosen.len() == self.max_pagodas {
                break;
            }
        }
        frame.screen(chosen)
    }
}

impl Candidate {
    fn new(frame: &Frame, pagoda: &Pagoda, sample: &[Vec<u32>]) -> Option<Self> {
        let images =
            Some(frame.images(pagoda)).filter(|images| images.len() <= MAX_SCREEN_PAGODAS)?;
        let screen = frame.screen(images.clone());
        let mut ruled_out: BitVec =
            sample.iter().map(|pegs| screen.rules_out_indices(pegs)).collect();
        ruled_out.set_uninitialized(false);
        Some(Self { images, ruled_out })
    }
}

/// A pagoda that rules out this position.
fn against(frame: &Frame, pegs: &[u32], stop: Stop) -> Option<Pagoda> {
    let board = frame.target.board();
    let position = Position::from_fn(board, |hole| pegs.binary_search(&(hole as u32)).is_ok());
    match frame.search {
        Search::Forwards => separate(&[position], &frame.target, stop),
        Search::Backwards => {
            let to_here = Problem::new(frame.target.start().clone(), Goal::Exact(position)).ok()?;
            separate(&frame.starts, &Target::new(&to_here), stop)
        }
    }
}
