//! The parser's events to values, within limits.

use std::collections::HashMap;
use std::ops::Range;

use indexmap::IndexMap;
use serde_saphyr::granit_parser::{Event, Parser, StrInput};

use super::dialect::{YamlDialect, key_is_not_text};
use super::explain;
use crate::problem::{Code, Limits, MAX_DEPTH, Problem, limits, too_deep, words, work};
use crate::syntax::{Content, Node};
use crate::value::Tree;

/// How much anchors and aliases may copy in all: bytes of text, and [`VALUE_WEIGHT`] a value.
const MAX_COPIED: usize = 4 << 20;
const VALUE_WEIGHT: usize = 64;

type SpannedEvent<'a> = (Event<'a>, Range<usize>);

/// A value, with what it costs to copy and how deep it nests.
#[derive(Clone)]
struct Weighed {
    node: Node,
    weight: usize,
    height: usize,
}

struct Composer<'a> {
    file: &'a str,
    part: Range<usize>,
    parser: Parser<'a, StrInput<'a>>,
    dialect: &'a mut dyn YamlDialect,
    anchors: HashMap<usize, Weighed>,
    values: usize,
    copied: usize,
}

pub(crate) fn document(
    file: &str,
    part: Range<usize>,
    dialect: &mut dyn YamlDialect,
) -> Result<Node, Problem> {
    let mut options = dialect.options();
    options.set_emit_comments(false);
    let parser = Parser::new_from_str_with_options(&file[part.clone()], options);
    let nothing = Node::new(Content::Scalar(Tree::Null), part.start..part.start);
    let mut composer =
        Composer { file, part, parser, dialect, anchors: HashMap::new(), values: 0, copied: 0 };
    let mut root = None;
    loop {
        match composer.next()? {
            (Event::StreamEnd { .. }, _) => return Ok(root.unwrap_or(nothing)),
            (Event::DocumentStart { .. }, span) if root.is_some() => {
                let problem = Problem::new(Code::SYNTAX, "a second YAML document starts here");
                return Err(composer.at(span, problem.with_help("keep one document")));
            }
            step if step.0.is_node() => root = Some(composer.value(step, 0)?.node),
            _ => {}
        }
    }
}

impl<'a> Composer<'a> {
    fn next(&mut self) -> Result<SpannedEvent<'a>, Problem> {
        let Range { start, end } = self.part;
        match self.parser.next() {
            Some(Ok((event, span))) => {
                let span = span.byte_range().unwrap_or_default();
                let span = start + span.start..start + span.end;
                self.dialect.admit(&event, &span).map_err(|it| self.at(span.clone(), it))?;
                Ok((event, span))
            }
            Some(Err(error)) => {
                let at = start + error.marker().byte_offset().unwrap_or(0);
                Err(self.at(at..at + 1, explain::explain(error.kind())))
            }
            None => Err(self.at(end..end, Problem::new(Code::SYNTAX, "the YAML ends too soon"))),
        }
    }

    fn at(&self, span: Range<usize>, problem: Problem) -> Problem {
        problem.located(self.file, span)
    }

    fn value(&mut self, (event, span): SpannedEvent<'a>, depth: usize) -> Result<Weighed, Problem> {
        self.admit(&event, depth).map_err(|problem| self.at(span.clone(), problem))?;
        let value = match &event {
            Event::SequenceStart { .. } => self.sequence(span.clone(), depth + 1)?,
            Event::MappingStart { .. } => self.mapping(span.clone(), depth + 1)?,
            _ => {
                self.leaf(&event, &span, depth).map_err(|problem| self.at(span.clone(), problem))?
            }
        };
        if let Some(id) = event.anchor_id() {
            self.charge(value.weight).map_err(|problem| self.at(span, problem))?;
            self.anchors.insert(id, value.clone());
        }
        Ok(value)
    }

    fn admit(&mut self, event: &Event<'_>, depth: usize) -> Result<(), Problem> {
        self.values += 1;
        if self.values > Limits::current().values {
            return Err(limits::too_many_values());
        }
        let is_scalar = event.scalar().is_some();
        if depth == MAX_DEPTH && !is_scalar && !event.is_alias() { Err(too_deep()) } else { Ok(()) }
    }

    fn charge(&mut self, weight: usize) -> Result<(), Problem> {
        self.copied += weight;
        if self.copied <= MAX_COPIED {
            return work::spend(weight);
        }
        Err(Problem::new(Code::TOO_LARGE, "YAML aliases expand to more than the limit of 4 MiB"))
    }

    /// A scalar or an alias.
    fn leaf(
        &mut self,
        event: &Event<'_>,
        span: &Range<usize>,
        depth: usize,
    ) -> Result<Weighed, Problem> {
        if let Some((text, style)) = event.scalar() {
            let tree = self.dialect.scalar(text, style, event.tag())?;
            let node = Node::new(Content::Scalar(tree), span.clone());
            return Ok(Weighed { node, weight: VALUE_WEIGHT + text.len(), height: 0 });
        }
        let anchored = event.alias_id().and_then(|id| self.anchors.get(&id)).cloned();
        let mut value = anchored.ok_or_else(|| {
            Problem::new(Code::SYNTAX, "this alias stands inside the value that it names")
        })?;
        self.charge(value.weight)?;
        place_at(&mut value.node, span);
        if depth + value.height > MAX_DEPTH { Err(too_deep()) } else { Ok(value) }
    }

    /// The start of the next item or key. At the collection's end it is `None`, and `span` is whole.
    fn next_inside(
        &mut self,
        span: &mut Range<usize>,
        last: Option<&Node>,
    ) -> Result<Option<SpannedEvent<'a>>, Problem> {
        let (event, next) = self.next()?;
        if event.is_node() {
            return Ok(Some((event, next)));
        }
        // A block's end has no text, and is marked where whatever follows it starts.
        let last = if next.is_empty() { last } else { None };
        span.end = last.map_or(next.end, |last| last.place.span.end).max(span.start);
        Ok(None)
    }

    fn sequence(&mut self, mut span: Range<usize>, depth: usize) -> Result<Weighed, Problem> {
        let (mut items, mut weight, mut height) = (Vec::new(), VALUE_WEIGHT, 0);
        while let Some(step) = self.next_inside(&mut span, items.last())? {
            let item = self.value(step, depth).map_err(|problem| problem.under(items.len()))?;
            (weight, height) = (weight + item.weight, height.max(item.height));
            items.push(item.node);
        }
        items.shrink_to_fit();
        Ok(Weighed { node: Node::new(Content::Array(items), span), weight, height: height + 1 })
    }

    fn mapping(&mut self, mut span: Range<usize>, depth: usize) -> Result<Weighed, Problem> {
        let (mut entries, mut weight, mut height) = (IndexMap::new(), VALUE_WEIGHT, 0);
        while let Some((event, at)) = self.next_inside(&mut span, entries.values().next_back())? {
            let key = self.key(&event, &at, &entries).map_err(|it| self.at(at.clone(), it))?;
            let step = self.next()?;
            let value = self.value(step, depth).map_err(|problem| problem.under(&key))?;
            (weight, height) = (weight + key.len() + value.weight, height.max(value.height));
            let repeated_key =
                if entries.contains_key(&key) { Some(Box::new(at.clone().into())) } else { None };
            entries.insert(key, Node { key: Some(at.into()), repeated_key, ..value.node });
        }
        if entries.values().any(|node| node.repeated_key.is_some()) {
            entries.sort_by_cached_key(|_, node| node.key.as_ref().map(|key| key.span.start));
            span.end = entries.values().fold(span.end, |end, node| end.max(node.place.span.end));
        }
        entries.shrink_to_fit();
        Ok(Weighed { node: Node::new(Content::Object(entries), span), weight, height: height + 1 })
    }

    fn key(
        &mut self,
        event: &Event<'_>,
        span: &Range<usize>,
        seen: &IndexMap<String, Node>,
    ) -> Result<String, Problem> {
        if event.scalar().is_none() && !event.is_alias() {
            return Err(key_is_not_text());
        }
        let value = self.leaf(event, span, 0);
        if let (Some(id), Ok(value)) = (event.anchor_id(), &value) {
            self.anchors.insert(id, value.clone());
        }
        let key = self.dialect.key(event, value.map(|value| value.node.to_tree()))?;
        if seen.contains_key(&key) && !self.dialect.takes_repeated_keys() {
            let message = format!("duplicate key {}", words::key(&key));
            return Err(Problem::new(Code::DUPLICATE_KEY, message).with_help("keep one").at(key));
        }
        Ok(key)
    }
}

/// All that an alias stands for is written at the alias.
fn place_at(node: &mut Node, alias: &Range<usize>) {
    (node.place, node.key) = (alias.clone().into(), None);
    node.repeated_key = None;
    for child in node.children_mut() {
        place_at(child, alias);
    }
}
