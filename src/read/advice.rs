//! What to do about an unknown key, or a text in place of a list.

use crate::problem::fix::{Action, Way};
use crate::problem::{Fix, words};
use crate::syntax::json;

#[cfg_attr(
    not(feature = "toolkit"),
    expect(dead_code, reason = "a definition needs only some of these")
)]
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
                (format!("it is called `{new}`"), Some(Fix::rename(key, new).certain_if(true)))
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

/// The fix that takes out an unknown key. A key that sounds like a limit or a prompt gets none, as
/// JSON has no comment to keep its value in.
pub(super) fn removal(key: &str) -> Option<Fix> {
    if !words::may_limit(key) && !words::may_be_prose(key) { Some(Fix::removal()) } else { None }
}

pub(super) fn list_of(text: &str) -> Option<Fix> {
    let is_mark = |c: char| ",;|，、".contains(c);
    let is_wrapping = |c: char| c.is_whitespace() || "[]\"'".contains(c);
    // A rule such as `Bash(git log)` has spaces of its own.
    let is_spaced = !text.contains(is_mark) && !text.contains('(');
    let parts = text.split(|c: char| is_mark(c) || is_spaced && c.is_whitespace());
    let items: Vec<_> =
        parts.map(|part| part.trim_matches(is_wrapping)).filter(|it| !it.is_empty()).collect();
    if items == [text] {
        return Some(Fix::here("put it in brackets", Action::Wrap));
    }
    let fix = Fix::here("make each of its parts an item", Action::Replace(json::to_string(&items)));
    if items.is_empty() { None } else { Some(fix.guess()) }
}
