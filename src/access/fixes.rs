//! The one rule for what is a safe fix: there is one reading of what the author meant, and by the
//! classes of a review, no value that it brings into force can grant anything.

use std::borrow::Cow;

use super::{Part, Presence, Reading, Scale, Unset};
use crate::problem::fix::{Action, TextChange};
use crate::problem::{Anchor, Fix, Problem, Report, words};
use crate::syntax::json;
use crate::value::Tree;

/// A value that a fix brings into force.
struct Effect<'a> {
    path: Vec<String>,
    /// `None` if the document does not show it.
    value: Option<Cow<'a, Tree>>,
    /// Whether it takes the place of a value that may be in force now.
    is_respelling: bool,
}

/// Says of each fix in a report whether it is safe, and takes away those that would do harm.
pub(crate) fn judge_fixes(report: Report, classes: &Reading, document: &Tree) -> Report {
    report.map(|problem| {
        let Some(fix) = problem.fix() else { return problem };
        let start: Vec<String> = problem.pointer().segments().map(Into::into).collect();
        let judged = if does_harm(&problem, fix, &start, classes, document) {
            None
        } else if effects(fix, &start, document).iter().any(|it| it.may_grant(classes, document)) {
            Some(fix.clone())
        } else {
            Some(fix.clone().granting_nothing())
        };
        problem.with_optional_fix(judged)
    })
}

/// [`judge_fixes`] for a document that is made only if there is a fix.
pub(crate) fn judge_fixes_with(
    report: Report,
    classes: &Reading,
    document: impl FnOnce() -> Tree,
) -> Report {
    if report.problems().iter().map(Problem::fix).all(|fix| fix.is_none()) {
        return report;
    }
    judge_fixes(report, classes, &document())
}

/// [`judge_fixes`] for a JSON text.
pub(crate) fn judge_json_fixes(report: Report, classes: &Reading, text: &str) -> Report {
    judge_fixes_with(report, classes, || json::parse_without_spans(text).unwrap_or(Tree::Null))
}

/// Whether it would take out a limit, or give an entry a key that is taken.
fn does_harm(
    problem: &Problem,
    fix: &Fix,
    start: &[String],
    classes: &Reading,
    document: &Tree,
) -> bool {
    if let (Some(key), Some((_, outer))) = (fix.new_key(), start.split_last()) {
        return value_at(document, outer).is_some_and(|object| object.get(key).is_some());
    }
    if !fix.is_removal() {
        return false;
    }
    let value = value_at(document, start);
    let is_limit = if problem.anchor() == Anchor::Key {
        // As in `network: false`.
        value == Some(&Tree::Bool(false))
    } else {
        let class = start.iter().try_fold(classes, |outer, step| outer.child(step));
        // Its default may be a higher step, or let more callers in.
        matches!(class.map(Reading::bare), Some(Reading::Level(_) | Reading::Opaque(Part::Callers)))
    };
    is_limit
        || start.last().is_some_and(|key| words::may_limit(key))
        || value.is_some_and(has_limit)
}

fn has_limit(value: &Tree) -> bool {
    value.entries().any(|(key, inner)| words::may_limit(key) || has_limit(inner))
        || value.items().iter().any(has_limit)
}

fn value_at<'a>(document: &'a Tree, path: &[String]) -> Option<&'a Tree> {
    path.iter().try_fold(document, |tree, step| tree.shown_child(step))
}

fn effects<'a>(fix: &Fix, start: &[String], document: &'a Tree) -> Vec<Effect<'a>> {
    let parsed = |json: &str| json::to_tree(json).map(Cow::Owned);
    let mut effects = Vec::new();
    for (path, json) in fix.enabled() {
        effects.push(Effect { path: path.clone(), value: parsed(json), is_respelling: false });
    }
    let TextChange::Steps(steps) = &fix.change else { return effects };
    for step in steps {
        let Some(mut path) = step.at.taken_from(start) else { continue };
        let mut value = value_at(document, &path).map(Cow::Borrowed);
        // An earlier step may have changed the value that this one moves.
        if let Some(earlier) = effects.pop_if(|earlier| earlier.path == path) {
            value = earlier.value;
        }
        match &step.action {
            Action::Remove | Action::CommentOut => continue,
            Action::Rename(key) => {
                path = [&path[..path.len() - 1], std::slice::from_ref(key)].concat()
            }
            Action::Move(way) => path = way.taken_from(start).unwrap_or_default(),
            Action::Respell { to, .. } | Action::RespellPart { to, .. } => {
                value = Some(Cow::Owned(Tree::String(to.clone())));
            }
            Action::Replace(json) | Action::Insert(json) | Action::Follow(json) => {
                value = parsed(json);
            }
            Action::Quote | Action::Unquote | Action::Wrap | Action::KeyItems(_) => {}
        }
        let is_respelling =
            matches!(step.action, Action::Respell { .. } | Action::RespellPart { .. });
        effects.push(Effect { path, value, is_respelling });
    }
    effects
}

impl Effect<'_> {
    fn may_grant(&self, classes: &Reading, document: &Tree) -> bool {
        let Some(value) = &self.value else { return true };
        let (mut outer, mut reading) = (classes, classes);
        for step in &self.path {
            // One more name in a list of what is allowed is a gain, though the list is a limit.
            if let Reading::Allow(_) = reading.bare() {
                return !is_word(value, "none");
            }
            let Some(inner) = reading.child(step) else { return true };
            (outer, reading) = (reading, inner);
        }
        if let Reading::Allow(_) = reading.bare() {
            let object = value_at(document, &self.path[..self.path.len().saturating_sub(1)]);
            // A text that cannot be parsed may inherit, for all that we can see.
            let may_inherit = matches!(document, Tree::Null)
                || object.is_some_and(|object| inherits(outer, object));
            if self.is_respelling || may_inherit {
                return true;
            }
        }
        grants(reading, value)
    }
}

/// Beside a key such as `parentAgentKey`, a list takes the place of one that may be shorter.
fn inherits(classes: &Reading, object: &Tree) -> bool {
    object.entries().any(|(key, _)| matches!(classes.child(key), Some(Reading::Choice)))
}

/// Whether an agent may gain by this value's being written, whatever holds without it.
fn grants(reading: &Reading, value: &Tree) -> bool {
    match reading {
        Reading::Neutral | Reading::Unseen | Reading::Deny(_) => false,
        Reading::Allow(usage) => usage.unset != Unset::Everything,
        Reading::Level(scale) => scale.lower_steps_gain || !is_least(scale, value),
        Reading::Keys(_) if matches!(value, Tree::Object(_)) => value
            .entries()
            .any(|(key, inner)| reading.child(key).is_none_or(|child| grants(child, inner))),
        Reading::Items { item, .. } if matches!(value, Tree::Array(_)) => {
            value.items().iter().any(|inner| grants(item, inner))
        }
        Reading::Whole { presence: Presence::Plain | Presence::Detail, inside, .. }
        | Reading::Unless(_, inside)
        | Reading::OwnLike(inside) => grants(inside, value),
        _ => true,
    }
}

/// The words of one step cannot be ordered, so the default must not be another of them.
fn is_least(scale: &Scale, value: &Tree) -> bool {
    let least = || scale.steps.first().into_iter().flat_map(|step| step.split(' '));
    match scale.unset.filter(|unset| least().any(|word| word == *unset)) {
        Some(unset) => is_word(value, unset),
        None => least().any(|word| is_word(value, word)),
    }
}

/// A later fix may yet mend the case of a word, or take its quotes off.
fn is_word(value: &Tree, word: &str) -> bool {
    value.scalar_text().is_some_and(|text| words::is_respelling(&text, word))
}
