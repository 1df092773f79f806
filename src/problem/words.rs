//! Putting users' text into messages: bounded, and harmless in a terminal.

use std::borrow::Cow;
use std::path::Path;

use crate::secret;

const MAX_QUOTED_CHARS: usize = 64;
/// What shows that a quoted text has a secret, such as the `@` after a password, may lie past the
/// cut. It is looked for this far.
const MAX_SEARCHED_CHARS: usize = 4096;

/// `text` in backticks: without its secrets, cut short and escaped.
pub(crate) fn quote(text: &str) -> String {
    format!("`{}`", escape(&excerpt(text, MAX_QUOTED_CHARS)))
}

/// [`quote`] for a key, without any value that was typed into it.
pub(crate) fn key(key: &str) -> String {
    quote(&secret::masked_key(&clip(key, MAX_SEARCHED_CHARS)))
}

/// The start of a text, without its secrets.
pub(crate) fn excerpt(text: &str, max_chars: usize) -> String {
    clip(&secret::masked(&clip(text, MAX_SEARCHED_CHARS)), max_chars).into_owned()
}

/// A character in backticks or, where it would not show, by name or number.
pub(crate) fn character(c: char) -> String {
    match c {
        ' ' => "a space".to_owned(),
        '\t' => "a tab".to_owned(),
        '`' => "a backtick".to_owned(),
        '\n' | '\r' => "a line break".to_owned(),
        c if c.is_whitespace() || is_invisible(c) => format!("U+{:04X}", u32::from(c)),
        c => format!("`{c}`"),
    }
}

pub(crate) fn path(path: &Path) -> String {
    escape(&path.to_string_lossy()).into_owned()
}

pub(crate) fn clip(text: &str, max_chars: usize) -> Cow<'_, str> {
    if text.len() <= max_chars {
        return Cow::Borrowed(text);
    }
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => Cow::Owned(format!("{}…", &text[..end])),
        None => Cow::Borrowed(text),
    }
}

/// Spells out the characters that would move the cursor, reorder a line or not show.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(is_invisible) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if is_invisible(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    Cow::Owned(escaped)
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// "`a`, `b` or `c`".
pub(crate) fn alternatives(words: &[&str]) -> String {
    let quoted: Vec<_> = words.iter().map(|word| quote(word)).collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}

/// The candidate that `word` most likely misspells, if any is close.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    nearest_among(word, &mut candidates.into_iter())
}

fn nearest_among<'a>(word: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = fold(word);
    let length = word.chars().count();
    let cost = |candidate: &str| {
        let candidate = fold(candidate);
        let distance = strsim::osa_distance(&word, &candidate);
        let is_part = length >= 4 && (candidate.starts_with(&word) || candidate.ends_with(&word));
        let is_near = length > 0 && distance <= length / 4 || is_part;
        if is_near && !denies(&word, &candidate) && !denies(&candidate, &word) {
            Some(distance)
        } else {
            None
        }
    };
    let costs = candidates.filter_map(|candidate| Some((cost(candidate)?, candidate)));
    costs.min_by_key(|(cost, _)| *cost).map(|(_, candidate)| candidate)
}

/// Whether a folded word is the opposite of another. `disabled` is only a few letters from `enabled`,
/// but must not be taken for a misspelling of it.
fn denies(word: &str, other: &str) -> bool {
    let opposites = [("disab", "enab"), ("disallow", "allow"), ("exclu", "inclu")];
    let is_opposite = |(no, yes)| word.contains(no) && other.contains(yes) && !other.contains(no);
    opposites.into_iter().any(is_opposite)
        || ["no", "non", "un", "in", "dis"].iter().any(|no| word.strip_prefix(no) == Some(other))
}

#[cfg(feature = "toolkit")]
pub(crate) fn did_you_mean<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    nearest(word, candidates).map(|candidate| format!("did you mean {}?", quote(candidate)))
}

/// Whether `word` is `meant`, but for case, separators and one letter.
pub(crate) fn is_slip_of(word: &str, meant: &str) -> bool {
    // One slip leaves one end as it is, which is quick to see.
    let is_same = |a: Option<u8>, b: Option<u8>| a.map(|it| it | 0x20) == b.map(|it| it | 0x20);
    let shares_an_end = is_same(word.bytes().next(), meant.bytes().next())
        || is_same(word.bytes().last(), meant.bytes().last());
    shares_an_end
        && word.len().abs_diff(meant.len()) <= 3
        && strsim::osa_distance(&fold(word), &fold(meant)) <= 1
}

/// Whether `word` is `meant`, but for case and separators.
pub(crate) fn is_respelling(word: &str, meant: &str) -> bool {
    let is_plain_name = word.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c));
    is_plain_name && fold(word) == fold(meant)
}

/// Whether a key sounds as if it were meant to keep an agent from something.
pub(crate) fn may_restrict(key: &str) -> bool {
    const PARTS: &str = "allow deny denie block disabl exclud forbid restrict permission policy sandbox security only whitelist blacklist";
    let is_negation = key.strip_prefix("no").is_some_and(|it| !it.starts_with(char::is_lowercase));
    is_negation || has_part(key, PARTS)
}

/// Whether a key sounds like a restriction, a bound or a safeguard. No fix takes such a key out.
pub(crate) fn may_limit(key: &str) -> bool {
    const PARTS: &str = "limit maxim minim quota budget throttl timeout ceiling threshold guard approv confirm protect prevent safe isolat redact concurren deadline expir persecond perminute perhour perday dryrun humanin iprange";
    const WORDS: [&str; 18] = [
        "max", "min", "cap", "caps", "rate", "ban", "banned", "acl", "require", "rpm", "rps",
        "tpm", "qps", "ttl", "rbac", "vpc", "cidr", "cpu",
    ];
    let starts_a_word = |at: usize| {
        let previous = key[..at].chars().next_back();
        previous.is_none_or(|c| {
            !c.is_alphabetic() || c.is_lowercase() && key[at..].starts_with(char::is_uppercase)
        })
    };
    let lower = key.to_ascii_lowercase();
    let has_word = |word: &&str| {
        let ends_a_word = |end: usize| !key[end..].starts_with(char::is_lowercase);
        lower.match_indices(word).any(|(at, _)| starts_a_word(at) && ends_a_word(at + word.len()))
    };
    may_restrict(key) || has_part(key, PARTS) || WORDS.iter().any(has_word)
}

/// Whether a key sounds as if it held what an agent is told.
pub(crate) fn may_be_prose(key: &str) -> bool {
    has_part(key, "prompt instruction persona system backstory goal role guideline rule descri")
}

fn has_part(key: &str, parts: &str) -> bool {
    let key = fold(key);
    parts.split(' ').any(|part| key.contains(part))
}

/// A word in lower case and without separators. Those are the commonest slips, so no comparison counts them.
fn fold(text: &str) -> String {
    let letters = text.chars().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).take(MAX_QUOTED_CHARS).collect()
}
