//! Finding and replacing `${NAME}`.

use super::Marks;
use crate::problem::{Error, limits, work};
use crate::value::Tree;

/// Whether a string has a `${NAME}`, so that only the machine knows its value.
pub(crate) fn holds_variable(mut text: &str) -> bool {
    while let Some(reference) = Reference::first_in(text) {
        if !reference.is_escaped() {
            return true;
        }
        text = reference.after;
    }
    false
}

struct Reference<'a> {
    before: &'a str,
    name: &'a str,
    after: &'a str,
}

impl<'a> Reference<'a> {
    fn first_in(text: &'a str) -> Option<Self> {
        let is_name = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
        text.match_indices("${").find_map(|(start, _)| {
            let rest = &text[start + 2..];
            let (name, rest) = rest.split_at(rest.find(|c| !is_name(c))?);
            let after = rest.strip_prefix('}')?;
            let starts_well = name.starts_with(|c: char| !c.is_ascii_digit());
            if starts_well { Some(Self { before: &text[..start], name, after }) } else { None }
        })
    }

    fn is_escaped(&self) -> bool {
        self.before.ends_with('$')
    }
}

/// What becomes of `$${NAME}`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Escapes {
    /// It stays, and so can still be told from a variable.
    Kept,
    /// It becomes `${NAME}`, as in OpenClaw.
    Undone,
}

pub(super) struct Substitution<'a> {
    lookup: &'a mut dyn FnMut(&str) -> Option<String>,
    escapes: Escapes,
    added: usize,
}

impl<'a> Substitution<'a> {
    pub(super) fn new(lookup: &'a mut dyn FnMut(&str) -> Option<String>, escapes: Escapes) -> Self {
        Self { lookup, escapes, added: 0 }
    }

    pub(super) fn in_tree(&mut self, tree: &mut Tree) -> Result<Marks, Error> {
        let mut inside = Vec::new();
        let mut add = |step: &dyn ToString, marks: Marks| {
            if !marks.is_empty() {
                inside.push((step.to_string(), marks));
            }
        };
        match tree {
            Tree::String(text) if text.contains("${") => return self.in_text(text),
            Tree::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    add(&index, self.in_tree(item)?);
                }
            }
            Tree::Object(entries) => {
                for (key, value) in entries {
                    add(key, self.in_tree(value)?);
                }
            }
            _ => {}
        }
        Ok(Marks::of_items(inside))
    }

    fn in_text(&mut self, text: &mut String) -> Result<Marks, Error> {
        let written = std::mem::take(text);
        let mut rest = written.as_str();
        let mut is_unfilled = false;
        while let Some(reference) = Reference::first_in(rest) {
            text.push_str(reference.before);
            if reference.is_escaped() {
                let start = if self.escapes == Escapes::Kept { "${" } else { "{" };
                text.extend([start, reference.name, "}"]);
            } else if let Some(value) = self.value_of(reference.name)? {
                text.push_str(&value);
            } else {
                is_unfilled = true;
                text.extend(["${", reference.name, "}"]);
            }
            rest = reference.after;
        }
        text.push_str(rest);
        if !holds_variable(&written) {
            return Ok(Marks::default());
        }
        Ok(Marks::of_string(written, is_unfilled))
    }

    fn value_of(&mut self, name: &str) -> Result<Option<String>, Error> {
        let value = (self.lookup)(name).filter(|value| !value.is_empty());
        self.added += value.as_ref().map_or(0, String::len);
        limits::check_own_size(self.added)?;
        work::spend(value.as_ref().map_or(0, String::len))?;
        Ok(value)
    }
}
