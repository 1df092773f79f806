#![doc = include_str!("../../docs/bundles.md")]

mod access;
pub(crate) mod adapter;
mod check;
mod codes;
mod diff;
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
mod plan;
mod set;
mod steps;

pub(crate) use check::no_such_agent;
pub use diff::{AgentChange, AgentDiff, BundleDiff};
pub(crate) use draft::{Draft, Neighbours, stem};
pub use folder::{AgentFile, Folder};
pub use inherit::Resolved;
pub use plan::{Action, Plan, Step};
pub use set::Bundle;

#[cfg(feature = "digest")]
#[doc(no_inline)]
pub use crate::definition::Digest;
#[doc(no_inline)]
pub use crate::diff::{Change, ChangeKind, Diff};
#[doc(no_inline)]
pub use crate::tooling::{LocalServer, McpServer, McpTransport, RemoteServer};
