//! js-yaml's limit on nesting, which counts its parser's steps and not the levels of the value.

use std::ops::Range;

use serde_saphyr::granit_parser::Event;

use crate::problem::{Code, Problem};

const MAX_DEPTH: usize = 100;

/// The collections that are open, from the outside in.
#[derive(Default)]
pub(super) struct Nesting(Vec<Open>);

struct Open {
    /// The depth of what it holds.
    inner_depth: usize,
    is_flow: bool,
    is_mapping: bool,
    nodes: usize,
    /// Of the nearest block collection, if that is a list with its dashes right below its key.
    unindented_column: Option<usize>,
}

impl Nesting {
    pub(super) fn is_at_root(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn is_in_flow(&self) -> bool {
        self.0.last().is_some_and(|open| open.is_flow)
    }

    pub(super) fn unindented_column(&self) -> Option<usize> {
        self.0.last()?.unindented_column
    }

    pub(super) fn follow(
        &mut self,
        event: &Event<'_>,
        file: &str,
        span: &Range<usize>,
    ) -> Result<(), Problem> {
        if matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. }) {
            self.0.pop();
        }
        if !event.is_node() {
            return Ok(());
        }
        let is_mapping = matches!(event, Event::MappingStart { .. });
        let is_collection = is_collection(event);
        let has_bracket = file.get(span.clone()).is_some_and(has_bracket);
        let is_block = is_collection && !has_bracket;

        let is_in_flow = self.is_in_flow();
        let parent = self.0.last_mut();
        let mut depth = parent.as_ref().map_or(1, |parent| parent.inner_depth);
        // Where a block mapping could start, any other node is first tried as its key.
        let may_start_mapping = match &parent {
            _ if is_in_flow => false,
            Some(parent) if parent.is_mapping => parent.nodes % 2 == 1 && starts_line(file, span),
            _ => true,
        };
        depth += usize::from(may_start_mapping && !is_block);
        if let Some(parent) = parent {
            parent.nodes += 1;
        }
        if depth > MAX_DEPTH {
            let message = format!("the YAML nests deeper than js-yaml's limit of {MAX_DEPTH}");
            return Err(Problem::new(Code::TOO_DEEP, message));
        }
        if is_collection {
            // The mapping in `[a: b]` takes no step of its own.
            let inner_depth = depth + usize::from(!(is_in_flow && is_block));
            let is_flow = is_in_flow || has_bracket;
            let unindented_column = if is_flow {
                self.unindented_column()
            } else if is_mapping {
                None
            } else {
                unindented_column(file, span.start)
            };
            self.0.push(Open { inner_depth, is_flow, is_mapping, nodes: 0, unindented_column });
        }
        Ok(())
    }
}

pub(super) fn is_collection(event: &Event<'_>) -> bool {
    matches!(event, Event::SequenceStart { .. } | Event::MappingStart { .. })
}

pub(super) fn has_bracket(text: &str) -> bool {
    text.starts_with(['[', '{'])
}

/// The column of a list's dashes, if they are right below its key. The parser reports such a list
/// as starting after its first dash, and any other list as starting at that dash.
pub(super) fn unindented_column(file: &str, list_start: usize) -> Option<usize> {
    let (before, rest) = file.split_at_checked(list_start)?;
    let after_dash = rest.strip_prefix('-');
    if after_dash.is_some_and(|it| it.is_empty() || it.starts_with([' ', '\t', '\n', '\r'])) {
        return None;
    }
    let line = before.rsplit(['\n', '\r']).next()?;
    Some(line.len() - line.trim_start_matches(' ').len())
}

fn starts_line(file: &str, span: &Range<usize>) -> bool {
    let before = file.get(..span.start).unwrap_or_default();
    before.trim_end_matches([' ', '\t']).ends_with(['\n', '\r'])
}
