//! Where programs that read YAML differ.

use std::ops::Range;

use serde_saphyr::granit_parser::{Event, Options, ScalarStyle, Tag};

use super::scalar;
use crate::problem::{Code, Problem};
use crate::value::Tree;

pub(crate) trait YamlDialect {
    fn options(&self) -> Options;

    /// Sees every event, in order, and refuses what the parser is too lenient about.
    fn admit(&mut self, event: &Event<'_>, span: &Range<usize>) -> Result<(), Problem>;

    fn scalar(&self, text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Result<Tree, Problem>;

    /// The name that a key gives. `value` is what the key would be as a value.
    fn key(&self, event: &Event<'_>, value: Result<Tree, Problem>) -> Result<String, Problem>;

    /// Whether the last of two equal keys counts. Otherwise they are an error.
    fn takes_repeated_keys(&self) -> bool {
        false
    }
}

/// What programs agree on. Merge keys, and tags other than `!!str`, are refused.
pub(super) struct Common;

impl YamlDialect for Common {
    fn options(&self) -> Options {
        Options::default()
    }

    fn admit(&mut self, event: &Event<'_>, _: &Range<usize>) -> Result<(), Problem> {
        let is_scalar = event.scalar().is_some();
        match event.tag() {
            Some(tag) if !(is_scalar && tag.is_yaml_core_schema_tag("str")) => Err(unread_tag()),
            _ => Ok(()),
        }
    }

    fn scalar(&self, text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Result<Tree, Problem> {
        match style {
            ScalarStyle::Plain { .. } if tag.is_none() => scalar::resolve(text),
            _ => Ok(Tree::String(text.to_owned())),
        }
    }

    /// A key is its text as written, even where that looks like a number.
    fn key(&self, event: &Event<'_>, _: Result<Tree, Problem>) -> Result<String, Problem> {
        if event.anchor_id().is_some() {
            return Err(key_is_not_text());
        }
        match event.scalar() {
            None => Err(key_is_not_text()),
            Some(("<<", ScalarStyle::Plain { .. })) => {
                Err(Problem::new(Code::SYNTAX, "the merge key `<<` is not part of YAML 1.2")
                    .with_help("write the keys out"))
            }
            Some((key, _)) => Ok(key.to_owned()),
        }
    }
}

pub(super) fn unread_tag() -> Problem {
    Problem::new(Code::SYNTAX, "a YAML tag is not read")
        .with_help("remove the tag; if the `!` is part of the text, put it in quotes")
}

pub(crate) fn key_is_not_text() -> Problem {
    Problem::new(Code::SYNTAX, "a key must be plain text")
        .with_help("if this is text, put it in quotes")
}
