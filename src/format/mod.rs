#![doc = include_str!("../../docs/formats.md")]

#[cfg(feature = "agentcore")]
mod agentcore;
#[cfg(feature = "claude")]
mod claude;
mod definition;
mod detect;
mod dialect;
mod document;
mod fix;
mod json;
mod mask;
mod open;
#[cfg(feature = "openclaw")]
mod openclaw;
mod options;
mod ownership;
mod patch;
mod redact;
mod snapshot;
mod starter;
mod subject;
mod table;
#[cfg(feature = "zhin")]
mod zhin;
#[cfg(feature = "zhin")]
mod zhin_snapshot;

pub use crate::fs::FileEdit;
pub use dialect::Dialect;
pub use document::Document;
pub use fix::Fixed;
#[cfg(feature = "agentcore")]
pub use open::OpenProject;
pub use open::{OpenBundle, OpenFile};
pub use options::Options;
pub use patch::MergePatch;
pub use redact::Redacted;
pub use snapshot::Snapshot;
pub use subject::{PathReport, Subject};
pub use table::{Format, Reformatted};

#[cfg(feature = "search")]
pub(crate) use definition::{may_be_definition, snapshot_of_folder};
use detect::{Clue, Sketch};
use json::Json;
#[cfg(feature = "snippets")]
pub(crate) use mask::secrets_in_lines;
use redact::redact_text;
pub(crate) use snapshot::{DiffInput, Extent};
use starter::{NewFile, PROMPT};
use table::{Collection, Row};
