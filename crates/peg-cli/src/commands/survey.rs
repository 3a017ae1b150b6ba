//! `pegsol survey`.

use anyhow::{Result, bail};

use crate::output::Output;
use crate::status::Status;

/// Decide the complement problem at every hole of a board
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _output: &Output) -> Result<Status> {
    bail!("`survey` is not written yet")
}
