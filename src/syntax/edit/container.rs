//! A JSON or JSON5 value, cut into pieces only as far as an edit reaches into it.

use std::borrow::Cow;
use std::collections::HashMap;

use super::is_break;
use super::style::{Style, indent_in};
use crate::syntax::slips::{TokenKind, Tokens};
use crate::syntax::{Content, Node};

pub(super) enum Piece<'a> {
    Written(&'a Node),
    New(String),
    Open(Box<Container<'a>>),
}

/// An array or object.
pub(super) struct Container<'a> {
    pub(super) is_object: bool,
    /// The comments on the line of the opening bracket.
    pub(super) head: &'a str,
    pub(super) first_space: Cow<'a, str>,
    /// What comes before a later child that has no space of its own.
    pub(super) usual_space: Cow<'a, str>,
    pub(super) children: Vec<Child<'a>>,
    /// The children that are still there, by key.
    pub(super) keys: HashMap<String, usize>,
    pub(super) has_last_comma: bool,
    /// What comes before the closing bracket.
    pub(super) tail: Cow<'a, str>,
    /// The text between the brackets, if it never had a child.
    pub(super) as_empty: Option<&'a str>,
    /// The first key, as written.
    pub(super) sample_key: Option<&'a str>,
}

/// An item or entry, with the comments that belong to it.
pub(super) struct Child<'a> {
    /// The whitespace after the comma before it.
    pub(super) space: Option<&'a str>,
    /// The comments above or before it, and the whitespace after them.
    pub(super) lead: &'a str,
    /// As written. Empty in an array, like the colon.
    pub(super) key: Cow<'a, str>,
    pub(super) colon: &'a str,
    pub(super) value: Piece<'a>,
    pub(super) before_comma: &'a str,
    /// The comments after it on its line.
    pub(super) trail: &'a str,
    pub(super) state: State,
    /// The indentation of the place that it was moved from.
    pub(super) old_indent: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Live,
    /// Only its comments are left.
    Removed,
    Commented,
}

impl<'a> Piece<'a> {
    /// `indent` is that of its line, if it has one to itself. `None` for a scalar.
    pub(super) fn open(
        &mut self,
        indent: Option<&str>,
        style: &Style<'a>,
    ) -> Option<&mut Container<'a>> {
        if let Self::Written(node) = *self {
            *self = Self::Open(Box::new(Container::of(node, indent, style)?));
        }
        match self {
            Self::Open(container) => Some(container),
            _ => None,
        }
    }
}

impl<'a> Child<'a> {
    pub(super) fn new(value: Piece<'a>) -> Self {
        let (space, lead, key, colon, before_comma, trail, old_indent) = Default::default();
        Self { space, lead, key, colon, value, before_comma, trail, state: State::Live, old_indent }
    }
}

impl<'a> Container<'a> {
    /// One without children, laid out for those to come.
    pub(super) fn empty(is_object: bool, indent: Option<&str>, style: &Style<'a>) -> Self {
        let padding = if is_object { style.padding } else { "" };
        let [first_space, usual_space, tail] = match indent {
            Some(indent) => {
                let inner = format!("{}{indent}{}", style.newline, style.indent);
                [inner.clone(), inner, format!("{}{indent}", style.newline)]
            }
            None => [padding, style.space(), padding].map(str::to_owned),
        };
        Self {
            is_object,
            head: "",
            first_space: first_space.into(),
            usual_space: usual_space.into(),
            children: Vec::new(),
            keys: HashMap::new(),
            has_last_comma: indent.is_some() && style.has_last_commas,
            tail: tail.into(),
            as_empty: Some(""),
            sample_key: None,
        }
    }

    fn of(node: &'a Node, indent: Option<&str>, style: &Style<'a>) -> Option<Self> {
        let (text, span) = (style.text, &node.place.span);
        let (nodes, keys): (Vec<_>, _) = match &node.content {
            Content::Scalar(_) => return None,
            Content::Array(items) => (items.iter().collect(), None),
            Content::Object(entries) => (entries.values().collect(), Some(entries.keys())),
        };
        let mut container = Self::empty(keys.is_some(), indent, style);
        container.keys = keys.into_iter().flatten().cloned().zip(0..).collect();
        let start_of = |node: &Node| node.key.as_ref().unwrap_or(&node.place).span.start;
        let Some(first) = nodes.first() else {
            let inside = &text[span.start + 1..span.end - 1];
            (container.head, container.as_empty) = (inside.trim_end(), Some(inside));
            return Some(container);
        };

        let mut rest;
        (container.head, rest) = split_line(&text[span.start + 1..start_of(first)]);
        for (index, node) in nodes.iter().enumerate() {
            let (value, lead) = (&node.place.span, rest.trim_start());
            let key = node.key.as_ref().map_or(value.start..value.start, |key| key.span.clone());
            let mut child = Child::new(Piece::Written(node));
            child.space = Some(&rest[..rest.len() - lead.len()]);
            (child.lead, child.colon, child.key) =
                (lead, &text[key.end..value.start], text[key].into());

            let gap =
                &text[value.end..nodes.get(index + 1).map_or(span.end - 1, |it| start_of(it))];
            let comma = Tokens::new(gap).find(|token| token.kind == TokenKind::Mark(','));
            child.before_comma = comma.as_ref().map_or("", |comma| &gap[..comma.span.start]);
            container.has_last_comma = comma.is_some();
            (child.trail, rest) = split_line(&gap[comma.map_or(0, |comma| comma.span.end)..]);
            container.children.push(child);
        }
        (container.tail, container.as_empty) = (rest.into(), None);
        container.first_space = container.children[0].space.take().unwrap_or_default().into();
        container.sample_key = first.key.as_ref().map(|key| &text[key.span.clone()]);
        let space = container.children.get(1).and_then(|second| second.space);
        container.usual_space = match (space, indent_in(space.unwrap_or(&container.first_space))) {
            (_, Some(indent)) => format!("{}{indent}", style.newline).into(),
            (space, None) => space.unwrap_or(style.space()).into(),
        };
        Some(container)
    }

    /// The indentation of the children, if they start on a line of their own.
    pub(super) fn indent(&self) -> Option<String> {
        indent_in(&self.first_space).map(str::to_owned)
    }

    /// The place among the children of a key or an index.
    pub(super) fn find(&self, step: &str) -> Option<usize> {
        let index = if self.is_object { *self.keys.get(step)? } else { step.parse().ok()? };
        if self.children.get(index)?.state == State::Live { Some(index) } else { None }
    }

    /// Makes `child` fit here, under `key` if this is an object.
    pub(super) fn labelled(&self, key: &str, mut child: Child<'a>, style: &Style<'a>) -> Child<'a> {
        if self.is_object {
            child.key = style.key(key, self.sample_key).into();
            child.colon = if child.colon.is_empty() { style.colon() } else { child.colon };
        }
        child
    }

    pub(super) fn push(&mut self, key: &str, child: Child<'a>, style: &Style<'a>) {
        self.keys.insert(key.to_owned(), self.children.len());
        self.children.push(self.labelled(key, child, style));
    }
}

/// Splits off the comments that end a line. Those before a value on the same line are the value's.
fn split_line(gap: &str) -> (&str, &str) {
    let mut end = 0;
    for token in Tokens::new(gap) {
        match token.kind {
            TokenKind::Comment => end = token.span.end,
            _ if gap[token.span].contains(is_break) => return gap.split_at(end),
            _ => {}
        }
    }
    ("", gap)
}
