//! Giving YAML a new value.

use std::ops::Range;

use indexmap::IndexMap;

use super::{Splices, after_key, block_mark, flow, line_end, line_start, value_end};
use crate::syntax::edit::{is_break, newline_of, spliced};
use crate::syntax::{Content, Node};
use crate::value::Tree;

pub(in crate::syntax::edit) fn rewrite(text: &str, root: &Node, old: &Tree, new: &Tree) -> String {
    let mut editor = Editor { text, newline: newline_of(text), splices: Vec::new() };
    let mut root = root.clone();
    include_block_marks(&mut root, text);
    editor.value(&root, old, new);
    spliced(text, editor.splices)
}

fn include_block_marks(node: &mut Node, text: &str) {
    if let Content::Scalar(Tree::String(_)) = node.content {
        node.place.span.start =
            block_mark(text, node.place.span.start).unwrap_or(node.place.span.start);
    }
    for child in node.children_mut() {
        include_block_marks(child, text);
    }
}

struct Editor<'a> {
    text: &'a str,
    newline: &'static str,
    splices: Splices,
}

impl<'a> Editor<'a> {
    fn value(&mut self, node: &Node, old: &Tree, new: &Tree) {
        if old == new {
            return;
        }
        let is_block = !self.text[node.place.span.clone()].starts_with(['[', '{', '*']);
        let done = match (&node.content, old, new) {
            (Content::Object(nodes), Tree::Object(old), Tree::Object(new))
                if is_block && !new.is_empty() =>
            {
                self.entries(nodes, old, new)
            }
            (Content::Array(nodes), Tree::Array(old), Tree::Array(new))
                if nodes.len() == old.len() =>
            {
                self.items(nodes, old, new, is_block)
            }
            _ => None,
        };
        if done.is_none() {
            self.replace(node, old, new);
        }
    }

    /// `None`, with nothing changed, if an entry to remove shares its line.
    fn entries(
        &mut self,
        nodes: &IndexMap<String, Node>,
        old: &IndexMap<String, Tree>,
        new: &IndexMap<String, Tree>,
    ) -> Option<()> {
        let start = |node: &Node| Some(node.key.as_ref()?.span.start);
        let last = nodes.values().next_back()?;
        let indent = " ".repeat(self.before(start(last)?).chars().count());
        let mut removals = Vec::new();
        for (_, node) in
            nodes.iter().filter(|(key, _)| old.contains_key(*key) && !new.contains_key(*key))
        {
            removals.push(self.removal(start(node)?, node)?);
        }
        self.splices.extend(removals);
        let mut added = Vec::new();
        for (key, value) in new {
            match nodes.get(key) {
                Some(node) => self.value(node, old.get(key).unwrap_or(&Tree::Null), value),
                None => added.push(format!("{indent}{}", flow::entry(key, value))),
            }
        }
        self.add_below(last, &added);
        Some(())
    }

    /// The items between the equal ones at both ends are changed, removed or added. It gives `None`,
    /// with nothing changed, if the whole list has to be written anew.
    fn items(&mut self, nodes: &[Node], old: &[Tree], new: &[Tree], is_block: bool) -> Option<()> {
        let shorter = old.len().min(new.len());
        let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let ends = old.iter().rev().zip(new.iter().rev()).take(shorter - start);
        let paired = shorter - ends.take_while(|(old, new)| old == new).count();
        let mut dash = None;
        if old.len() != new.len() {
            if !is_block || new.is_empty() {
                return None;
            }
            dash = Some(self.dash(nodes.first()?)?);
            let mut removals = Vec::new();
            for node in &nodes[paired..paired + old.len() - shorter] {
                removals.push(self.removal(self.dash(node)?, node)?);
            }
            self.splices.extend(removals);
        }
        for index in start..paired {
            self.value(&nodes[index], &old[index], &new[index]);
        }
        let Some(dash) = dash else { return Some(()) };
        let (indent, added) = (self.before(dash), &new[paired..paired + new.len() - shorter]);
        let added: Vec<_> =
            added.iter().map(|item| format!("{indent}- {}", flow::value(item))).collect();
        match paired.checked_sub(1) {
            Some(previous) => self.add_below(&nodes[previous], &added),
            None => {
                let lines = added.iter().map(|line| format!("{line}{}", self.newline));
                let at = line_start(self.text, dash);
                self.splices.push((at..at, lines.collect()));
            }
        }
        Some(())
    }

    /// The `-` of an item, if that starts its line.
    fn dash(&self, item: &Node) -> Option<usize> {
        let before = self.text[..item.place.span.start].trim_end().strip_suffix('-')?;
        if self.before(before.len()).trim().is_empty() { Some(before.len()) } else { None }
    }

    /// What comes before `at` on its line.
    fn before(&self, at: usize) -> &'a str {
        &self.text[line_start(self.text, at)..at]
    }

    /// Takes out the lines from `start` to the end of `node`, but for their comments.
    fn removal(&self, start: usize, node: &Node) -> Option<(Range<usize>, String)> {
        let indent = self.before(start);
        if !indent.trim().is_empty() {
            return None;
        }
        let end = line_end(self.text, value_end(self.text, node).max(start));
        let next =
            self.text[end..].strip_prefix(self.newline).map_or(end, |_| end + self.newline.len());
        let kept = self.comments(start..end, node).into_iter();
        Some((
            start - indent.len()..next,
            kept.map(|it| format!("{indent}{it}{}", self.newline)).collect(),
        ))
    }

    fn add_below(&mut self, node: &Node, lines: &[String]) {
        let end = line_end(self.text, value_end(self.text, node));
        let is_ended = self.text[end..].starts_with(self.newline);
        let (at, lead) =
            if is_ended { (end + self.newline.len(), "") } else { (end, self.newline) };
        if !lines.is_empty() {
            self.splices
                .push((at..at, format!("{lead}{}{}", lines.join(self.newline), self.newline)));
        }
    }

    /// Writes the value anew on one line. The comments that were inside it go above.
    fn replace(&mut self, node: &Node, old: &Tree, new: &Tree) {
        let (span, end) = (node.place.span.clone(), value_end(self.text, node));
        let colon = after_key(self.text, node);
        let is_in_line = colon.is_none_or(|colon| {
            colon < span.start && self.text[colon..span.start].trim_matches([' ', '\t']).is_empty()
        });
        let start = if is_in_line { span.start } else { colon.unwrap_or(span.start) };
        let start = start.min(end);
        let text = match (new, &node.content) {
            (Tree::String(text), _) => flow::string(text, &self.text[span]),
            (Tree::Array(items), Content::Array(nodes)) => {
                self.flow_list(items, old.items(), nodes)
            }
            _ => flow::value(new),
        };
        let top = line_start(self.text, node.key.as_ref().map_or(start, |key| key.span.start));
        let indent: String = self.text[top..].chars().take_while(|c| *c == ' ').collect();
        for comment in self.comments(start..end, node) {
            self.splices.push((top..top, format!("{indent}{comment}{}", self.newline)));
        }
        self.splices.push((start..end, format!("{}{text}", if is_in_line { "" } else { " " })));
    }

    /// Quoted items that stay keep their spelling, and new ones take their quotes.
    fn flow_list(&self, new: &[Tree], old: &[Tree], nodes: &[Node]) -> String {
        let written = |node: &Node| &self.text[node.place.span.clone()];
        let quotes: IndexMap<_, _> =
            old.iter().map(Tree::as_str).zip(nodes.iter().map(written)).collect();
        let item = |item: &Tree| match item.as_str() {
            Some(text) => flow::string(
                text,
                quotes.get(&Some(text)).or(quotes.values().next()).unwrap_or(&""),
            ),
            None => flow::value(item),
        };
        format!("[{}]", new.iter().map(item).collect::<Vec<_>>().join(", "))
    }

    /// The comments in `range`, which holds nothing but `node` and its key.
    fn comments(&self, range: Range<usize>, node: &Node) -> Vec<&'a str> {
        let mut scalars = Vec::new();
        self.add_scalars(node, &mut scalars);
        scalars.push(range.end..range.end);
        let (mut found, mut at) = (Vec::new(), range.start);
        for scalar in scalars {
            let gap = self.text.get(at..scalar.start.min(range.end)).unwrap_or_default();
            found.extend(gap.split(is_break).filter_map(|line| Some(&line[line.find('#')?..])));
            at = at.max(scalar.end);
        }
        found
    }

    fn add_scalars(&self, node: &Node, spans: &mut Vec<Range<usize>>) {
        spans.extend(node.key.as_ref().map(|key| key.span.clone()));
        let span = node.place.span.clone();
        match &node.content {
            Content::Scalar(_) if span.is_empty() => {}
            // A comment may follow the mark that opens a block of text.
            Content::Scalar(_) if self.text[span.clone()].starts_with(['|', '>']) => {
                spans.push(line_end(self.text, span.start).min(span.end)..span.end);
            }
            Content::Scalar(_) => spans.push(span),
            _ => {
                for child in node.children() {
                    self.add_scalars(child, spans);
                }
            }
        }
    }
}
