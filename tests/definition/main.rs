//! The Agent Definition contract, through the public API.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/generate.rs"]
mod generate;

mod agreement;
mod builder;
mod cases;
mod defaults;
mod embedding;
#[cfg(feature = "toolkit")]
mod files;
mod limits;
mod messages;
mod normalise;
mod schema;
mod scope;
mod values;
