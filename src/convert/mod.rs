#![doc = include_str!("../../docs/convert.md")]

#[cfg(feature = "claude")]
mod claude;
pub(crate) mod codes;
mod converted;
mod converter;
mod definition;
mod equivalents;
mod export;
mod gains;
#[cfg(feature = "agentcore")]
mod harness;
mod import;
mod ledger;
mod names;
#[cfg(feature = "openclaw")]
mod openclaw;
mod options;
mod output;
mod settings;
mod size;
mod target;
mod team;
mod write;
#[cfg(feature = "zhin")]
mod zhin;

pub use converted::{Converted, Loss, LossKind};
pub use converter::Converter;
pub use options::Options;
pub use team::{ConvertedTeam, LossGroup, TeamConverter};
