//! Writing an edited config back, each value to the file that it came from.

use std::ops::Range;
use std::path::Path;

use super::include::Includes;
use crate::fs::{Files, Sources};
use crate::openclaw::Config;
use crate::problem::{Code, Context, Error, Problem};
use crate::syntax::edit::Grammar;
use crate::syntax::{Content, Node, TextSpan};
use crate::value::Tree;
use crate::value::pairing::{pair, taken};

/// Removing a value may uncover one that an earlier file has for the same key, so the files are
/// merged and edited again until they give the wanted config.
const MAX_ROUNDS: usize = 12;

/// The config's files, the first of which is its own, edited to merge to `new`.
pub(crate) fn rewrite_files(
    path: &Path,
    mut sources: Sources,
    new: &Tree,
) -> Result<Sources, Error> {
    for _ in 0..MAX_ROUNDS {
        let (includes, root) =
            Includes::load(&Files::Disk.with_texts(&sources), path, &sources[0])?;
        let mut cx = Context::default();
        let old = Config::from_tree(&root.to_tree(), &mut cx);
        let old = cx.into_result(old)?.to_tree()?;
        if old == *new {
            return Ok(sources);
        }
        let mut edits = Vec::new();
        if collect(&root, &old, new, &mut edits).is_none() {
            break;
        }
        // From the end, so that no index moves before it is used.
        edits.sort_by_key(|(place, _)| (place.file, std::cmp::Reverse(place.span.start)));
        let read = includes.into_sources();
        for own in edits.chunk_by(|a, b| a.0.file == b.0.file) {
            let (file, mut source) = read[own[0].0.file].clone();
            source.set_text(edited(source.text(), own)?);
            sources.insert(file, source);
        }
    }
    let problem =
        Problem::new(Code::CONFLICT, "this change cannot be split among the included files");
    Err(problem
        .with_help("open the file that has the value, or edit it by hand")
        .in_file(path)
        .into())
}

enum ValueEdit<'a> {
    Set(&'a Tree),
    Remove,
    /// To the object at the place.
    Add(&'a str, &'a Tree),
    /// To the array that has the item at the place.
    AddItem(&'a Tree),
}

/// `None` if values would have to go from one file to another.
fn collect<'a>(
    node: &Node,
    old: &Tree,
    new: &'a Tree,
    edits: &mut Vec<(TextSpan, ValueEdit<'a>)>,
) -> Option<()> {
    match (&node.content, old, new) {
        _ if old == new => {}
        (Content::Object(nodes), Tree::Object(old), Tree::Object(new)) => {
            for (key, inner) in nodes.iter().filter(|(key, _)| !new.contains_key(*key)) {
                old.get(key)?;
                edits.push((inner.key.clone()?, ValueEdit::Remove));
            }
            for (key, value) in new {
                match nodes.get(key).zip(old.get(key)) {
                    Some((inner, old)) => collect(inner, old, value, edits)?,
                    None => edits.push((node.place.clone(), ValueEdit::Add(key, value))),
                }
            }
        }
        (Content::Array(nodes), Tree::Array(old), Tree::Array(new))
            if !is_within(node, &node.place) =>
        {
            collect_items(nodes, old, new, edits)?;
        }
        _ => edits.push((node.place.clone(), ValueEdit::Set(new))),
    }
    Some(())
}

/// For an array whose items are in several files. They may change, go, or be added at the end.
fn collect_items<'a>(
    nodes: &[Node],
    old: &[Tree],
    new: &'a [Tree],
    edits: &mut Vec<(TextSpan, ValueEdit<'a>)>,
) -> Option<()> {
    let pairs = pair(old, new, vec![None; new.len()], |item| Some(item.get("id")?.spelling()));
    if !pairs.iter().flatten().is_sorted() {
        return None;
    }
    let (mut is_taken, mut next) = (taken(&pairs, old.len()), 0);
    for (value, place) in new.iter().zip(pairs) {
        // An unpaired new item counts as a change to the next old item, if that is unpaired too.
        let is_next_free = is_taken.get(next) == Some(&false);
        let place = if place.is_none() && is_next_free { Some(next) } else { place };
        match place {
            Some(place) => {
                collect(nodes.get(place)?, &old[place], value, edits)?;
                (is_taken[place], next) = (true, place + 1);
            }
            None if next == old.len() => {
                edits.push((nodes.last()?.place.clone(), ValueEdit::AddItem(value)))
            }
            None => return None,
        }
    }
    let gone = nodes.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken);
    edits.extend(gone.map(|(node, _)| (node.place.clone(), ValueEdit::Remove)));
    Some(())
}

fn is_within(node: &Node, outer: &TextSpan) -> bool {
    let Range { start, end } = node.place.span;
    let is_inside =
        node.place.file == outer.file && outer.span.start <= start && end <= outer.span.end;
    is_inside && node.children().all(|child| is_within(child, outer))
}

fn edited(text: &str, edits: &[(TextSpan, ValueEdit<'_>)]) -> Result<String, Error> {
    let root = Grammar::Json5.parse(text)?;
    let old = root.to_tree();
    let mut new = old.clone();
    for (place, edit) in edits {
        // An edit that cannot be applied is skipped. The next round finds the difference again.
        if let Some(path) = root.path_to(&place.span) {
            apply(&mut new, &path, edit);
        }
    }
    Grammar::Json5.rewrite(text, &old, &new)
}

fn apply(tree: &mut Tree, path: &[String], edit: &ValueEdit<'_>) -> Option<()> {
    match (tree, path, edit) {
        (tree, [], ValueEdit::Set(value)) => *tree = (*value).clone(),
        (Tree::Object(entries), [], ValueEdit::Add(key, value)) => {
            drop(entries.insert((*key).to_owned(), (*value).clone()))
        }
        (Tree::Object(entries), [key], ValueEdit::Remove) => drop(entries.shift_remove(key)),
        (Tree::Array(items), [index], ValueEdit::Remove) => {
            items.remove(index.parse().ok().filter(|&index: &usize| index < items.len())?);
        }
        (Tree::Array(items), [_], ValueEdit::AddItem(value)) => items.push((*value).clone()),
        (Tree::Object(entries), [key, rest @ ..], _) => apply(entries.get_mut(key)?, rest, edit)?,
        (Tree::Array(items), [index, rest @ ..], _) => {
            apply(items.get_mut(index.parse::<usize>().ok()?)?, rest, edit)?
        }
        _ => return None,
    }
    Some(())
}
