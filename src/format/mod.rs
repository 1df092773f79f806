#![doc = include_str!("../../docs/formats.md")]

mod detect;
mod dialect;
mod document;
mod fix;
#[cfg(feature = "search")]
mod hosted_skill;
mod json;
mod list;
mod loaded;
mod mask;
mod open;
mod overlay;
mod patch;
mod redact;
mod starter;
mod verbs;

pub use dialect::Dialect;
pub use document::Document;
pub use fix::Fixed;
pub use list::Format;
pub use loaded::{Loaded, PathReport};
#[cfg(feature = "agentcore")]
pub use open::OpenProject;
pub use open::{OpenBundle, OpenFile};
pub use overlay::Overlay;
pub use patch::MergePatch;
pub use redact::Redacted;
pub use verbs::Reformatted;

pub use crate::adapter::{Options, Query, Resolution, Snapshot, Subject};
pub use crate::fs::FileEdit;

use json::Json;
#[cfg(feature = "snippets")]
pub(crate) use mask::secrets_in_lines;
