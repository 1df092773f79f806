//! What every format must do alike. A new format joins by adding its sample and its records.
#![cfg(all(feature = "agentcore", feature = "zhin", feature = "openclaw", feature = "claude"))]

#[path = "../common/mod.rs"]
mod common;

mod building;
mod detection;
mod documents;
mod limits;
#[cfg(unix)]
mod links;
mod memory;
mod records;
mod samples;
mod texts;
