#![doc = include_str!("../../docs/search.md")]

mod area;

mod candidate;
mod checkout;
mod codes;
mod collections;
mod exclusion_filter;
mod fixes;
mod found;
mod git;
mod github;
mod group;
mod inventory;
mod outcome;
mod ownership;
mod progress;
mod references;
mod request;
mod revision;
mod sarif;
mod settings;
mod snapshot;
mod walk;

pub use found::Found;
pub use inventory::Inventory;
pub use outcome::Outcome;
pub use progress::Progress;
pub use request::Search;
pub use settings::Settings;
