//! How a JSON text is laid out, and writing new values in the same way.

use std::borrow::Cow;

use crate::syntax::json;
use crate::syntax::json::scan::Scanner;
use crate::value::Tree;

/// An array or object, cut into pieces that join up to its text.
pub(super) struct Container<'a> {
    /// The bracket and the space after it.
    pub(super) opening: &'a str,
    pub(super) children: Vec<Child<'a>>,
    /// The space before the bracket, and the bracket.
    pub(super) closing: &'a str,
}

pub(super) struct Child<'a> {
    /// The comma before it, with the space around that. Empty for the first.
    pub(super) separator: &'a str,
    /// The key as written, up to the value. Empty in an array.
    pub(super) label: &'a str,
    pub(super) key: Cow<'a, str>,
    pub(super) value: &'a str,
}

impl<'a> Container<'a> {
    /// `text` is one valid JSON value. A scalar has no children.
    pub(super) fn parse(text: &'a str) -> Self {
        let (mut opening, mut children, mut end) = ("", Vec::new(), 0);
        Scanner::new(text).walk(|scanner, key| {
            let value = scanner.skip();
            let start = key.as_ref().map_or(value.start, |key| key.start);
            let mut separator = &text[end..start];
            if children.is_empty() {
                opening = std::mem::take(&mut separator);
            }
            end = value.end;
            let key = key.map(|key| scanner.key(key)).unwrap_or_default();
            children.push(Child {
                separator,
                label: &text[start..value.start],
                key,
                value: &text[value],
            });
        });
        Self { opening, children, closing: &text[end..] }
    }

    /// The indentation of the children, if each has a line of its own.
    pub(super) fn indent(&self) -> Option<&'a str> {
        self.opening.rsplit_once(['\n', '\r']).map(|(_, indent)| indent)
    }

    /// What goes before a new child.
    pub(super) fn separator(&self, style: &Style<'_>) -> String {
        match (self.children.get(1), self.indent()) {
            (Some(second), _) => second.separator.to_owned(),
            (None, Some(indent)) => format!(",{}{indent}", style.newline),
            (None, None) => style.comma().to_owned(),
        }
    }
}

pub(super) struct Style<'a> {
    newline: &'static str,
    indent: &'a str,
    is_spaced: bool,
}

impl<'a> Style<'a> {
    pub(super) fn of(document: &'a str) -> Self {
        let root = Container::parse(document);
        let margin = root
            .closing
            .rsplit_once(['\n', '\r'])
            .map_or("", |(_, last)| last.trim_end_matches('}'));
        Self {
            newline: ["\r\n", "\r"].into_iter().find(|end| document.contains(end)).unwrap_or("\n"),
            indent: root
                .indent()
                .map_or("  ", |indent| indent.strip_prefix(margin).unwrap_or(indent)),
            is_spaced: root.children.first().is_some_and(|child| !child.label.ends_with(':')),
        }
    }

    pub(super) fn colon(&self) -> &'static str {
        if self.is_spaced { ": " } else { ":" }
    }

    fn comma(&self) -> &'static str {
        if self.is_spaced { ", " } else { "," }
    }

    /// Writes `value` over several lines if it starts a line indented by `indent`, else on one.
    pub(super) fn write(&self, value: &Tree, indent: Option<&str>, out: &mut String) {
        self.write_padded(value, indent, "", out);
    }

    /// Writes a new item of an array: on one line if its sibling is.
    pub(super) fn write_like(
        &self,
        value: &Tree,
        sibling: &str,
        indent: Option<&str>,
        out: &mut String,
    ) {
        let is_inline = !sibling.contains(['\n', '\r']);
        let padding = if sibling.starts_with("{ ") { " " } else { "" };
        self.write_padded(value, indent.filter(|_| !is_inline), padding, out);
    }

    fn write_padded(&self, value: &Tree, indent: Option<&str>, padding: &str, out: &mut String) {
        let (brackets, children): (_, Vec<_>) = match value {
            Tree::Array(items) if !items.is_empty() => {
                (["[", "]"], items.iter().map(|v| (None, v)).collect())
            }
            Tree::Object(map) if !map.is_empty() => {
                (["{", "}"], map.iter().map(|(k, v)| (Some(k), v)).collect())
            }
            _ => return out.push_str(&json::to_string(value)),
        };
        let inner = indent.map(|indent| format!("{indent}{}", self.indent));
        let edge = |indent: Option<&str>| {
            indent.map_or(padding.to_owned(), |i| format!("{}{i}", self.newline))
        };
        let opening = edge(inner.as_deref());
        let separator =
            if indent.is_some() { format!(",{opening}") } else { self.comma().to_owned() };
        out.push_str(brackets[0]);
        for (position, (key, child)) in children.into_iter().enumerate() {
            out.push_str(if position == 0 { &opening } else { &separator });
            if let Some(key) = key {
                out.push_str(&json::to_string(key));
                out.push_str(self.colon());
            }
            self.write(child, inner.as_deref(), out);
        }
        out.push_str(&edge(indent));
        out.push_str(brackets[1]);
    }
}
