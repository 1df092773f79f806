//! "May this agent use this tool?" A tool must pass every layer, so layers only narrow.

mod access;
mod catalog;
mod in_force;
mod layer;
mod layers;
mod misses;
mod model_ref;
mod models;
mod providers;
mod removals;
mod session;
mod tables;
mod written;

pub(super) use access::Surroundings;
pub use access::{Caveat, ToolAccess};
pub(super) use layer::{Item, LayerIdentity};
pub use layer::{LayerKind, ToolLayer, ToolRule};
pub(super) use misses::{Miss, Speller};
pub(super) use model_ref::ModelRef;
pub(crate) use model_ref::cli_backend;
pub(super) use models::{ModelInput, Models};
pub(super) use providers::ProviderKeys;
pub use session::Session;
