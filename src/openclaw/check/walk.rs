//! Checking a value against its [`Shape`].

use indexmap::IndexMap;

use super::advice;
use super::shape::{Object, Shape};
use crate::openclaw::Release;
use crate::openclaw::text::INCLUDE;
use crate::problem::words::alternatives;
use crate::problem::{Code, Context, Problem};
use crate::read::{record, unknown_value};
use crate::value::{JsonObject, Num, Tree, js};

/// `place` is the nearest fixed key above the value, such as `identity` or `entries`.
pub(super) fn check(tree: &Tree, shape: Shape, place: &str, release: Release, cx: &mut Context) {
    let is_included = tree.get(INCLUDE).is_some();
    match (shape, tree) {
        (Shape::Any, _) | (Shape::Flag, Tree::Bool(_)) => {}
        (Shape::Object(object), Tree::Object(entries)) => {
            check_keys(entries, object, place, release, cx);
            for rule in object.lineage().filter_map(|object| object.rule) {
                rule(tree, release, cx);
            }
        }
        (Shape::Map(shape), Tree::Object(entries)) => {
            for (key, value) in entries.iter().filter(|(key, _)| *key != INCLUDE) {
                cx.within(key, |cx| check(value, *shape, place, release, cx));
            }
        }
        // A file may hold a value of any kind.
        _ if is_included => {}
        (Shape::List(shape), Tree::Array(items)) => {
            for (index, item) in items.iter().enumerate() {
                cx.within(index, |cx| check(item, *shape, place, release, cx));
            }
        }
        (Shape::Either(shapes), _) => check_either(tree, shapes, place, release, cx),
        _ if !takes_kind(shape, tree) => wrong_kind(tree, shape, cx),
        (_, Tree::String(text)) => check_text(text, shape, cx),
        (_, Tree::Number(number)) => check_number(*number, shape, cx),
        _ => {}
    }
}

fn check_keys(
    entries: &IndexMap<String, Tree>,
    object: &Object,
    place: &str,
    release: Release,
    cx: &mut Context,
) {
    for (key, value) in entries.iter().filter(|(key, _)| *key != INCLUDE) {
        match object.get(key, release) {
            Some(shape) => cx.within(key, |cx| check(value, shape, key, release, cx)),
            None => cx.error(|| advice::unknown_key(key, object, place, release)),
        }
    }
    if !entries.contains_key(INCLUDE) {
        for key in object.required.iter().filter(|key| !entries.contains_key(**key)) {
            record::missing_key(key, cx);
        }
    }
}

/// Reports the faults of the form that the value comes closest to.
fn check_either(tree: &Tree, shapes: &[Shape], place: &str, release: Release, cx: &mut Context) {
    let candidates = shapes.iter().filter(|shape| takes_kind(**shape, tree));
    let reports = candidates.map(|shape| cx.aside(|cx| check(tree, *shape, place, release, cx)).1);
    match reports.min_by_key(|report| report.errors().count()) {
        Some(report) => cx.absorb(report),
        None => {
            let mut kinds: Vec<_> = shapes.iter().map(|shape| kind(*shape)).collect();
            kinds.dedup();
            tree.refuse_as::<()>(&kinds.join(" or "), cx);
        }
    }
}

fn check_text(text: &str, shape: Shape, cx: &mut Context) {
    let blank = || Problem::new(Code::BLANK, "must not be empty").with_help("leave the key out");
    match shape {
        Shape::NonEmpty if text.is_empty() => cx.error(blank),
        Shape::NonBlank if js::is_blank(text) => cx.error(blank),
        Shape::Words(words) if !words.contains(&text) => cx.error(|| unknown_value(text, words)),
        _ => {}
    }
}

fn check_number(number: Num, shape: Shape, cx: &mut Context) {
    match shape {
        Shape::Whole(min, max) => drop(cx.accept(number.whole_in(min.into()..=max.into()))),
        Shape::Number(min, max) if !(min..=max).contains(&number.as_f64()) => {
            cx.error(|| number.out_of_range(format_args!("from {min} to {max}")));
        }
        Shape::AboveZero if number.as_f64() <= 0.0 => cx.error(|| number.out_of_range("above 0")),
        _ => {}
    }
}

fn takes_kind(shape: Shape, tree: &Tree) -> bool {
    match shape {
        Shape::Any => true,
        Shape::Flag => matches!(tree, Tree::Bool(_)),
        Shape::Text | Shape::NonEmpty | Shape::NonBlank | Shape::Words(_) => {
            matches!(tree, Tree::String(_))
        }
        Shape::Whole(..) | Shape::Number(..) | Shape::AboveZero => matches!(tree, Tree::Number(_)),
        Shape::List(_) => matches!(tree, Tree::Array(_)),
        Shape::Map(_) | Shape::Object(_) => matches!(tree, Tree::Object(_)),
        Shape::Either(shapes) => shapes.iter().any(|shape| takes_kind(*shape, tree)),
    }
}

fn kind(shape: Shape) -> &'static str {
    match shape {
        Shape::Any | Shape::Either(_) => "a value",
        Shape::Flag => "a boolean",
        Shape::Text | Shape::NonEmpty | Shape::NonBlank | Shape::Words(_) => "a string",
        Shape::Whole(..) => "a whole number",
        Shape::Number(..) | Shape::AboveZero => "a number",
        Shape::List(_) => "an array",
        Shape::Map(_) | Shape::Object(_) => "an object",
    }
}

/// Has the shared reader refuse the value, for the wording and remedies of every other format.
fn wrong_kind(tree: &Tree, shape: Shape, cx: &mut Context) {
    match shape {
        Shape::Flag => drop(tree.read_as::<bool>(cx)),
        Shape::Text | Shape::NonEmpty | Shape::NonBlank => drop(tree.read_as::<String>(cx)),
        Shape::Whole(..) => drop(tree.read_as::<crate::openclaw::Count>(cx)),
        Shape::Number(..) | Shape::AboveZero => drop(tree.read_as::<serde_json::Number>(cx)),
        Shape::List(_) => drop(tree.read_as::<Vec<Tree>>(cx)),
        Shape::Map(_) | Shape::Object(_) => drop(tree.read_as::<JsonObject>(cx)),
        Shape::Words(words) => drop(tree.refuse_as::<()>(&alternatives(words), cx)),
        Shape::Any | Shape::Either(_) => {}
    }
}
