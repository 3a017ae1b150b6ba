#![doc = include_str!("../README.md")]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod answer;
mod beam;
mod count;
pub mod cross;
mod engine;
mod fewest;
mod game;
mod limits;
mod meter;
mod milestones;
mod number;
pub mod play;
mod proof;
mod prover;
mod scramble;
mod screens;
mod search;
mod shortest;
mod solve;
pub mod survey;
mod verdict;
pub mod verify;

pub use answer::Answer;
pub use count::{Counting, Levels, count_reachable, count_solutions, count_winning};
pub use fewest::solve_fewest;
pub use limits::{Cancel, Limit, Limits, Progress};
pub use number::Count;
pub use proof::Proof;
pub use shortest::solve_shortest;
pub use solve::solve;
pub use verdict::{Best, Verdict};

#[doc(no_inline)]
pub use peg_core::{
    self, BoardError, IllegalJump, ParseError, ProblemError, ReplayError, UnknownHole, text,
};
#[doc(inline)]
pub use peg_core::{Board, Goal, Hole, Jump, Lattice, Move, Position, Problem, Solution};
#[doc(no_inline)]
pub use peg_cross;
#[doc(no_inline)]
pub use peg_invariants::{self, Certificate};
