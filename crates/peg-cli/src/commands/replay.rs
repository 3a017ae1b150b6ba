//! `pegsol replay`.

use anyhow::{Result, bail};

use crate::output::Output;
use crate::status::Status;

/// Check moves that a person typed
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _output: &Output) -> Result<Status> {
    bail!("`replay` is not written yet")
}
