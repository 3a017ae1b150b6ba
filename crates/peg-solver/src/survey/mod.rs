//! Surveys of a whole board.
