//! `pegsol generate`.

use anyhow::{Result, bail};

use crate::output::Output;
use crate::status::Status;

/// Make a fresh solvable puzzle
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _output: &Output) -> Result<Status> {
    bail!("`generate` is not written yet")
}
