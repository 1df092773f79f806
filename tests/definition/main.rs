//! The Agent Definition contract, through the public API.

#[path = "../common/mod.rs"]
mod common;

mod cases;
