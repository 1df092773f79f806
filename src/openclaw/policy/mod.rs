//! "May this agent use this tool?" A tool must pass every layer, so layers only narrow.

mod access;
mod catalog;
mod layer;
mod layers;
mod session;
mod tables;

pub(super) use access::Surroundings;
pub use access::{Caveat, ToolAccess};
pub(crate) use catalog::matches;
pub use layer::{LayerKind, ToolLayer, ToolRule};
pub use session::Session;
