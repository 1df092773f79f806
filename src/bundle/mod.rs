#![doc = include_str!("../../docs/bundles.md")]

mod access;
pub(crate) mod adapter;
mod check;
mod codes;
#[cfg(feature = "digest")]
mod digest;
mod draft;
mod edit;
mod folder;
mod graph;
mod inherit;
mod launch;
mod nulls;
mod order;
mod set;

pub(crate) use draft::{Draft, Neighbours, stem};
pub use folder::{AgentFile, Folder};
pub use inherit::Resolved;
pub use set::Bundle;

#[cfg(feature = "digest")]
pub use crate::definition::Digest;
pub use crate::definition::views::*;
pub use crate::diff::{Change, ChangeKind, Diff};
