//! The words of findings. A user's text is only ever between backticks, and holds none itself, so
//! that a sentence is as safe in Markdown as in a terminal.

use super::{Opacity, Use, Verdict};
use crate::problem::words;
use crate::secret::masked_key;

const MAX_QUOTED_CHARS: usize = 160;
const MAX_NAMED: usize = 12;

/// What the new side is compared with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Baseline {
    Past,
    Ceiling,
}

/// How a value differs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edit {
    Added,
    Removed,
    Changed,
}

/// `text` as a code span, whatever its length.
pub(crate) fn code(text: &str) -> String {
    match text.trim() {
        "" => format!("`{text:?}`"),
        _ => format!("`{}`", words::escape(text).replace('`', "\\u{60}")),
    }
}

/// A name, cut short and without its secrets.
pub(crate) fn quote(name: &str) -> String {
    code(&words::excerpt(name, MAX_QUOTED_CHARS))
}

/// The titles from the outside in, as `a.b.c`.
pub(super) fn path(titles: &[&str]) -> String {
    let shown = titles.iter().filter(|title| !title.is_empty());
    let steps: Vec<_> = shown.map(|it| words::clip(&masked_key(it), 64).into_owned()).collect();
    code(&steps.join("."))
}

/// "the target `refunds` in `agentCoreGateways.tools.targets`".
pub(super) fn thing(noun: &str, titles: &[&str]) -> String {
    match titles.split_last() {
        Some((own, outer)) if outer.len() > 2 => {
            format!("the {noun} {} in {}", quote(&masked_key(own)), path(outer))
        }
        Some((own, _)) => format!("the {noun} {}", quote(&masked_key(own))),
        None => format!("a {noun}"),
    }
}

/// "`a`, `b` and `c`", of which only so many are named.
pub(super) fn listing(names: &[&str], most: usize) -> String {
    let mut quoted: Vec<_> = names.iter().take(most).map(|name| quote(name)).collect();
    if names.len() > most {
        quoted.push(format!("{} more", names.len() - most));
    }
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}

/// Completes "may …". `None` among the names stands for all.
pub(super) fn doing(usage: &Use, names: &[Option<String>], most: Option<usize>) -> String {
    // One item of a list may stand for several sets of names.
    match names.iter().map(Option::as_deref).collect::<Option<indexmap::IndexSet<_>>>() {
        Some(names) => {
            format!("{} {}", usage.verb, listing(&Vec::from_iter(names), most.unwrap_or(MAX_NAMED)))
        }
        None => usage.anything.to_owned(),
    }
}

impl Baseline {
    /// `past` and `ceiling` are the verb for each.
    fn say(self, past: &str, ceiling: &str, object: &str) -> String {
        match self {
            Self::Past => format!("{past} {object}"),
            Self::Ceiling => format!("{ceiling} {object}, unlike the ceiling"),
        }
    }

    pub(super) fn names(self, verdict: Verdict, doing: &str) -> String {
        match verdict {
            Verdict::Wider => self.say("may now", "may", doing),
            Verdict::Unknown => self.say("may now be able to", "may be able to", doing),
            _ => self.say("may no longer", "may not", doing),
        }
    }

    pub(super) fn having(self, edit: Edit, thing: &str) -> String {
        match edit {
            Edit::Added => self.say("now has", "has", thing),
            Edit::Removed => self.say("no longer has", "lacks", thing),
            Edit::Changed => self.say("has a changed", "has its own", thing),
        }
    }

    pub(super) fn bound(self, edit: Edit, limit: &str) -> String {
        match edit {
            Edit::Removed => self.say("is no longer bound by", "is not bound by", limit),
            _ => self.say("is now bound by", "is bound by", limit),
        }
    }

    pub(super) fn level(
        self,
        verdict: Verdict,
        setting: &str,
        [old, new]: [Option<&str>; 2],
    ) -> String {
        let relation = match verdict {
            Verdict::Wider => "allows more than",
            Verdict::Narrower => "allows less than",
            _ => "cannot be ordered against",
        };
        let new = new.map_or("unset".to_owned(), |word| format!("at `{word}`"));
        let old = old.map_or("default".to_owned(), |word| format!("`{word}`"));
        let whose = if self == Self::Past { "the earlier" } else { "the ceiling's" };
        format!("has {setting} {new}, which {relation} {whose} {old}")
    }

    pub(super) fn opaque(self, edit: Edit, setting: &str, kind: Opacity) -> String {
        let cause = match kind {
            Opacity::Plain | Opacity::Secret | Opacity::Variable => "its effect cannot be judged",
            Opacity::NotUnderstood => "this crate does not understand it",
            Opacity::Unread => "it depends on what could not be read",
        };
        let change = match (kind, edit) {
            (Opacity::Unread, Edit::Added) => self.say("may now have", "may have", setting),
            _ => self.having(edit, setting),
        };
        format!("{change}; {cause}")
    }
}
