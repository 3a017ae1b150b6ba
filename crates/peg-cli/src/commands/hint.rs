//! `pegsol hint`.

use anyhow::{Result, bail};

use crate::output::Output;
use crate::status::Status;

/// Give a jump that keeps the goal in reach
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _output: &Output) -> Result<Status> {
    bail!("`hint` is not written yet")
}
