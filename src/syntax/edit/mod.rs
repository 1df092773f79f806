//! Writing an edited value into the JSON text that it came from.

mod layout;

use std::collections::HashMap;

use indexmap::IndexMap;

use self::layout::{Child, Container, Style};
use super::{json, without_bom};
use crate::problem::{Error, limits};
use crate::value::Tree;
use crate::value::pairing::{pair, reference_key, taken};

/// `original`, which reads as `old`, changed as little as possible to read as `new`.
pub(crate) fn rewrite(original: &str, old: &Tree, new: &Tree) -> Result<String, Error> {
    let body = without_bom(original).trim_ascii();
    let start = original.trim_ascii_end().len() - body.len();
    let mut editor = Editor { style: Style::of(body), out: original[..start].to_owned() };
    editor.value(body, old, new, None);
    editor.out += &original[start + body.len()..];
    limits::check_own_size(editor.out.len())?;
    Ok(editor.out)
}

struct Editor<'a> {
    style: Style<'a>,
    out: String,
}

/// One child of the edited container.
struct Step<'a> {
    key: Option<&'a str>,
    new: &'a Tree,
    /// Its place among the old children, and its value there.
    old: Option<(usize, &'a Tree)>,
}

impl Editor<'_> {
    /// Writes `new` where `text` said `old`. `indent` is that of the line, if the value has one
    /// to itself.
    fn value(&mut self, text: &str, old: &Tree, new: &Tree, indent: Option<&str>) {
        if old == new {
            return self.out.push_str(text);
        }
        let container = Container::parse(text);
        let steps = match (old, new) {
            (Tree::Object(old), Tree::Object(new)) => object_steps(&container, old, new),
            (Tree::Array(old), Tree::Array(new)) => array_steps(old, new),
            _ => Vec::new(),
        };
        match container.children.last() {
            Some(last) if !steps.is_empty() => self.children(&container, last, &steps),
            _ => self.style.write(new, indent, &mut self.out),
        }
    }

    fn children(&mut self, container: &Container<'_>, last: &Child<'_>, steps: &[Step<'_>]) {
        let separator = container.separator(&self.style);
        let indent = container.indent();
        self.out += container.opening;
        for (position, step) in steps.iter().enumerate() {
            let kept =
                step.old.and_then(|(index, old)| Some((container.children.get(index)?, old)));
            if position > 0 {
                let own = kept.map(|(child, _)| child.separator).filter(|own| !own.is_empty());
                self.out += own.unwrap_or(&separator);
            }
            if let Some((child, old)) = kept {
                self.out += child.label;
                self.value(child.value, old, step.new, indent);
            } else if let Some(key) = step.key {
                self.out += &json::to_string(&key);
                self.out += self.style.colon();
                self.style.write(step.new, indent, &mut self.out);
            } else {
                self.style.write_like(step.new, last.value, indent, &mut self.out);
            }
        }
        self.out += container.closing;
    }
}

/// Kept keys stay in the text's order. A new key follows the key that precedes it in `new`.
fn object_steps<'a>(
    container: &Container<'_>,
    old: &'a IndexMap<String, Tree>,
    new: &'a IndexMap<String, Tree>,
) -> Vec<Step<'a>> {
    let places: HashMap<_, _> =
        container.children.iter().zip(0..).map(|(c, n)| (&*c.key, n)).collect();
    let mut steps = Vec::new();
    let mut follows = None;
    for (key, new) in new {
        let old = places.get(key.as_str()).copied().zip(old.get(key));
        if let Some((place, _)) = old {
            follows = Some(place);
        }
        steps.push((follows, Step { key: Some(key), new, old }));
    }
    steps.sort_by_key(|(follows, _)| *follows);
    steps.into_iter().map(|(_, step)| step).collect()
}

/// An item that has no match takes over the text of an unmatched one in its place.
fn array_steps<'a>(old: &'a [Tree], new: &'a [Tree]) -> Vec<Step<'a>> {
    // Equal items at the same index stay put, even where the list repeats a value.
    let stays =
        |index: usize| (old.len() == new.len() && old[index] == new[index]).then_some(index);
    let pairs = pair(old, new, (0..new.len()).map(stays).collect(), reference_key);
    let mut is_taken = taken(&pairs, old.len());

    let mut steps = Vec::new();
    let mut next = 0;
    for (new, mut place) in new.iter().zip(pairs) {
        if place.is_none() && is_taken.get(next) == Some(&false) {
            place = Some(next);
        }
        if let Some(place) = place {
            is_taken[place] = true;
            next = place + 1;
        }
        steps.push(Step { key: None, new, old: place.map(|place| (place, &old[place])) });
    }
    steps
}
