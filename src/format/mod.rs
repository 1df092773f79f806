#![doc = include_str!("../../docs/formats.md")]

#[cfg(feature = "agentcore")]
mod agentcore;
mod definition;
mod detect;
mod document;
#[cfg(feature = "openclaw")]
mod openclaw;
mod options;
mod starter;
mod subject;
mod table;
#[cfg(feature = "zhin")]
mod zhin;

pub use document::Document;
pub use options::Options;
pub use subject::{PathReport, Subject};
pub use table::{Format, Reformatted};

#[cfg(feature = "search")]
pub(crate) use definition::may_be_definition;
use detect::{Clue, Sketch};
use starter::{NewFile, PROMPT};
use table::Row;
