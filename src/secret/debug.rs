//! `Debug` output without secrets.

use std::borrow::Cow;
use std::fmt::{self, Debug};

use super::{Sensitivity, masked_key};

/// Gives the `Debug` output of a value, with the secrets in its strings masked.
pub(crate) struct Masked<T>(pub(crate) T);

impl<T: Debug> Debug for Masked<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_masked(&self.0, f)
    }
}

/// Implements `Debug` for a struct that has plain strings, with their secrets masked.
macro_rules! masked_debug {
    ($name:ident { $($field:ident),+ }) => {
        impl ::std::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                let Self { $($field),+ } = self;
                f.debug_struct(stringify!($name))
                    $(.field(stringify!($field), &$crate::secret::Masked($field)))+
                    .finish()
            }
        }
    };
}
pub(crate) use masked_debug;

/// `Debug` offers no way to visit a value's strings, so they are found in what it writes.
fn write_masked(value: &dyn Debug, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let written = if f.alternate() { format!("{value:#?}") } else { format!("{value:?}") };
    let mut rest = written.as_str();
    while let Some(start) = rest.find('"') {
        let (text, length) = read_literal(&rest[start..]);
        let (literal, after) = rest[start..].split_at(length);
        let is_key = after.starts_with(':');
        f.write_str(&rest[..start])?;
        match if is_key { masked_key(&text) } else { Sensitivity::Text.masked(&text) } {
            Cow::Borrowed(_) => f.write_str(literal)?,
            Cow::Owned(masked) => Debug::fmt(&masked, f)?,
        }
        rest = after;
    }
    f.write_str(rest)
}

/// The text of the string that `written` starts with, and how long that string is.
fn read_literal(written: &str) -> (String, usize) {
    let (mut text, mut chars) = (String::new(), written.char_indices().skip(1));
    while let Some((at, c)) = chars.next() {
        match c {
            '"' => return (text, at + 1),
            '\\' => match chars.next().map(|(_, escaped)| escaped) {
                Some('n') => text.push('\n'),
                Some('r') => text.push('\r'),
                Some('t') => text.push('\t'),
                Some('u') => {
                    let digits = chars.by_ref().skip(1).map(|(_, c)| c).take_while(|c| *c != '}');
                    let number = u32::from_str_radix(&digits.collect::<String>(), 16);
                    text.extend(number.ok().and_then(char::from_u32));
                }
                other => text.extend(other),
            },
            _ => text.push(c),
        }
    }
    (text, written.len())
}
