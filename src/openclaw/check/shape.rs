//! A small language for what a release takes. One table of it gives both the check and the
//! schema, and covers the keys that have no field in our records too.

use crate::openclaw::Release;
use crate::problem::Context;
use crate::value::Tree;

/// A check of an object's keys against one another.
pub(super) type Rule = fn(&Tree, Release, &mut Context);

#[derive(Clone, Copy)]
pub(super) enum Shape {
    Any,
    Flag,
    Text,
    NonEmpty,
    NonBlank,
    Words(&'static [&'static str]),
    /// Both bounds are included.
    Whole(u64, u64),
    /// Both bounds are included.
    Number(f64, f64),
    AboveZero,
    List(&'static Shape),
    Map(&'static Shape),
    Object(&'static Object),
    Either(&'static [Shape]),
}

pub(super) type Keys = &'static [(&'static str, Shape)];

pub(super) struct Object {
    /// Its name in a schema, if it is large or repeated enough to deserve one.
    pub(super) name: Option<&'static str>,
    /// An object whose keys and rule this one has too.
    pub(super) base: Option<Shape>,
    pub(super) both: Keys,
    /// The keys of 2026.7 alone.
    pub(super) old: Keys,
    /// The keys since 2026.8.
    pub(super) new: Keys,
    pub(super) required: &'static [&'static str],
    pub(super) rule: Option<Rule>,
}

impl Object {
    pub(super) const EMPTY: Self =
        Self { name: None, base: None, both: &[], old: &[], new: &[], required: &[], rule: None };

    /// This object, then its bases.
    pub(super) fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |object| match object.base {
            Some(Shape::Object(base)) => Some(base),
            _ => None,
        })
    }

    pub(super) fn keys(&self, release: Release) -> impl Iterator<Item = (&'static str, Shape)> {
        self.lineage().flat_map(move |object| {
            let own = if release.is_old() { object.old } else { object.new };
            object.both.iter().chain(own).copied()
        })
    }

    pub(super) fn get(&self, key: &str, release: Release) -> Option<Shape> {
        self.keys(release).find(|(name, _)| *name == key).map(|(_, shape)| shape)
    }
}

/// Declares a [`Shape::Object`]. Every part is optional.
macro_rules! object {
    (
        $(named $name:literal;)?
        $(extends $base:expr;)?
        $(both { $($both:ident: $both_shape:expr),+ $(,)? })?
        $(old { $($old:ident: $old_shape:expr),+ $(,)? })?
        $(new { $($new:ident: $new_shape:expr),+ $(,)? })?
        $(required $($required:ident),+;)?
        $(rule $rule:expr;)?
    ) => {
        Shape::Object(&Object {
            $(name: Some($name),)?
            $(base: Some($base),)?
            $(both: &[$((stringify!($both), $both_shape)),+],)?
            $(old: &[$((stringify!($old), $old_shape)),+],)?
            $(new: &[$((stringify!($new), $new_shape)),+],)?
            $(required: &[$(stringify!($required)),+],)?
            $(rule: Some($rule),)?
            ..Object::EMPTY
        })
    };
}
pub(super) use object;
