//! `pegsol`: a thin shell over the peg solitaire libraries.
//!
//! Each command has a file in `commands`, with its own `Args` and `run`. The other modules are
//! what the commands share.

mod answer;
mod commands;
mod input;
mod limits;
mod output;
mod problem;
mod status;
mod svg;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::output::Output;

const AFTER_HELP: &str = "\
Examples:
  pegsol solve --board english --finish d4
  pegsol solve picture.txt --json | pegsol verify -
  pegsol count solutions --board triangle:5

Exit codes:
  0  solvable, valid or done
  1  unsolvable, invalid, or none exists
  2  bad input or usage
  3  unknown: a limit was reached";

/// Solve, count and prove peg solitaire problems on any board
#[derive(Debug, Parser)]
#[command(name = "pegsol", version, after_help = AFTER_HELP)]
struct Cli {
    /// Print the result as one JSON object
    #[arg(long, global = true, display_order = 900)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    status::exit_code(cli.command.run(&Output::new(cli.json)))
}
