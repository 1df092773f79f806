//! New YAML values, each on one line.

use crate::syntax::frontmatter::FENCE;
use crate::syntax::json;
use crate::value::Tree;

/// What some YAML reader takes for no string.
const KEYWORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];

pub(crate) fn value(value: &Tree) -> String {
    match value {
        Tree::String(text) => string(text, ""),
        Tree::Array(items) => {
            format!("[{}]", items.iter().map(self::value).collect::<Vec<_>>().join(", "))
        }
        Tree::Object(entries) => {
            let entries = entries.iter().map(|(key, it)| entry(key, it));
            format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
        }
        _ => json::to_string(value),
    }
}

pub(crate) fn entry(key: &str, value: &Tree) -> String {
    format!("{}: {}", string(key, ""), self::value(value))
}

/// With the quotes of `like`, where they will do.
pub(crate) fn string(text: &str, like: &str) -> String {
    // A value that had a comma and no quotes stands outside any brackets, where a comma ends nothing.
    let takes_commas = like.starts_with(char::is_alphabetic) && like.contains(',');
    let is_plain = text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || " _-./".contains(c) || c == ',' && takes_commas)
        && !KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
    if text.contains(FENCE) {
        quoted(text)
    } else if like.starts_with('\'') && !text.contains(needs_escape) {
        format!("'{}'", text.replace('\'', "''"))
    } else if is_plain && !like.starts_with('"') {
        text.to_owned()
    } else {
        quoted(text)
    }
}

pub(crate) fn quoted(text: &str) -> String {
    let escape = |c| if needs_escape(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    // Some programs end the frontmatter at three dashes, wherever they stand.
    json::to_string(&text).chars().map(escape).collect::<String>().replace(FENCE, r"--\x2d")
}

fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}
