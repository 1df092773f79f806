#![doc = include_str!("../../docs/search.md")]

mod acceptance;
mod area;

mod candidate;
mod checkout;
mod codes;
mod collections;
mod exclusion_filter;
mod fingerprint;
mod fixes;
mod foreign;
mod found;
mod github;
mod group;
mod inventory;
mod mentions;
mod outcome;
mod ownership;
mod progress;
mod references;
mod request;
mod review;
mod sarif;
mod settings;
mod snapshot;
mod strays;
mod unread;
mod walk;

pub use acceptance::Acceptance;
pub use found::Found;
pub use inventory::Inventory;
pub use outcome::Outcome;
pub use progress::Progress;
pub use request::Search;
pub use settings::configured_release;
