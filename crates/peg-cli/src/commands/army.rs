//! `pegsol army`.

use anyhow::Result;
use peg_core::Solution;
use peg_invariants::{OutOfReach, smallest_army};
use peg_solver::{Answer, Verdict};
use serde::Serialize;

use crate::answer;
use crate::output::{Output, counted, write_prose};
use crate::status::Status;
use crate::svg::SvgArgs;

/// March Conway's soldiers to a row, or prove that none get there
#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// How many rows beyond the army's line a peg is to get
    row: u32,
    #[command(flatten)]
    svg: SvgArgs,
}

pub(crate) fn run(args: &Args, output: &Output) -> Result<Status> {
    match smallest_army(args.row) {
        Ok(solution) => reached(args, output, &solution),
        Err(proof) => out_of_reach(args, output, proof),
    }
}

/// An answer that `verify` accepts.
#[derive(Serialize)]
struct Reached {
    #[serde(flatten)]
    answer: Answer,
    row: u32,
    soldiers: usize,
}

fn reached(args: &Args, output: &Output, solution: &Solution) -> Result<Status> {
    let (problem, verdict) = (solution.problem(), Verdict::Solvable(solution.clone()));
    let (row, soldiers) = (args.row, problem.start().peg_count());
    output.print(&Reached { answer: Answer::new(problem, &verdict), row, soldiers }, |out| {
        writeln!(out, "The smallest army for row {row} has {}.\n", counted(soldiers, "soldier"))?;
        answer::write_problem(out, output, problem)?;
        answer::write_verdict(out, output, problem, &verdict)
    })?;
    args.svg.write(|| Ok(solution.to_svg()))?;
    Ok(Status::Yes)
}

#[derive(Serialize)]
struct Unreached {
    row: u32,
    verdict: &'static str,
    /// The half plane weighs `phi` to this power, when the target weighs 1.
    half_plane_power: i64,
    explanation: String,
}

fn out_of_reach(args: &Args, output: &Output, proof: OutOfReach) -> Result<Status> {
    let json = Unreached {
        row: args.row,
        verdict: "unsolvable",
        half_plane_power: 5 - i64::from(args.row),
        explanation: proof.to_string(),
    };
    output.print(&json, |out| {
        writeln!(out, "{}.\n", output.headline(Status::No, "Unsolvable"))?;
        write_prose(out, proof)
    })?;
    args.svg.write(|| Ok(proof.to_svg()))?;
    Ok(Status::No)
}
