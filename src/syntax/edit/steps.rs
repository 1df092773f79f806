//! Carrying out the steps of a fix on JSON or JSON5.

use super::PlannedFix;
use super::container::{Child, Container, Piece, State};
use super::style::Style;
use crate::problem::fix::{Action, END};
use crate::syntax::{Content, json};
use crate::value::Tree;

impl<'a> Piece<'a> {
    /// All the steps or, if an earlier fix is in the way of one, none.
    pub(super) fn carry_out(&mut self, plan: &PlannedFix<'_>, style: &Style<'a>) -> bool {
        if !plan.start.is_empty() && self.entry(&plan.start, style).is_none() {
            return false;
        }
        let mut steps = Vec::new();
        for step in plan.steps {
            let Some(path) = step.at.taken_from(&plan.start) else { return false };
            if !self.can_act(&path, &step.action, &plan.start, style) {
                return false;
            }
            steps.push((path, &step.action));
        }
        for (path, action) in steps {
            self.act(&path, action, &plan.start, style);
        }
        true
    }

    fn can_act(
        &mut self,
        path: &[String],
        action: &Action,
        start: &[String],
        style: &Style<'a>,
    ) -> bool {
        if let Action::Insert(_) = action {
            return self.is_free(path, style);
        }
        let Some((container, index)) = self.entry(path, style) else { return false };
        let indent = container.indent();
        match action {
            Action::Rename(key) => container.is_object && container.find(key).is_none(),
            Action::Move(way) => {
                let Some(target) = way.taken_from(start) else { return false };
                !target.starts_with(path) && self.is_free(&target, style)
            }
            Action::Remove | Action::CommentOut | Action::Follow(_) => true,
            Action::KeyItems(keys) => {
                let array = container.children[index].value.open(indent.as_deref(), style);
                array.is_some_and(|it| !it.is_object && it.children.len() == keys.len())
            }
            _ => container.children[index].value.changed(action, style).is_some(),
        }
    }

    fn act(
        &mut self,
        path: &[String],
        action: &Action,
        start: &[String],
        style: &Style<'a>,
    ) -> Option<()> {
        if let Action::Insert(value) | Action::Follow(value) = action {
            let text = style.value(&json::to_tree(value)?, None);
            return self.put(path, Child::new(Piece::New(text)), style);
        }
        let (container, index) = self.entry(path, style)?;
        let (indent, child) = (container.indent(), &mut container.children[index]);
        match action {
            Action::Rename(key) => {
                child.key = style.key(key, Some(&child.key)).into();
                container.keys.remove(path.last()?);
                container.keys.insert(key.clone(), index);
            }
            Action::CommentOut if style.has_comments => child.state = State::Commented,
            Action::Remove | Action::CommentOut => child.state = State::Removed,
            Action::Move(way) => {
                let hole = Child { state: State::Removed, ..Child::new(Piece::New(String::new())) };
                let mut moved = std::mem::replace(child, hole);
                (moved.space, moved.old_indent) = (None, moved.old_indent.or(indent));
                self.put(&way.taken_from(start)?, moved, style)?;
            }
            Action::KeyItems(keys) => {
                let array = child.value.open(indent.as_deref(), style)?;
                array.is_object = true;
                array.keys.clear();
                for (key, item) in keys.iter().zip(std::mem::take(&mut array.children)) {
                    array.push(key, item, style);
                }
            }
            _ => child.value = Piece::New(child.value.changed(action, style)?),
        }
        Some(())
    }

    /// The text that an action gives a value which no other fix has touched.
    fn changed(&self, action: &Action, style: &Style<'a>) -> Option<String> {
        let (Self::Written(node), written) = (self, self.written(style)) else { return None };
        let string = match &node.content {
            Content::Scalar(Tree::String(text)) => Some(text.as_str()),
            _ => None,
        };
        let is_bare = matches!(node.content, Content::Scalar(_)) && string.is_none();
        match action {
            Action::Respell { from, to } if string?.trim() == from.trim() => {
                Some(style.like(written).string(to))
            }
            Action::RespellPart { at, from, to } => {
                Some(style.like(written).string(&with_part(string?, *at, from, to)?))
            }
            Action::Replace(value) => Some(style.like(written).value(&json::to_tree(value)?, None)),
            Action::Quote if is_bare => Some(style.string(written)),
            Action::Unquote => unquoted(string?),
            Action::Wrap => string.map(|_| format!("[{written}]")),
            _ => None,
        }
    }

    /// The container that has the value at `path`, and its place there.
    fn entry(&mut self, path: &[String], style: &Style<'a>) -> Option<(&mut Container<'a>, usize)> {
        let (last, outer) = path.split_last()?;
        let mut container = self.open(None, style)?;
        for step in outer {
            let (index, indent) = (container.find(step)?, container.indent());
            container = container.children[index].value.open(indent.as_deref(), style)?;
        }
        let index = container.find(last)?;
        Some((container, index))
    }

    /// Whether a value could be put at `path`, and overwrite none.
    fn is_free(&mut self, path: &[String], style: &Style<'a>) -> bool {
        let (mut piece, mut indent) = (self, None);
        for step in path {
            let Some(container) = piece.open(indent.as_deref(), style) else { return false };
            let Some(index) = container.find(step) else {
                // An object takes a new key, and an array takes only `END`.
                return container.is_object != (step == END);
            };
            indent = container.indent();
            piece = &mut container.children[index].value;
        }
        false
    }

    fn put(&mut self, path: &[String], child: Child<'a>, style: &Style<'a>) -> Option<()> {
        let mut container = self.open(None, style)?;
        for (step, next) in path.iter().zip(path.get(1..)?) {
            let indent = container.indent();
            if container.find(step).is_none() {
                let inner = Container::empty(next != END, indent.as_deref(), style);
                container.push(step, Child::new(Piece::Open(Box::new(inner))), style);
            }
            let index = container.find(step)?;
            container = container.children[index].value.open(indent.as_deref(), style)?;
        }
        container.push(path.last()?, child, style);
        Some(())
    }
}

/// The number or boolean that a string spells.
pub(super) fn unquoted(text: &str) -> Option<String> {
    let bare = text.trim().to_ascii_lowercase();
    if matches!(json::to_tree(&bare)?, Tree::Number(_) | Tree::Bool(_)) { Some(bare) } else { None }
}

/// `text` with `to` in the place of `from`, if that starts at `at`.
pub(super) fn with_part(text: &str, at: usize, from: &str, to: &str) -> Option<String> {
    let (before, rest) = text.split_at_checked(at)?;
    Some([before, to, rest.strip_prefix(from)?].concat())
}
