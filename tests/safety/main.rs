//! No damage: no secret is shown, and no safe fix lets an agent do more, in any format.
#![cfg(all(feature = "search", feature = "snippets"))]

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/generate.rs"]
mod generate;

mod canaries;
mod destinations;
mod files;
mod fixes;
mod masks;
mod samples;
mod work;
