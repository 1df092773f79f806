//! The outer keys of a document, by which its format is told.

use std::borrow::Cow;

use super::Content;
use super::json::scan::Scanner;
use super::sniff::{is_json, parse_data};

/// A key of an object, and the keys of its value.
pub(crate) struct TopKey<'a> {
    pub(crate) outer: Cow<'a, str>,
    pub(crate) inner: Vec<Cow<'a, str>>,
}

/// The keys of an object in JSON, JSON5 or YAML. Any other text has none.
pub(crate) fn top_keys(text: &str) -> Vec<TopKey<'_>> {
    let mut keys = Vec::new();
    if is_json(text) {
        Scanner::new(text).walk(|scanner, outer| {
            let Some(outer) = outer.map(|span| scanner.key(span)) else {
                scanner.skip();
                return;
            };
            let mut inner = Vec::new();
            scanner.walk(|scanner, key| {
                inner.extend(key.map(|span| scanner.key(span)));
                scanner.skip();
            });
            keys.push(TopKey { outer, inner });
        });
    } else if let Some(Content::Object(entries)) = parse_data(text).map(|root| root.content) {
        for (outer, node) in entries {
            let inner = match node.content {
                Content::Object(inside) => inside.into_keys().map(Cow::Owned).collect(),
                _ => Vec::new(),
            };
            keys.push(TopKey { outer: outer.into(), inner });
        }
    }
    keys
}
