//! `pegsol army`.

use anyhow::{Result, bail};

use crate::output::Output;
use crate::status::Status;

/// March Conway's soldiers to a row, or prove that none get there
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _output: &Output) -> Result<Status> {
    bail!("`army` is not written yet")
}
