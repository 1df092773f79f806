//! TOML to [`Node`]s, from the toml crate's spanned values.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Content, Node, messages, start_of};
use crate::problem::{Code, Problem, words};
use crate::value::{Num, Tree};

pub(crate) fn parse(text: &str) -> Result<Node, Problem> {
    let start = start_of(text);
    let table = DeTable::parse(&text[start..]).map_err(|error| {
        let span = error.span().unwrap_or_default();
        let span = start + span.start..start + span.end;
        let first = text.get(span.start..).and_then(|rest| rest.chars().next());
        let problem = first.and_then(|found| messages::pasted(found, "TOML"));
        let problem =
            problem.unwrap_or_else(|| Problem::new(Code::SYNTAX, words::escape(error.message())));
        problem.located(text, span)
    })?;
    Ok(Node::new(object(table.get_ref(), start), start..start))
}

fn node(value: &Spanned<DeValue<'_>>, start: usize) -> Node {
    // No setting is a number, so one is only ever shown in a message.
    let number = |digits: &str| {
        let value = digits.parse().ok().filter(|it: &f64| it.is_finite());
        Content::Scalar(Tree::Number(Num::Float(value.unwrap_or_default())))
    };
    let content = match value.get_ref() {
        DeValue::String(text) => Content::Scalar(Tree::String(text.to_string())),
        DeValue::Datetime(date) => Content::Scalar(Tree::String(date.to_string())),
        DeValue::Boolean(value) => Content::Scalar(Tree::Bool(*value)),
        DeValue::Integer(value) => number(value.as_str()),
        DeValue::Float(value) => number(value.as_str()),
        DeValue::Array(items) => Content::Array(items.iter().map(|it| node(it, start)).collect()),
        DeValue::Table(table) => object(table, start),
    };
    Node::new(content, start + value.span().start..start + value.span().end)
}

fn object(table: &DeTable<'_>, start: usize) -> Content {
    let entries = table.iter().map(|(key, value)| {
        let place = start + key.span().start..start + key.span().end;
        (key.get_ref().to_string(), Node { key: Some(place.into()), ..node(value, start) })
    });
    Content::Object(entries.collect())
}
