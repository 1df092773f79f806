//! Edits to YAML, which splice its lines. Whoever asks for one reads the result back, as an anchor
//! or an unusual layout may give it another meaning.

mod assign;
pub(crate) mod flow;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::steps::{unquoted, with_part};
use super::{PlannedFix, is_break, spliced};
use crate::problem::Problem;
use crate::problem::fix::Action;
use crate::syntax::{Content, Node, json, yaml};
use crate::value::Tree;

pub(super) use assign::rewrite;

type Splices = Vec<(Range<usize>, String)>;

pub(super) fn parse(text: &str, part: Range<usize>) -> Result<Node, Problem> {
    yaml::parse_within(text, part.clone()).or_else(|_| yaml::js_yaml::parse_within(text, part))
}

/// A fix of several steps is not carried out.
pub(super) fn apply(text: &str, root: &Node, plans: &[PlannedFix<'_>]) -> (String, Vec<bool>) {
    let (mut all, mut done) = (Splices::new(), 0);
    let mut commented = HashMap::<Vec<String>, usize>::new();
    let mut new_keys = HashSet::new();
    let mut carry_out = |plan: &PlannedFix<'_>| {
        let [step] = plan.steps else { return None };
        let mut path = step.at.taken_from(&plan.start)?;
        let splices = splices_for(text, root, &path, &step.action)?;
        // The plans come in the order of the text.
        if splices.first()?.0.start < done {
            return None;
        }
        if let Action::Rename(key) = &step.action {
            let renamed = [&path[..path.len() - 1], std::slice::from_ref(key)].concat();
            if !new_keys.insert(renamed) {
                return None;
            }
        }
        done = splices.last()?.0.end;
        all.extend(splices);
        if step.action == Action::CommentOut {
            path.pop();
            *commented.entry(path).or_default() += 1;
        }
        Some(())
    };
    let applied = plans.iter().map(|plan| carry_out(plan).is_some()).collect();
    for (path, count) in commented {
        // A key with only comments below it would be null.
        let emptied = at(root, &path).filter(|object| object.children().count() == count);
        all.extend(emptied.and_then(|it| after_key(text, it)).map(|end| (end..end, " {}".into())));
    }
    (spliced(text, all), applied)
}

fn at<'a>(root: &'a Node, path: &[String]) -> Option<&'a Node> {
    path.iter().try_fold(root, |node, step| node.child(step))
}

fn splices_for(text: &str, root: &Node, path: &[String], action: &Action) -> Option<Splices> {
    let (last, outer) = path.split_last()?;
    let parent = at(root, outer)?;
    let node = parent.child(last)?;
    let (span, written) = (node.place.span.clone(), &text[node.place.span.clone()]);
    let value =
        if matches!(node.content, Content::Scalar(_)) { Some(node.to_tree()) } else { None };
    let string = value.as_ref().and_then(Tree::as_str);
    let new = match action {
        Action::Rename(key) if parent.child(key).is_none() => {
            let span = node.key.as_ref()?.span.clone();
            return Some(vec![(span.clone(), flow::string(key, &text[span]))]);
        }
        Action::CommentOut => return comment_out(text, node),
        _ if value.is_none() || written.contains(is_break) || written.starts_with('*') => {
            return None;
        }
        Action::Respell { from, to } if string?.trim() == from.trim() => flow::string(to, written),
        Action::RespellPart { at, from, to } => {
            flow::string(&with_part(string?, *at, from, to)?, written)
        }
        Action::Replace(value) => flow::value(&json::to_tree(value)?),
        Action::Quote if string.is_none() => flow::quoted(written),
        Action::Unquote => unquoted(string?)?,
        Action::Wrap => format!("[{}]", flow::string(string?, written)),
        _ => return None,
    };
    Some(vec![(span, new)])
}

/// For an entry that has its lines to itself.
fn comment_out(text: &str, node: &Node) -> Option<Splices> {
    let start = node.key.as_ref()?.span.start;
    let indent = &text[line_start(text, start)..start];
    let end = value_end(text, node);
    let rest = text[end..line_end(text, end)].trim();
    let has_own_lines = indent.trim().is_empty() && (rest.is_empty() || rest.starts_with('#'));
    if !has_own_lines {
        return None;
    }
    let lines = text[start..end].replace(&format!("\n{indent}"), &format!("\n{indent}# "));
    Some(vec![(start..end, format!("# {lines}"))])
}

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind(is_break).map_or(crate::syntax::start_of(text).min(at), |end| end + 1)
}

fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(is_break).map_or(text.len(), |length| at + length)
}

/// Just after the colon of an entry.
fn after_key(text: &str, node: &Node) -> Option<usize> {
    let end = node.key.as_ref()?.span.end;
    let rest = text[end..].trim_start_matches([' ', '\t']).strip_prefix(':')?;
    Some(text.len() - rest.len())
}

/// The end of a value's last character. A block may run on over blank lines, and an empty value
/// ends with its key.
fn value_end(text: &str, node: &Node) -> usize {
    let span = &node.place.span;
    let last = match &node.content {
        _ if text[span.clone()].starts_with(['[', '{', '*']) => None,
        Content::Scalar(_) => None,
        Content::Array(items) => items.last(),
        Content::Object(entries) => entries.values().next_back(),
    };
    match (last, after_key(text, node)) {
        (Some(last), _) => value_end(text, last),
        (None, Some(colon)) if span.is_empty() || span.end <= colon => colon,
        // After a `?`, even the key may be empty.
        _ => text[..span.end]
            .trim_end_matches([' ', '\t', '\n', '\r'])
            .len()
            .max(node.key.as_ref().map_or(0, |key| key.span.end)),
    }
}

/// The `|` or `>` of a block of text. The block's own span, from `start`, is only its lines.
pub(crate) fn block_mark(text: &str, start: usize) -> Option<usize> {
    let above = text[..start].trim_end();
    if !text[above.len()..start].contains(is_break) {
        return None;
    }
    let from = line_start(text, above.len());
    let is_mark = |at: &usize| {
        let rest =
            above[at + 1..].trim_start_matches(|c: char| c.is_ascii_digit() || "+-".contains(c));
        let is_last =
            rest.is_empty() || rest.starts_with([' ', '\t']) && rest.trim_start().starts_with('#');
        is_last && above[..*at].ends_with([' ', '\t', '\n'])
    };
    let mark = above[from..].match_indices(['|', '>']).map(|(at, _)| from + at).find(is_mark)?;
    let before = &above[from..mark];
    if !before.starts_with('#') && !before.contains(" #") { Some(mark) } else { None }
}
