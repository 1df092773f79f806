#![doc = include_str!("../../docs/access.md")]

mod agent;
mod class;
mod compare;
mod difference;
mod finding;
mod grant;
mod level;
mod names;
mod pairing;
mod part;
mod place;
mod reach;
mod render;
mod review;
mod reviewer;
mod rule;
mod secrecy;
mod team;
mod transfer;
mod verdict;
mod walk;
mod wire;
mod wording;

pub use agent::Access;
pub use class::Class;
pub use finding::Finding;
pub use grant::Grant;
pub use part::Part;
pub use review::Review;
pub use team::Team;
pub use verdict::Verdict;

pub(crate) use class::Reading;
pub(crate) use difference::Difference;
pub(crate) use level::{Level, Scale};
pub(crate) use names::matches;
pub(crate) use names::{Case, Entry, List, Meaning, Names, Set, Unset, Use, literal};
pub(crate) use place::{Origin, Place};
pub(crate) use rule::{Opacity, Presence, Rule, Rules};
pub(crate) use secrecy::{Secrecy, has_secret, has_value_in_a_name};
pub(crate) use team::{Member, Unit};
pub(crate) use transfer::{Fate, Transfer};
pub(crate) use walk::inner;
pub(crate) use walk::{Node, Walker};
pub(crate) use wording::quote;
