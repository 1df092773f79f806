#![doc = include_str!("../../docs/convert.md")]

mod codes;
mod converted;
mod converter;
#[cfg(feature = "agentcore")]
mod harness;
mod ledger;
#[cfg(feature = "openclaw")]
mod openclaw;
mod options;
#[cfg(any(feature = "agentcore", feature = "openclaw"))]
mod settings;
// Each format uses its own part.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod transfer;
#[cfg(feature = "zhin")]
mod zhin;

pub use converted::{Converted, Loss, LossKind};
pub use converter::Converter;
pub use options::Options;
