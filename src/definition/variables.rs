//! Filling in `${NAME}` and `${NAME:-default}`, as Claude Code does in the settings of an MCP server.

use std::collections::HashMap;

use crate::problem::{Code, Context, Limits, Problem, limits, words};

pub(super) struct Variables<F> {
    lookup: F,
    /// Each name is looked up once.
    known: HashMap<String, Option<String>>,
    /// How many more bytes may be filled in. A short text can name a long value many times.
    room: Option<usize>,
}

impl<F: FnMut(&str) -> Option<String>> Variables<F> {
    pub(super) fn new(lookup: F) -> Self {
        Self { lookup, known: HashMap::new(), room: Some(Limits::current().bytes) }
    }

    /// A value is never searched for further variables.
    pub(super) fn fill(&mut self, text: &mut String, cx: &mut Context) {
        let (mut filled, mut rest) = (String::new(), text.as_str());
        while let Some((before, after)) = rest.split_once("${")
            && let Some((inside, after)) = after.split_once('}')
        {
            filled += before;
            filled += self.value_of(inside, cx);
            rest = after;
        }
        *text = filled + rest;
    }

    /// `inside` is what stands between the braces.
    fn value_of<'a>(&'a mut self, inside: &'a str, cx: &mut Context) -> &'a str {
        let (name, default) =
            inside.split_once(":-").map_or((inside, None), |(name, it)| (name, Some(it)));
        let is_name = !name.is_empty()
            && name.chars().all(|c| c.is_ascii_alphanumeric() || "_:.-".contains(c));
        if !is_name || inside.contains("${") {
            cx.error(|| {
                Problem::new(Code::INVALID_FORMAT, "what follows `${` is no variable").with_help(
                    "write `${NAME}` or `${NAME:-default}`, with no variable in the default",
                )
            });
            return "";
        }
        let value = self.known.entry(name.to_owned()).or_insert_with(|| (self.lookup)(name));
        let Some(value) = value.as_deref().or(default) else {
            cx.error(|| {
                Problem::new(
                    Code::MISSING_VARIABLE,
                    format!("the variable {} has no value", words::quote(name)),
                )
                .with_key(name)
            });
            return "";
        };
        let Some(room) = self.room else { return "" };
        self.room = room.checked_sub(value.len());
        if self.room.is_none() {
            let limit = limits::size(Limits::current().bytes);
            cx.error(|| {
                limits::past_limit(
                    "bytes",
                    format!("the variables come to more than the limit of {limit}"),
                )
            });
        }
        value
    }
}
