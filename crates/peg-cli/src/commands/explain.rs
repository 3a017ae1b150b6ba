//! `pegsol explain`.

use anyhow::{Result, bail};

use crate::output::Output;
use crate::status::Status;

/// Show what parity and pagodas say about a problem, without search
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _output: &Output) -> Result<Status> {
    bail!("`explain` is not written yet")
}
