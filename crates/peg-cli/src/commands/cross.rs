//! `pegsol cross`.

use anyhow::{Result, bail};

use crate::output::Output;
use crate::status::Status;

/// Solve generalized cross boards of any size
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _output: &Output) -> Result<Status> {
    bail!("`cross` is not written yet")
}
