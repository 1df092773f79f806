//! Claude Code's YAML: a repeated key's last value counts, tags are ignored, and `<<` merges.

use std::ops::Range;

use serde_saphyr::granit_parser::{Event, Options, ScalarStyle, Tag};

use crate::problem::{Code, Problem};
use crate::syntax::yaml::dialect::{YamlDialect, key_is_not_text};
use crate::syntax::yaml::{compose, scalar};
use crate::syntax::{Content, Node};
use crate::value::Tree;

pub(super) fn parse(text: &str, part: Range<usize>) -> Result<Node, Problem> {
    let mut root = compose::document(text, part, &mut Claude { text, open_is_flow: Vec::new() })?;
    merge(&mut root, text);
    Ok(root)
}

struct Claude<'a> {
    text: &'a str,
    /// For each open collection, outermost first, whether it is written with brackets.
    open_is_flow: Vec<bool>,
}

impl YamlDialect for Claude<'_> {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.bom_inside_document_as_content = true;
        options
    }

    /// Of a value's later lines, only a closing bracket may stand at the margin.
    fn admit(&mut self, event: &Event<'_>, span: &Range<usize>) -> Result<(), Problem> {
        let written = self.text.get(span.clone()).unwrap_or_default();
        match event {
            Event::SequenceStart { .. } | Event::MappingStart { .. } => {
                self.open_is_flow.push(written.starts_with(['[', '{']))
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => drop(self.open_is_flow.pop()),
            _ if event.scalar().is_some() && self.open_is_flow.first() == Some(&false) => {
                let starts_a_line = !written.is_empty() && self.text[..span.start].ends_with('\n');
                let is_quoted = written.starts_with(['"', '\'']);
                let is_in_brackets = self.open_is_flow.last() == Some(&true);
                let is_unindented = |line: &str| line.starts_with(|c: char| !c.is_whitespace());
                if (starts_a_line && is_in_brackets)
                    || (is_quoted && written.lines().skip(1).any(is_unindented))
                {
                    return Err(Problem::new(Code::SYNTAX, "a line of this value is not indented")
                        .with_help("indent every later line of a value"));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn scalar(&self, text: &str, style: ScalarStyle, tag: Option<&Tag>) -> Result<Tree, Problem> {
        let is_string = tag.is_some_and(|tag| tag.is_yaml_core_schema_tag("str"));
        match style {
            ScalarStyle::Plain { .. } if !is_string => scalar::resolve(text),
            _ => Ok(Tree::String(text.to_owned())),
        }
    }

    fn key(&self, event: &Event<'_>, _: Result<Tree, Problem>) -> Result<String, Problem> {
        event.scalar().map(|(key, _)| key.to_owned()).ok_or_else(key_is_not_text)
    }

    fn takes_repeated_keys(&self) -> bool {
        true
    }
}

/// Applies each `<<` merge key. An object's own keys win, and then those of the earlier source.
fn merge(node: &mut Node, text: &str) {
    for child in node.children_mut() {
        merge(child, text);
    }
    let Content::Object(entries) = &mut node.content else { return };
    let is_quoted = |node: &Node| {
        node.key.as_ref().is_some_and(|key| text[key.span.start..].starts_with(['"', '\'']))
    };
    if entries.get("<<").is_none_or(|it| is_quoted(it) || matches!(it.content, Content::Scalar(_)))
    {
        return;
    }
    let Some(merged) = entries.shift_remove("<<") else { return };
    let sources = match merged.content {
        Content::Array(sources) => sources,
        _ => vec![merged],
    };
    for source in sources {
        let Content::Object(inherited) = source.content else { continue };
        for (key, value) in inherited {
            entries.entry(key).or_insert(value);
        }
    }
}
