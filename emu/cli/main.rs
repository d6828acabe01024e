//! The `simnet83` command.

fn main() {}
