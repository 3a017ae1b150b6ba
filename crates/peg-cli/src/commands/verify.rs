//! `pegsol verify`.

use anyhow::{Result, bail};

use crate::output::Output;
use crate::status::Status;

/// Check a stored answer, trusting nothing in it but the problem
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: &Args, _output: &Output) -> Result<Status> {
    bail!("`verify` is not written yet")
}
