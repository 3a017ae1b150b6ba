//! Hints, origins and fresh puzzles, for games.
