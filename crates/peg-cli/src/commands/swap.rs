//! `pegsol swap`.

use anyhow::{Result, bail};

use crate::output::Output;
use crate::status::Status;

/// Solve the two-colour swap puzzle, or check a solution
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _output: &Output) -> Result<Status> {
    bail!("`swap` is not written yet")
}
