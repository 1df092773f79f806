//! What to do about an unknown key.

use crate::problem::fix::{Action, Way};
use crate::problem::{Fix, words};

#[cfg_attr(not(all(feature = "agentcore", feature = "zhin")), expect(dead_code))]
pub(crate) enum Advice {
    /// It may stand for this key.
    Key(&'static str),
    /// It is this key, under an earlier name or another document's.
    Renamed(&'static str),
    /// It belongs in the object under this key.
    Inside(&'static str),
    /// It has to go, for this reason.
    Removal(&'static str),
    /// Only its author can do this.
    Words(&'static str),
}

impl Advice {
    pub(super) fn help_and_fix(self, key: &str) -> (Option<String>, Option<Fix>) {
        let (help, fix) = match self {
            Self::Key(meant) => {
                (format!("did you mean {}?", words::quote(meant)), Some(Fix::rename(key, meant)))
            }
            Self::Renamed(new) => {
                (format!("it is called `{new}`"), Some(Fix::rename(key, new).safe_if(true)))
            }
            Self::Inside(outer) => {
                let help = format!("move it inside `{outer}`");
                (help.clone(), Some(Fix::here(help, Action::Move(Way::new(1, [outer, key])))))
            }
            Self::Removal(help) => (help.to_owned(), removal(key)),
            Self::Words(help) => (help.to_owned(), None),
        };
        (Some(help), fix)
    }
}

pub(super) fn removal(key: &str) -> Option<Fix> {
    (!words::may_restrict(key)).then(Fix::removal)
}
