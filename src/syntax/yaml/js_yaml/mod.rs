//! YAML as `load` of the npm package js-yaml 5 takes it, with its default options.

mod nesting;
mod tabs;
mod unprintable;
mod value;

use std::ops::Range;

use serde_saphyr::granit_parser::{Event, Options, ScalarStyle, Tag};

use super::compose;
use super::dialect::{YamlDialect, key_is_not_text, unread_tag};
use crate::problem::{Code, Problem};
use crate::syntax::{Node, start_of};
use crate::value::Tree;
use nesting::Nesting;
use tabs::Tabs;

/// Reads the bytes `part` of `file`, which must start a line. All places are in `file`.
pub(crate) fn parse_within(file: &str, part: Range<usize>) -> Result<Node, Problem> {
    let start = part.start + start_of(&file[part.clone()]);
    let mut dialect =
        JsYaml { file, nesting: Nesting::default(), tabs: Tabs::default(), reread: None };
    compose::document(
        &unprintable::with_stand_ins(&file[..part.end]),
        start..part.end,
        &mut dialect,
    )
    .map_err(|problem| super::slips::with_fix(problem, file))
}

struct JsYaml<'a> {
    file: &'a str,
    nesting: Nesting,
    tabs: Tabs,
    /// The true text of the last scalar, if the parser saw stand-ins in it.
    reread: Option<String>,
}

impl YamlDialect for JsYaml<'_> {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.strict_indentation = true;
        options.bom_inside_document_as_content = true;
        options
    }

    fn admit(&mut self, event: &Event<'_>, span: &Range<usize>) -> Result<(), Problem> {
        let own_tag = match event {
            Event::SequenceStart { .. } => Some("seq"),
            Event::MappingStart { .. } => Some("map"),
            _ => None,
        };
        if let Some(own) = own_tag
            && let Some(tag) = event.tag()
            && !tag.is_yaml_core_schema_tag(own)
            && !value::is_bare(tag)
        {
            return Err(unread_tag());
        }
        if let Some((_, style)) = event.scalar() {
            let written = self.file.get(span.clone()).unwrap_or_default();
            self.reread = unprintable::reread(written, style)?;
            if matches!(style, ScalarStyle::Plain { .. }) {
                check_plain(written, self.file.get(span.end..).unwrap_or_default())?;
            }
        }
        self.tabs.follow(event, self.file, span, &self.nesting)?;
        self.nesting.follow(event, self.file, span)
    }

    fn scalar(&self, text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Result<Tree, Problem> {
        let text = self.reread.as_deref().unwrap_or(text);
        match (tag, style) {
            (Some(tag), _) => value::tagged(text, tag),
            (None, ScalarStyle::Plain { .. }) => Ok(value::plain(text)),
            (None, _) => Ok(Tree::String(text.to_owned())),
        }
    }

    /// A key becomes a JavaScript property, so `1` and `01` are the same. `<<` is like any other.
    fn key(&self, event: &Event<'_>, value: Result<Tree, Problem>) -> Result<String, Problem> {
        let written = event.scalar().map_or("", |(text, _)| text);
        value::property(value?, written).ok_or_else(key_is_not_text)
    }
}

/// What the parser takes for a plain scalar, and js-yaml does not.
fn check_plain(written: &str, after: &str) -> Result<(), Problem> {
    let mut lines = written.split(['\n', '\r']).skip(1);
    let message = if lines.any(|line| line.trim_start_matches([' ', '\t']).starts_with('#')) {
        "a comment stands inside this value"
    } else if written == "?" && !after.starts_with(':') {
        "a value cannot be a bare `?`"
    } else {
        return Ok(());
    };
    Err(Problem::new(Code::SYNTAX, message).with_help("put the whole value in quotes"))
}
