//! How a JSON or JSON5 text is laid out, and writing new values in the same way.

use super::{Grammar, is_break, newline_of};
use crate::syntax::{Node, json};
use crate::value::Tree;

#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub(super) text: &'a str,
    pub(super) has_comments: bool,
    pub(super) newline: &'static str,
    pub(super) indent: &'a str,
    /// Inside the braces of an object on one line.
    pub(super) padding: &'static str,
    pub(super) has_last_commas: bool,
    is_spaced: bool,
    sample_key: Option<&'a str>,
    quote: char,
}

impl<'a> Style<'a> {
    pub(super) fn of(text: &'a str, root: &Node, grammar: &Grammar) -> Self {
        let body = &text[root.place.span.clone()];
        let inside = body.get(..body.len().saturating_sub(1)).unwrap_or_default();
        let margin = indent_in(&inside[inside.trim_end().len()..]).unwrap_or_default();
        let first = root.children().next();
        let key = first.and_then(|first| first.key.as_ref()).map(|key| key.span.clone());
        let before = key.as_ref().map_or("", |key| &text[root.place.span.start..key.start]);
        let indent = indent_in(&before[before.trim_end().len()..]);
        let is_json5 = !grammar.is_json();
        Self {
            text,
            has_comments: is_json5,
            newline: newline_of(body),
            indent: indent.map_or("  ", |indent| indent.strip_prefix(margin).unwrap_or(indent)),
            padding: if is_json5 && body.contains("{ ") { " " } else { "" },
            has_last_commas: inside.trim_end().ends_with(','),
            is_spaced: first.is_some_and(|it| !text[..it.place.span.start].ends_with(':')),
            sample_key: key.map(|key| &text[key]),
            quote: first_quote(root, text).unwrap_or('"'),
        }
    }

    /// The style for a value in the place of `written`, or beside it.
    pub(super) fn like(mut self, written: &str) -> Self {
        match written.chars().next() {
            Some(quote @ ('"' | '\'')) => self.quote = quote,
            Some('{') => self.padding = if written.starts_with("{ ") { " " } else { "" },
            _ => {}
        }
        self
    }

    pub(super) fn space(&self) -> &'static str {
        if self.is_spaced { " " } else { "" }
    }

    pub(super) fn colon(&self) -> &'static str {
        if self.is_spaced { ": " } else { ":" }
    }

    /// `sibling` is a key beside it, as written.
    pub(super) fn key(&self, key: &str, sibling: Option<&str>) -> String {
        let sample = sibling.or(self.sample_key).unwrap_or("\"");
        let is_word = key.starts_with(|c: char| c.is_ascii_alphabetic())
            && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        if is_word && !sample.starts_with(['"', '\'']) {
            return key.to_owned();
        }
        self.like(sample).string(key)
    }

    pub(super) fn string(&self, text: &str) -> String {
        if self.quote == '"' {
            return json::to_string(&text);
        }
        let escaped = |part: &str| {
            let quoted = json::to_string(&part);
            quoted[1..quoted.len() - 1].replace('\'', "\\'")
        };
        format!("'{}'", text.split('"').map(escaped).collect::<Vec<_>>().join("\""))
    }

    /// A new item of an array: on one line if its sibling is.
    pub(super) fn item(&self, value: &Tree, sibling: &str, indent: Option<&str>) -> String {
        let indent = if sibling.contains(is_break) { indent } else { None };
        self.like(sibling).value(value, indent)
    }

    /// Over several lines if it starts a line that is indented by `indent`, and else on one.
    pub(super) fn value(&self, value: &Tree, indent: Option<&str>) -> String {
        let mut out = String::new();
        self.write(value, indent, &mut out);
        out
    }

    fn write(&self, value: &Tree, indent: Option<&str>, out: &mut String) {
        let ([opening, padding, closing], children): (_, Vec<_>) = match value {
            Tree::Array(items) if !items.is_empty() => {
                (["[", "", "]"], items.iter().map(|item| (None, item)).collect())
            }
            Tree::Object(entries) if !entries.is_empty() => (
                ["{", self.padding, "}"],
                entries.iter().map(|(key, it)| (Some(key), it)).collect(),
            ),
            Tree::String(text) => return out.push_str(&self.string(text)),
            _ => return out.push_str(&json::to_string(value)),
        };
        let inner = indent.map(|indent| format!("{indent}{}", self.indent));
        let edge = |indent: Option<&str>, inline: &str| {
            indent.map_or(inline.to_owned(), |indent| format!("{}{indent}", self.newline))
        };
        out.push_str(opening);
        for (position, (key, child)) in children.into_iter().enumerate() {
            out.push_str(if position == 0 { "" } else { "," });
            out.push_str(&edge(
                inner.as_deref(),
                if position == 0 { padding } else { self.space() },
            ));
            if let Some(key) = key {
                out.extend([&self.key(key, None), self.colon()]);
            }
            self.write(child, inner.as_deref(), out);
        }
        let comma = if self.has_last_commas && indent.is_some() { "," } else { "" };
        out.extend([comma, &edge(indent, padding), closing]);
    }
}

fn first_quote(node: &Node, text: &str) -> Option<char> {
    let own = text[node.place.span.clone()].chars().next().filter(|c| matches!(c, '"' | '\''));
    own.or_else(|| node.children().find_map(|child| first_quote(child, text)))
}

pub(super) fn indent_in(space: &str) -> Option<&str> {
    space.rsplit_once(is_break).map(|(_, indent)| indent)
}
