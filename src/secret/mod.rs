//! What is a secret, and the one masker. Every output asks here.
//!
//! Three things decide: the class of a value's key, which a format gives as a [`Sensitivity`]; the
//! key's name; and the shape of the value. Only the secret is masked, and not the text around it.

mod addresses;
mod assignments;
mod commands;
mod debug;
mod keys;
mod literal;
mod names;
mod tokens;
mod words;

use std::borrow::Cow;
use std::ops::Range;

pub(crate) use commands::is_value_of_flag;
pub(crate) use debug::{Masked, masked_debug};
pub(crate) use keys::{holds_a_value, in_key, masked_key};
pub(crate) use literal::{has_credential, is_written_out};
#[cfg(feature = "toolkit")]
pub(crate) use names::may_redirect;
pub(crate) use names::{is_environment, is_secret_name};

/// What a person is shown in the place of a secret.
pub(crate) const MASK: &str = "…";
/// How the mask of a redacted document starts.
pub(crate) const REDACTED: &str = "<redacted";

/// The bytes of each secret in a text, in order and apart.
pub(crate) type Spans = Vec<Range<usize>>;

/// What stands at a place of a document, from the most open to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sensitivity {
    /// Names and prose. A secret is what is plainly written as one, such as a well-known token.
    Text,
    /// A command, its arguments or an address. Whatever may well be a credential there is one.
    Command,
    /// The whole value is a secret, as that of an environment variable is.
    Secret,
}

impl Sensitivity {
    /// The content of the value under `key`, as far as that name tells.
    pub(crate) fn under(self, key: &str) -> Self {
        if is_secret_name(key) || is_environment(key) { Self::Secret } else { self }
    }

    /// The secrets of a string that stands here.
    pub(crate) fn secrets(self, text: &str) -> Spans {
        let mut found = Spans::new();
        if self == Self::Secret {
            if !words::is_reference(text) {
                found.push(0..text.len());
            }
            return found;
        }
        if words::is_short_name(text) {
            return found;
        }
        tokens::find(text, self, &mut found);
        addresses::find(text, self, &mut found);
        assignments::find(text, self, &mut found);
        commands::find(text, self, &mut found);
        merged(found)
    }

    /// A string that stands here, as a person may see it.
    pub(crate) fn masked(self, text: &str) -> Cow<'_, str> {
        replace(text, &self.secrets(text), MASK)
    }
}

/// A name or some prose, as a person may see it.
pub(crate) fn masked(text: &str) -> Cow<'_, str> {
    Sensitivity::Text.masked(text)
}

/// `text` with `mask` in the place of each secret.
pub(crate) fn replace<'a>(text: &'a str, secrets: &[Range<usize>], mask: &str) -> Cow<'a, str> {
    if secrets.is_empty() {
        return Cow::Borrowed(text);
    }
    let (mut shown, mut done) = (String::new(), 0);
    for secret in secrets {
        shown.extend([&text[done..secret.start], mask]);
        done = secret.end;
    }
    Cow::Owned(shown + &text[done..])
}

/// Puts spans in order, and joins those that touch.
pub(crate) fn merged(mut spans: Spans) -> Spans {
    spans.retain(|span| !span.is_empty());
    spans.sort_unstable_by_key(|span| span.start);
    let mut apart = Spans::new();
    for span in spans {
        match apart.last_mut() {
            Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
            _ => apart.push(span),
        }
    }
    apart
}
