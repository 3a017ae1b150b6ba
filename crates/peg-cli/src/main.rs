//! The `pegsol` program.

fn main() {}
