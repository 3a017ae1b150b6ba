//! The stored answer.
