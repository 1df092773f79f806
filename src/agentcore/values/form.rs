//! The checks that checked strings are made of. None quotes the text, which may be a secret.

use std::borrow::Cow;
use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

use crate::problem::{Code, Problem, words};
use crate::value::js;

/// Checks a length in UTF-16 units.
#[inline]
pub(super) fn length(text: &str, min: usize, max: usize) -> Result<(), Problem> {
    // A unit takes one to three bytes, so most texts need no counting.
    if text.len() <= max && text.len().div_ceil(3) >= min {
        return Ok(());
    }
    counted_length(text, min, max)
}

#[cold]
fn counted_length(text: &str, min: usize, max: usize) -> Result<(), Problem> {
    let length = js::length(text);
    let bound = match length {
        _ if (min..=max).contains(&length) => return Ok(()),
        0 => return Err(Problem::new(Code::BLANK, "must not be empty")),
        _ if length < min => format!("at least {min}"),
        _ => format!("at most {max}"),
    };
    let message = format!("must have {bound} characters, but has {length}");
    let help = if length != text.chars().count() {
        Some("upstream counts in UTF-16, where an emoji is two characters".to_owned())
    } else {
        None
    };
    Err(Problem::new(Code::WRONG_LENGTH, message).with_optional_help(help))
}

/// `form` completes "must …".
#[inline]
pub(super) fn must(holds: bool, form: &str) -> Result<(), Problem> {
    if holds { Ok(()) } else { Err(Problem::new(Code::INVALID_FORMAT, format!("must {form}"))) }
}

/// Checks that `text` has only ASCII letters, digits and `symbols`.
#[inline]
pub(super) fn word(text: &str, symbols: &[char], max: usize) -> Result<(), Problem> {
    match text.chars().find(|c| !c.is_ascii_alphanumeric() && !symbols.contains(c)) {
        Some(stray) => Err(stray_character(stray, symbols)),
        None => length(text, 1, max),
    }
}

/// A [`word`] that starts with a letter.
#[inline]
pub(super) fn name(text: &str, symbols: &[char], max: usize) -> Result<(), Problem> {
    word(text, symbols, max)?;
    must(text.starts_with(|c: char| c.is_ascii_alphabetic()), "start with a letter")
}

#[cold]
fn stray_character(stray: char, symbols: &[char]) -> Problem {
    let help = match String::from_iter(symbols).as_str() {
        "" => "use only ASCII letters and digits".to_owned(),
        symbols => format!("use only ASCII letters, digits and `{symbols}`"),
    };
    Problem::new(Code::INVALID_FORMAT, format!("must not contain {}", words::character(stray)))
        .with_help(help)
}

/// One of upstream's regular expressions, matched as JavaScript matches it.
pub(super) struct Pattern {
    source: &'static str,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    /// `source` is ASCII, and has no lookaround.
    pub(super) const fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    pub(super) fn matches(&self, text: &str) -> bool {
        let compile = || {
            let regex = RegexBuilder::new(self.source).unicode(false).crlf(true).build();
            regex.expect("the patterns are constants")
        };
        self.compiled.get_or_init(compile).is_match(&byte_per_unit(text))
    }
}

/// A byte for each UTF-16 unit, which an ASCII pattern treats as JavaScript treats the unit.
fn byte_per_unit(text: &str) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        return text.as_bytes().into();
    }
    let stand_in = |unit: u16| match char::from_u32(unit.into()) {
        Some(c) if c.is_ascii() => c as u8,
        Some('\u{2028}' | '\u{2029}') => b'\n',
        Some(c) if js::is_whitespace(c) => b' ',
        _ => 0x80,
    };
    text.encode_utf16().map(stand_in).collect()
}

/// Declares strings that match a pattern. The words after `else` complete "must …".
macro_rules! patterns {
    ($(
        $(#[$attribute:meta])*
        pub struct $name:ident $(up to $max:literal)? = $pattern:literal else $form:literal;
    )+) => {$(
        $crate::declare::text! {
            $(#[$attribute])*
            #[doc = concat!("\n\nIt must ", $form $(, ", in at most ", $max, " characters")?, ".")]
            pub struct $name;
            check |text| {
                static PATTERN: form::Pattern = form::Pattern::new($pattern);
                $(form::length(text, 1, $max)?;)?
                form::must(PATTERN.matches(text), $form)
            };
            schema { "type": "string", $("maxLength": $max,)? "pattern": $pattern }
        }
    )+};
}
pub(super) use patterns;
