use alloc::string::String;

use crate::limits::MAX_TEXT_BYTES;
use crate::{BoardError, UnknownHole};

/// Where and why a text cannot be read.
///
/// ```
/// let error = "xx.\nx?x".parse::<peg_core::Position>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 2));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {kind}")]
pub struct ParseError {
    line: usize,
    column: usize,
    kind: ParseErrorKind,
}

/// Why a text cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// Something else stands where `expected` should.
    #[error("expected {expected}, found {}", quoted(found))]
    Unexpected {
        /// What would have fitted.
        expected: &'static str,
        /// The start of what is there; empty at the end of the text.
        found: String,
    },
    /// The text names a hole that the board lacks.
    #[error(transparent)]
    UnknownHole(#[from] UnknownHole),
    /// The text describes no acceptable board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The text is longer than [`MAX_TEXT_BYTES`].
    #[error("the text is longer than {MAX_TEXT_BYTES} bytes, which is the limit")]
    TooLong,
}

fn quoted(text: &str) -> String {
    if text.is_empty() { "nothing".into() } else { alloc::format!("{text:?}") }
}

impl ParseErrorKind {
    pub(crate) fn unexpected(expected: &'static str, found: &str) -> Self {
        Self::Unexpected { expected, found: found.chars().take(24).collect() }
    }
}

impl ParseError {
    pub(crate) fn new(line: usize, column: usize, kind: ParseErrorKind) -> Self {
        Self { line, column, kind }
    }

    /// An error at the start of `part`, which must be a slice of `text`.
    pub(crate) fn at(text: &str, part: &str, kind: impl Into<ParseErrorKind>) -> Self {
        let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
        let on_line = before.rsplit('\n').next().unwrap_or(before);
        Self::new(before.matches('\n').count() + 1, on_line.chars().count() + 1, kind.into())
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The cause.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }
}
