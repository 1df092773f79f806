//! The parser's events to values, within limits.

use std::collections::HashMap;
use std::ops::Range;

use indexmap::IndexMap;
use serde_saphyr::granit_parser::{Event, Options, Parser, ScalarStyle, StrInput};

use super::{Place, scalar, syntax};
use crate::problem::{Code, Lines, MAX_DEPTH, Problem, too_deep, words};
use crate::value::Tree;

const MAX_VALUES: usize = 200_000;
/// How much anchors and aliases may copy in all: bytes of text, and [`VALUE_WEIGHT`] a value.
const MAX_COPIED: usize = 4 << 20;
const VALUE_WEIGHT: usize = 64;

type Step<'a> = (Event<'a>, Range<usize>);

/// A value, with what it costs to copy and how deep it nests.
#[derive(Clone)]
struct Node {
    tree: Tree,
    weight: usize,
    height: usize,
}

struct Composer<'a> {
    file: &'a str,
    part: Range<usize>,
    parser: Parser<'a, StrInput<'a>>,
    anchors: HashMap<usize, Node>,
    values: usize,
    copied: usize,
}

pub(super) fn document(file: &str, part: Range<usize>) -> Result<(Tree, Place), Problem> {
    let mut options = Options::default();
    options.set_emit_comments(false);
    let parser = Parser::new_from_str_with_options(&file[part.clone()], options);
    let nothing = (Tree::Null, Place { value: part.start..part.start, ..Place::default() });
    let mut composer =
        Composer { file, part, parser, anchors: HashMap::new(), values: 0, copied: 0 };
    let mut root = None;
    loop {
        match composer.next()? {
            (Event::StreamEnd { .. }, _) => return Ok(root.unwrap_or(nothing)),
            (Event::DocumentStart { .. }, span) if root.is_some() => {
                let problem = Problem::new(Code::SYNTAX, "a second YAML document starts here");
                return Err(composer.at(span, problem.with_help("keep one document")));
            }
            step if step.0.is_node() => {
                let (node, place) = composer.value(step, 0)?;
                root = Some((node.tree, place));
            }
            _ => {}
        }
    }
}

impl<'a> Composer<'a> {
    fn next(&mut self) -> Result<Step<'a>, Problem> {
        let Range { start, end } = self.part;
        match self.parser.next() {
            Some(Ok((event, span))) => {
                let span = span.byte_range().unwrap_or_default();
                Ok((event, start + span.start..start + span.end))
            }
            Some(Err(error)) => {
                let at = start + error.marker().byte_offset().unwrap_or(0);
                Err(self.at(at..at + 1, syntax::explain(error.kind())))
            }
            None => Err(self.at(end..end, Problem::new(Code::SYNTAX, "the YAML ends too soon"))),
        }
    }

    fn at(&self, span: Range<usize>, problem: Problem) -> Problem {
        problem.located(Lines::new(self.file).locate(span))
    }

    fn value(&mut self, (event, span): Step<'a>, depth: usize) -> Result<(Node, Place), Problem> {
        self.admit(&event, depth).map_err(|problem| self.at(span.clone(), problem))?;
        let mut place = Place { value: span.clone(), ..Place::default() };
        let node = match &event {
            Event::SequenceStart { .. } => self.sequence(&mut place, depth + 1)?,
            Event::MappingStart { .. } => self.mapping(&mut place, depth + 1)?,
            _ => self.leaf(&event, depth).map_err(|problem| self.at(span.clone(), problem))?,
        };
        if let Some(id) = event.anchor_id() {
            self.charge(node.weight).map_err(|problem| self.at(span, problem))?;
            self.anchors.insert(id, node.clone());
        }
        Ok((node, place))
    }

    fn admit(&mut self, event: &Event<'_>, depth: usize) -> Result<(), Problem> {
        self.values += 1;
        if self.values > MAX_VALUES {
            let message = format!("the YAML has more than the limit of {MAX_VALUES} values");
            return Err(Problem::new(Code::TOO_LARGE, message));
        }
        let is_scalar = event.scalar().is_some();
        if event.tag().is_some_and(|tag| !(is_scalar && tag.is_yaml_core_schema_tag("str"))) {
            return Err(Problem::new(Code::SYNTAX, "a YAML tag is not read")
                .with_help("remove the tag; if the `!` is part of the text, put it in quotes"));
        }
        if depth == MAX_DEPTH && !is_scalar && !event.is_alias() { Err(too_deep()) } else { Ok(()) }
    }

    fn charge(&mut self, weight: usize) -> Result<(), Problem> {
        self.copied += weight;
        if self.copied <= MAX_COPIED {
            return Ok(());
        }
        Err(Problem::new(Code::TOO_LARGE, "YAML aliases expand to more than the limit of 4 MiB"))
    }

    /// A scalar or an alias.
    fn leaf(&mut self, event: &Event<'_>, depth: usize) -> Result<Node, Problem> {
        if let Some((text, style)) = event.scalar() {
            let tree = match style {
                ScalarStyle::Plain { .. } if event.tag().is_none() => scalar::resolve(text)?,
                _ => Tree::String(text.to_owned()),
            };
            return Ok(Node { tree, weight: VALUE_WEIGHT + text.len(), height: 0 });
        }
        let anchored = event.alias_id().and_then(|id| self.anchors.get(&id)).cloned();
        let node = anchored.ok_or_else(|| {
            Problem::new(Code::SYNTAX, "this alias stands inside the value that it names")
        })?;
        self.charge(node.weight)?;
        if depth + node.height > MAX_DEPTH { Err(too_deep()) } else { Ok(node) }
    }

    /// The start of the next item or key, or `None` at the collection's end.
    fn next_inside(&mut self, place: &mut Place) -> Result<Option<Step<'a>>, Problem> {
        let step = self.next()?;
        if step.0.is_node() {
            return Ok(Some(step));
        }
        // A block's end has no text, and is marked where whatever follows it starts.
        let last = place.inner.last().filter(|_| step.1.is_empty());
        place.value.end = last.map_or(step.1.end, |last| last.value.end).max(place.value.start);
        Ok(None)
    }

    fn sequence(&mut self, place: &mut Place, depth: usize) -> Result<Node, Problem> {
        let (mut items, mut weight, mut height) = (Vec::new(), VALUE_WEIGHT, 0);
        while let Some(step) = self.next_inside(place)? {
            let (item, inner) = self.value(step, depth).map_err(|p| under(items.len(), p))?;
            (weight, height) = (weight + item.weight, height.max(item.height));
            items.push(item.tree);
            place.inner.push(inner);
        }
        Ok(Node { tree: Tree::Array(items), weight, height: height + 1 })
    }

    fn mapping(&mut self, place: &mut Place, depth: usize) -> Result<Node, Problem> {
        let (mut entries, mut weight, mut height) = (IndexMap::new(), VALUE_WEIGHT, 0);
        while let Some((event, span)) = self.next_inside(place)? {
            let key = self.key(&event, &entries).map_err(|p| self.at(span.clone(), p))?;
            let step = self.next()?;
            let (value, inner) = self.value(step, depth).map_err(|p| under(&key, p))?;
            (weight, height) = (weight + key.len() + value.weight, height.max(value.height));
            entries.insert(key, value.tree);
            place.inner.push(Place { key: Some(span), ..inner });
        }
        Ok(Node { tree: Tree::Object(entries), weight, height: height + 1 })
    }

    /// A key is its text as written, even where that looks like a number.
    fn key(&mut self, event: &Event<'_>, seen: &IndexMap<String, Tree>) -> Result<String, Problem> {
        self.admit(event, 0)?;
        match event.scalar().filter(|_| event.anchor_id().is_none()) {
            None => Err(Problem::new(Code::SYNTAX, "a key must be plain text")
                .with_help("if this is text, put it in quotes")),
            Some(("<<", ScalarStyle::Plain { .. })) => {
                Err(Problem::new(Code::SYNTAX, "the merge key `<<` is not part of YAML 1.2")
                    .with_help("write the keys out"))
            }
            Some((key, _)) if seen.contains_key(key) => {
                let message = format!("duplicate key {}", words::quote(key));
                Err(Problem::new(Code::DUPLICATE_KEY, message).with_help("keep one").at(key))
            }
            Some((key, _)) => Ok(key.to_owned()),
        }
    }
}

/// A syntax error has no pointer: the parser looks ahead, so it may lie beyond the current value.
fn under(segment: impl ToString, mut problem: Problem) -> Problem {
    if problem.code() != Code::SYNTAX {
        problem.nest(&segment.to_string());
    }
    problem
}
