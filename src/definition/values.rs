//! The contract's checked strings and numbers.

use std::time::Duration;

use crate::declare::{decimal, integer, schema, text};
use crate::problem::{Code, Problem, words};
use crate::value::js;

const MAX_RUNTIME_KEY: usize = 128;

text! {
    /// A string with at least one character that is not whitespace, as ECMA-262 counts it.
    pub struct NonBlank;
    check js::not_blank;
    schema { "type": "string", "minLength": 1, "pattern": "\\S" }

    /// The key of an agent or a skill: an ASCII letter or digit, then any of those, `.`, `_`, `:`
    /// and `-`.
    ///
    /// ```
    /// use agent_definition::ResourceKey;
    ///
    /// assert_eq!(ResourceKey::new("support:base")?, "support:base");
    /// assert!(ResourceKey::new("-support").is_err());
    /// # Ok::<(), agent_definition::Error>(())
    /// ```
    pub struct ResourceKey;
    check |text| check_key(
        text,
        |b| b.is_ascii_alphanumeric() || matches!(b, b'.' | b'_' | b':' | b'-'),
        "use ASCII letters and digits, and after the first also `.`, `_`, `:` and `-`",
    );
    schema { "type": "string", "pattern": "^[A-Za-z0-9][A-Za-z0-9._:-]*$" }

    /// The key of a runtime: a lower-case ASCII letter or digit, then any of those, `.`, `_` and
    /// `-`, up to 128 in all.
    pub struct RuntimeKey;
    check check_runtime_key;
    schema { "type": "string", "maxLength": MAX_RUNTIME_KEY, "pattern": "^[a-z0-9][a-z0-9._-]*$" }

    /// The name by which a sub-agent is called: any string but the empty one.
    pub struct CallName;
    check |text| {
        if text.is_empty() {
            return Err(Problem::new(Code::BLANK, "must not be empty").with_help("give a name, or null"));
        }
        Ok(())
    };
    schema { "type": "string", "minLength": 1 }
}

integer! {
    /// A time limit of 1 to 86,400 seconds (one day).
    pub struct TimeoutSeconds(u32) in 1, 86_400;
}

decimal! {
    /// A price factor greater than 0. The default is 1.
    pub struct PricingCoefficient;
    check "greater than 0", |value| value > 0.0;
    schema |generator| schema::above_zero(generator)
}

impl NonBlank {
    /// Fills a builder's name until a valid one is given. `build` fails while it is there.
    pub(super) fn stand_in() -> Self {
        Self("_".into())
    }
}

impl From<TimeoutSeconds> for Duration {
    fn from(timeout: TimeoutSeconds) -> Self {
        Self::from_secs(timeout.0.into())
    }
}

impl Default for PricingCoefficient {
    fn default() -> Self {
        Self(1.into())
    }
}

fn check_runtime_key(text: &str) -> Result<(), Problem> {
    check_key(
        text,
        |b| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'_' | b'-'),
        "use lower-case ASCII letters and digits, and after the first also `.`, `_` and `-`",
    )?;
    if text.len() <= MAX_RUNTIME_KEY {
        return Ok(());
    }
    let message = format!("must be at most {MAX_RUNTIME_KEY} characters, but has {}", text.len());
    Err(Problem::new(Code::WRONG_LENGTH, message))
}

#[inline]
fn check_key(text: &str, allowed: impl Fn(u8) -> bool, rule: &str) -> Result<(), Problem> {
    let starts_well = text.bytes().next().is_some_and(|b| b.is_ascii_alphanumeric());
    match text.bytes().position(|b| !allowed(b)) {
        _ if !starts_well => Err(bad_key(text, 0, rule)),
        Some(stray) => Err(bad_key(text, stray, rule)),
        None => Ok(()),
    }
}

#[cold]
fn bad_key(text: &str, at: usize, rule: &str) -> Problem {
    let Some(stray) = text[at..].chars().next().map(words::character) else {
        return Problem::new(Code::BLANK, "a key must not be empty").with_help(rule);
    };
    let verb = if at == 0 { "start with" } else { "contain" };
    let message = format!("the key {} cannot {verb} {stray}", words::quote(text));
    Problem::new(Code::INVALID_FORMAT, message).with_help(rule)
}
