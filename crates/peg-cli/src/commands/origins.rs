//! `pegsol origins`.

use anyhow::{Result, bail};

use crate::output::Output;
use crate::status::Status;

/// Play backwards, to the starts that lead to a position
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _output: &Output) -> Result<Status> {
    bail!("`origins` is not written yet")
}
