#![doc = include_str!("../../docs/access.md")]

mod agent;
mod call;
mod ceiling;
mod chart;
mod class;
pub(crate) mod codes;
mod compare;
mod decision;
mod difference;
mod finding;
mod fixes;
mod grant;
mod judge;
mod level;
mod names;
mod pairing;
mod part;
mod place;
mod reach;
mod refusal;
mod renames;
mod render;
mod review;
mod reviewer;
mod rule;
mod secrecy;
mod spelling;
mod summary;
mod table;
mod team;
mod transfer;
mod unread;
mod verdict;
mod walk;
mod wire;
mod wording;

pub use agent::Access;
pub use call::Call;
pub use ceiling::Ceiling;
pub use class::Class;
pub use decision::{Answer, Decision};
pub use finding::Finding;
pub use grant::Grant;
pub use part::Part;
pub use review::Review;
pub use team::Team;
pub use verdict::Verdict;

use pairing::Pairing;

pub(crate) use class::Reading;
pub(crate) use difference::Difference;
pub(crate) use fixes::{judge_fixes, judge_fixes_with, judge_json_fixes};
pub(crate) use judge::{Judge, Terms};
pub(crate) use level::{Level, Scale};
pub(crate) use names::matches;
pub(crate) use names::{
    Case, Entry, EntryList, Listing, Meaning, NameSet, Names, Unset, Use, literal,
};
pub(crate) use place::{Origin, Place};
pub(crate) use rule::{Opacity, Presence, Rule, Rules};
pub(crate) use secrecy::Secrecy;
pub(crate) use spelling::of as spelling_of;
pub(crate) use team::{Member, Unit};
pub(crate) use transfer::{Fate, Transfer};
pub(crate) use unread::{Unread, UnreadKind};
pub(crate) use walk::{PlacedValue, VARIABLE, VARIABLES, Walker, variable};
pub(crate) use walk::{inner, inner_at};
pub(crate) use wording::{code, quote};
