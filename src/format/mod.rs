#![doc = include_str!("../../docs/formats.md")]

#[cfg(feature = "agentcore")]
mod agentcore;
mod definition;
mod detect;
mod document;
#[cfg(feature = "openclaw")]
mod openclaw;
mod options;
mod subject;
mod table;
#[cfg(feature = "zhin")]
mod zhin;

pub use document::Document;
pub use options::Options;
pub use subject::{PathReport, Subject};
pub use table::{Format, Reformatted};

use detect::{Clue, Sketch};
use table::Row;
