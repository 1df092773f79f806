//! Frontmatter that is no YAML to us, taken line by line.

use crate::access::Reading;
use crate::syntax::frontmatter::{Fences, fences};

/// The lines of each top-level key that is `wanted`, with those that are indented below it.
pub(in crate::claude) fn entries(text: &str, wanted: impl Fn(&str) -> bool) -> String {
    let Fences::Both(open, close) = fences(text) else { return String::new() };
    let (mut kept, mut keeps) = (String::new(), false);
    for line in text[open.next..close.start].lines() {
        if !line.starts_with([' ', '\t', '-']) && !line.trim().is_empty() {
            let (key, _) = line.split_once(':').unwrap_or_default();
            keeps = wanted(key.trim().trim_matches(['"', '\'']));
        }
        if keeps {
            kept += line;
            kept.push('\n');
        }
    }
    kept
}

/// Those of the keys that bear on access.
pub(in crate::claude) fn of_access(text: &str, classes: &Reading) -> String {
    entries(text, |key| classes.child(key).is_some_and(|class| !matches!(class, Reading::Neutral)))
}
