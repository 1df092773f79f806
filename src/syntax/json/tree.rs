//! The whole of a JSON text, whatever its faults: with spans for an edit, or without to judge a fix.

use std::ops::Range;

use indexmap::IndexMap;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::count_values;
use super::scan::Scanner;
use crate::problem::{Code, Limits, MAX_DEPTH, Problem, limits};
use crate::syntax::{Content, Node, without_bom};
use crate::value::{Num, Tree};

pub(crate) fn is_valid(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(without_bom(text)).is_ok()
}

pub(crate) fn parse(text: &str) -> Result<Node, Problem> {
    build(text)
}

/// The values of [`parse`], in much less memory.
pub(crate) fn parse_without_spans(text: &str) -> Result<Tree, Problem> {
    build(text)
}

/// What a text is built into.
trait Built: Sized {
    fn scalar(value: Tree, span: Range<usize>) -> Self;
    fn array(items: Vec<Self>, span: Range<usize>) -> Self;
    fn object(entries: IndexMap<String, Self>, span: Range<usize>) -> Self;
    fn with_key(self, span: Range<usize>) -> Self;
}

impl Built for Node {
    fn scalar(value: Tree, span: Range<usize>) -> Self {
        Self::new(Content::Scalar(value), span)
    }

    fn array(items: Vec<Self>, span: Range<usize>) -> Self {
        Self::new(Content::Array(items), span)
    }

    fn object(entries: IndexMap<String, Self>, span: Range<usize>) -> Self {
        Self::new(Content::Object(entries), span)
    }

    fn with_key(self, span: Range<usize>) -> Self {
        Self { key: Some(span.into()), ..self }
    }
}

impl Built for Tree {
    fn scalar(value: Tree, _: Range<usize>) -> Self {
        value
    }

    fn array(items: Vec<Self>, _: Range<usize>) -> Self {
        Self::Array(items)
    }

    fn object(entries: IndexMap<String, Self>, _: Range<usize>) -> Self {
        Self::Object(entries)
    }

    fn with_key(self, _: Range<usize>) -> Self {
        self
    }
}

fn build<T: Built>(text: &str) -> Result<T, Problem> {
    if !is_valid(text) {
        return Err(Problem::new(Code::SYNTAX, "the text is not JSON"));
    }
    if count_values(text) > Limits::current().values {
        return Err(limits::too_many_values());
    }
    Ok(node(&mut Scanner::new(text), text, 0))
}

fn node<T: Built>(scanner: &mut Scanner<'_>, text: &str, depth: usize) -> T {
    let opening = scanner.peek();
    if depth > MAX_DEPTH || !matches!(opening, Some(b'{' | b'[')) {
        let span = scanner.skip();
        let value = match opening {
            Some(b'"') => Tree::String(scanner.key(span.clone()).into_owned()),
            Some(b'{' | b'[') => Tree::Null,
            _ => to_tree(&text[span.clone()]).unwrap_or(Tree::Null),
        };
        return T::scalar(value, span);
    }
    let (mut items, mut entries) = (Vec::new(), IndexMap::new());
    let span = scanner.walk(|scanner, key| {
        let value: T = node(scanner, text, depth + 1);
        let Some(span) = key else { return items.push(value) };
        let mut key = scanner.key(span.clone()).into_owned();
        // A repeated key keeps its text, under a name of its own.
        if entries.contains_key(&key) {
            key = format!("\0{}", span.start);
        }
        entries.insert(key, value.with_key(span));
    });
    // The first item gets room for several, which in a text of lone items is most of the memory.
    if opening == Some(b'{') {
        entries.shrink_to_fit();
        T::object(entries, span)
    } else {
        items.shrink_to_fit();
        T::array(items, span)
    }
}

/// For a small value that this crate wrote.
pub(crate) fn to_tree(text: &str) -> Option<Tree> {
    fn of(value: Value) -> Option<Tree> {
        Some(match value {
            Value::Null => Tree::Null,
            Value::Bool(flag) => Tree::Bool(flag),
            Value::Number(number) => Tree::Number(Num::of(&number)?),
            Value::String(text) => Tree::String(text),
            Value::Array(items) => Tree::Array(items.into_iter().map(of).collect::<Option<_>>()?),
            Value::Object(entries) => Tree::Object(
                entries.into_iter().map(|(key, it)| Some((key, of(it)?))).collect::<Option<_>>()?,
            ),
        })
    }
    of(serde_json::from_str(text).ok()?)
}
