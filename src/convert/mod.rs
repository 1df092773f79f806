#![doc = include_str!("../../docs/convert.md")]

pub(crate) mod codes;
mod converted;
mod converter;
mod definition;
mod export;
#[cfg(feature = "agentcore")]
mod harness;
mod import;
mod ledger;
#[cfg(feature = "openclaw")]
mod openclaw;
mod options;
#[cfg(any(feature = "agentcore", feature = "openclaw"))]
mod settings;
#[cfg(feature = "zhin")]
mod zhin;

pub use converted::{Converted, Loss, LossKind};
pub use converter::Converter;
pub use options::Options;
