#![doc = include_str!("../../docs/agentcore.md")]

mod codes;
mod declare;
mod disk;
mod harness;
mod lookup;
mod project;
mod rules;
mod shared;
mod values;

pub use disk::{HarnessFile, ProjectFolder};
pub use harness::*;
pub use project::*;
pub use shared::*;
pub use values::*;
