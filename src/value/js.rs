//! Strings as JavaScript sees them. Every upstream validates in it, or by its regular expressions.

use crate::problem::{Code, Problem};

/// ECMA-262's `\s`. It differs from [`char::is_whitespace`] on U+FEFF and U+0085.
#[inline]
pub(crate) fn is_whitespace(c: char) -> bool {
    c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}')
}

/// `String.prototype.trim`.
#[inline(never)]
#[cfg(feature = "toolkit")]
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_whitespace)
}

#[inline]
pub(crate) fn is_blank(text: &str) -> bool {
    !text.as_bytes().first().is_some_and(u8::is_ascii_graphic) && text.chars().all(is_whitespace)
}

/// `String.prototype.length`: UTF-16 units.
#[cfg(feature = "toolkit")]
pub(crate) fn length(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.encode_utf16().count() }
}

/// `Number.MAX_SAFE_INTEGER`.
pub(crate) const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

#[inline]
pub(crate) fn not_blank(text: &str) -> Result<(), Problem> {
    if is_blank(text) {
        return Err(Problem::new(Code::BLANK, "must not be empty or only whitespace"));
    }
    Ok(())
}
