//! The `--svg` option.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Flatten this into a command whose result can be drawn.
#[derive(Debug, clap::Args)]
pub(crate) struct SvgArgs {
    /// Also draw the result in this SVG file
    #[arg(long, value_name = "FILE", display_order = 901)]
    svg: Option<PathBuf>,
}

impl SvgArgs {
    /// Draws and saves the picture, if one was asked for. Call it after printing the result, so
    /// that a bad path does not lose a long search.
    pub(crate) fn write(&self, draw: impl FnOnce() -> Result<String>) -> Result<()> {
        let Some(path) = &self.svg else { return Ok(()) };
        let saved = draw().and_then(|picture| Ok(replace(path, picture.as_bytes())?));
        saved.with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Writes beside the file and then renames, so that the file is either the old one or the whole of
/// the new one.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // Renaming would remove a device or a named pipe.
        return fs::write(path, contents);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // A symbolic link stays, and what it points to is replaced.
    let path = if old.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = path.parent().unwrap_or(&path);
    // Unlike a plain temporary file, this has the permissions of any new file.
    let create = |name: &Path| fs::File::create_new(name);
    let mut draft = tempfile::Builder::new().prefix(".pegsol").make_in(folder, create)?;
    draft.write_all(contents)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
