//! Checking a value against its [`Shape`].

use indexmap::IndexMap;

use super::advice::{self, PathSegment};
use super::shape::{ListShape, ObjectShape, Shape, Shapes};
use super::{fixes, scalars, unjudged};
use crate::openclaw::Release;
use crate::openclaw::text::INCLUDE;
use crate::openclaw::variables::holds_variable;
use crate::problem::{Anchor, Code, Context, Problem, Report};
use crate::read::record;
use crate::value::Tree;

pub(super) fn check(config: &Tree, release: Release, cx: &mut Context) {
    let shapes = Shapes::of(release);
    ShapeWalk { config, release, shapes, path: Vec::new() }.value(config, &shapes.root, cx);
}

struct ShapeWalk<'a> {
    config: &'a Tree,
    release: Release,
    shapes: &'static Shapes,
    path: Vec<PathSegment>,
}

impl ShapeWalk<'_> {
    fn value(&mut self, tree: &Tree, shape: &'static Shape, cx: &mut Context) {
        match (shape, tree) {
            (Shape::Named(name), _) => self.value(tree, &self.shapes.named[name], cx),
            (Shape::Ruled(rule, shape), _) => {
                self.value(tree, shape, cx);
                // A rule would be a guess about keys that are partly elsewhere.
                if tree.get(INCLUDE).is_none() {
                    rule.check(tree, self.release, cx);
                }
            }
            (Shape::Object(object), Tree::Object(entries)) => self.object(entries, object, cx),
            // A file may hold a value of any kind.
            _ if tree.get(INCLUDE).is_some() => {}
            (Shape::List(list), Tree::Array(items)) => self.list(items, list, cx),
            (Shape::Either(shapes), _) => self.either(tree, shapes, cx),
            (Shape::Form(_) | Shape::Words(_), Tree::String(text)) if holds_variable(text) => {
                cx.warn(unjudged::variable);
            }
            _ => scalars::check(tree, shape, cx),
        }
    }

    fn below(&mut self, step: PathSegment, tree: &Tree, shape: &'static Shape, cx: &mut Context) {
        self.path.push(step);
        self.value(tree, shape, cx);
        self.path.pop();
    }

    fn object(
        &mut self,
        entries: &IndexMap<String, Tree>,
        object: &'static ObjectShape,
        cx: &mut Context,
    ) {
        for (key, value) in entries.iter().filter(|(key, _)| *key != INCLUDE) {
            if let Some((key, shape)) = object.keys.get_key_value(key) {
                cx.within(key, |cx| self.below(PathSegment::Key(key), value, shape, cx));
            } else if let Some(shape) = object.get(key) {
                if let Some(Shape::Form(form)) = &object.names
                    && let Err(problem) = scalars::check_form(key, form)
                {
                    cx.error(|| problem.at(key).anchored(Anchor::Key));
                }
                cx.within(key, |cx| self.below(PathSegment::Any, value, shape, cx));
            } else {
                cx.error(|| {
                    let site =
                        fixes::Site { config: self.config, path: &self.path, entries, key, value };
                    let fix = fixes::for_key(&site, object, self.release);
                    advice::unknown_key(key, object, &self.path, self.release)
                        .with_optional_fix(fix)
                });
            }
        }
        if !entries.contains_key(INCLUDE) {
            for key in object.required.iter().filter(|key| !entries.contains_key(*key)) {
                record::missing_key(key, cx);
            }
        }
    }

    fn list(&mut self, items: &[Tree], list: &'static ListShape, cx: &mut Context) {
        cx.accept(scalars::check_length(items.len(), list.min, list.max, "item"));
        for (index, item) in items.iter().enumerate() {
            cx.within(index, |cx| self.below(PathSegment::Any, item, &list.of, cx));
        }
    }

    /// Reports the faults of the form that the value comes closest to.
    fn either(&mut self, tree: &Tree, shapes: &'static [Shape], cx: &mut Context) {
        let mut closest: Option<Report> = None;
        for shape in shapes {
            if !self.shapes.forms(shape).iter().any(|form| scalars::takes_kind(form, tree)) {
                continue;
            }
            let ((), report) = cx.aside(|cx| self.value(tree, shape, cx));
            if report.is_valid() {
                return cx.absorb(report);
            }
            if closest.as_ref().is_none_or(|closest| distance(&report) < distance(closest)) {
                closest = Some(report);
            }
        }
        match closest {
            Some(report) => cx.absorb(report),
            None => {
                scalars::refuse_kind(tree, shapes.iter().flat_map(|it| self.shapes.forms(it)), cx)
            }
        }
    }
}

/// A form whose own keyword, such as its `type`, is not the value's was not the one meant.
fn distance(report: &Report) -> (bool, usize) {
    let is_other_tag = |problem: &Problem| {
        let tags = ["/type", "/source", "/mode"];
        problem.code() == Code::UNKNOWN_VALUE && tags.contains(&problem.pointer().as_str())
    };
    (report.errors().any(is_other_tag), report.error_count())
}
