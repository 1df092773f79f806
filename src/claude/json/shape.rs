//! The types that Claude Code's own schemas demand of a value.

use serde_json::Number;

use crate::problem::{Code, Context, Expected, Problem};
use crate::read::record::missing_key;
use crate::read::unknown_value;
use crate::value::Tree;

/// Each row has keys, with spaces between.
pub(in crate::claude) type Rows = &'static [(&'static str, Shape)];

pub(in crate::claude) enum Shape {
    Any,
    Text,
    Flag,
    Number,
    /// A number above 0.
    Positive,
    /// A whole number from 1.
    Count,
    Word(&'static [&'static str]),
    List(&'static Shape),
    /// A value, or a list of such.
    OneOrList(&'static Shape),
    FlagOr(&'static Shape),
    Map(&'static Shape),
    /// An object with these rows and these required keys. It may have other keys too.
    Object(Rows, &'static [&'static str]),
    /// Whatever this function accepts.
    By(fn(&Tree, &mut Context)),
}

impl Shape {
    pub(in crate::claude) const OBJECT: Self = Self::Object(&[], &[]);
    pub(in crate::claude) const TEXTS: Self = Self::List(&Self::Text);

    pub(in crate::claude) fn check(&self, value: &Tree, cx: &mut Context) {
        match (self, value) {
            (Self::Any, _) | (Self::FlagOr(_), Tree::Bool(_)) => {}
            (Self::Text, _) => drop(value.read_as::<String>(cx)),
            (Self::Flag, _) => {
                value.read_as::<bool>(cx);
            }
            (Self::Number, _) => drop(value.read_as::<Number>(cx)),
            (Self::Count, _) => {
                value.read_as::<crate::claude::Count>(cx);
            }
            (Self::Positive, _) => {
                if value
                    .read_as::<Number>(cx)
                    .and_then(|it| it.as_f64())
                    .is_some_and(|it| it <= 0.0)
                {
                    cx.error(|| Problem::new(Code::OUT_OF_RANGE, "must be more than 0"));
                }
            }
            (Self::Word(words), _) => {
                if let Some(word) =
                    value.read_as::<String>(cx).filter(|it| !words.contains(&it.as_str()))
                {
                    cx.error(|| unknown_value(&word, words));
                }
            }
            (Self::List(shape) | Self::OneOrList(shape), Tree::Array(items)) => {
                for (index, item) in items.iter().enumerate() {
                    cx.within(index, |cx| shape.check(item, cx));
                }
            }
            (Self::List(Self::Text), _) => drop(value.read_as::<Vec<String>>(cx)),
            (Self::List(_), _) => {
                value.refuse_as::<()>(Expected::ARRAY.called("a list"), cx);
            }
            (Self::OneOrList(shape) | Self::FlagOr(shape), _) => shape.check(value, cx),
            (Self::Map(shape), Tree::Object(entries)) => {
                for (key, inner) in entries {
                    cx.within(key, |cx| shape.check(inner, cx));
                }
            }
            (Self::Object(rows, required), Tree::Object(entries)) => {
                for (key, inner) in entries {
                    cx.within(key, |cx| shape_of(rows, key).unwrap_or(&Self::Any).check(inner, cx));
                }
                for key in required.iter().filter(|key| !entries.contains_key(**key)) {
                    missing_key(key, cx);
                }
            }
            (Self::Map(_) | Self::Object(..), _) => {
                value.refuse_as::<()>(Expected::OBJECT, cx);
            }
            (Self::By(check), _) => check(value, cx),
        }
    }

    /// For a value that Claude Code passes over if it is faulty. It gives whether the value is sound.
    pub(in crate::claude) fn tolerate(&self, value: &Tree, loss: &str, cx: &mut Context) -> bool {
        let ((), report) = cx.aside(|cx| self.check(value, cx));
        let is_sound = report.is_valid();
        for problem in report {
            cx.warn(|| if problem.is_error() { with_loss(problem, loss) } else { problem });
        }
        is_sound
    }
}

pub(in crate::claude) fn shape_of(rows: Rows, key: &str) -> Option<&'static Shape> {
    let row = rows.iter().find(|(keys, _)| keys.split_ascii_whitespace().any(|it| it == key))?;
    Some(&row.1)
}

/// Adds to a message what is lost with the fault.
pub(in crate::claude) fn with_loss(problem: Problem, loss: &str) -> Problem {
    let (code, message) = (problem.code(), format!("{}; {loss}", problem.message()));
    problem.reworded(code, message)
}
