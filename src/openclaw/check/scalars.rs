//! Checking a string, a number or a flag against its [`Shape`], and any value's kind.

use super::notation::must_be;
use super::shape::{Bounds, Form, Shape};
use crate::problem::{Code, Context, Expected, JsonType, Problem, words};
use crate::read::unknown_value;
use crate::value::{JsonObject, Num, Tree, js};

pub(super) fn check(tree: &Tree, shape: &Shape, cx: &mut Context) {
    let checked = match (shape, tree) {
        _ if !takes_kind(shape, tree) => return wrong_kind(tree, shape, cx),
        (Shape::Form(form), Tree::String(text)) => check_form(text, form),
        (Shape::Words(words), Tree::String(text)) if !words.contains(text) => {
            return cx.error(|| unknown_value(text, &borrowed(words)));
        }
        (Shape::Only(only), Tree::Bool(flag)) if flag != only => {
            Err(Problem::new(Code::UNKNOWN_VALUE, format!("the only boolean taken is `{only}`")))
        }
        (Shape::Whole(whole), Tree::Number(number)) => {
            number.whole_in(whole.min.into()..=whole.max.into()).map(drop)
        }
        (Shape::Number(bounds), Tree::Number(number)) => check_number(*number, bounds),
        _ => Ok(()),
    };
    cx.accept(checked);
}

pub(super) fn check_form(text: &str, form: &Form) -> Result<(), Problem> {
    let text = if form.trims { js::trim(text) } else { text };
    if text.is_empty() && form.min > 0 {
        return Err(Problem::new(Code::BLANK, "must not be empty").with_help("leave the key out"));
    }
    check_length(js::length(text), form.min, form.max, "character")?;
    if let Some(notation) = form.notation {
        notation.check(text)?;
    }
    if form.fits_patterns(text) { Ok(()) } else { Err(must_be(&form.is)) }
}

pub(super) fn check_length(
    length: usize,
    min: usize,
    max: Option<usize>,
    unit: &str,
) -> Result<(), Problem> {
    let (side, bound) = match max {
        _ if length < min => ("least", min),
        Some(max) if length > max => ("most", max),
        _ => return Ok(()),
    };
    let plural = if bound == 1 { "" } else { "s" };
    let message = format!("must have at {side} {bound} {unit}{plural}, not {length}");
    Err(Problem::new(Code::WRONG_LENGTH, message))
}

fn check_number(number: Num, bounds: &Bounds) -> Result<(), Problem> {
    let value = number.as_f64();
    if let Some(min) = bounds.min.filter(|&min| value < min) {
        return Err(number.out_of_range(format_args!("at least {min}")));
    }
    if let Some(above) = bounds.above.filter(|&above| value <= above) {
        return Err(number.out_of_range(format_args!("above {above}")));
    }
    if let Some(max) = bounds.max.filter(|&max| value > max) {
        return Err(number.out_of_range(format_args!("at most {max}")));
    }
    bounds.notation.map_or(Ok(()), |notation| notation.check(&value.to_string()))
}

pub(super) fn takes_kind(shape: &Shape, tree: &Tree) -> bool {
    matches!(
        (shape, tree),
        (Shape::Any, _)
            | (Shape::Null, Tree::Null)
            | (Shape::Flag | Shape::Only(_), Tree::Bool(_))
            | (Shape::Text | Shape::Form(_) | Shape::Words(_), Tree::String(_))
            | (Shape::Whole(_) | Shape::Number(_), Tree::Number(_))
            | (Shape::List(_), Tree::Array(_))
            | (Shape::Object(_), Tree::Object(_))
    )
}

/// Reports a value that is of none of these shapes' kinds.
pub(super) fn refuse_kind<'a>(
    tree: &Tree,
    shapes: impl IntoIterator<Item = &'a Shape>,
    cx: &mut Context,
) {
    let (mut kinds, types): (Vec<_>, Vec<_>) =
        shapes.into_iter().map(|shape| (kind(shape), json_type(shape))).unzip();
    kinds.dedup();
    let mut types: Vec<_> = types.into_iter().flatten().collect();
    types.dedup();
    tree.refuse_as::<()>(Expected::new(&kinds.join(" or "), &types), cx);
}

fn json_type(shape: &Shape) -> Option<JsonType> {
    Some(match shape {
        Shape::Any | Shape::Either(_) | Shape::Named(_) | Shape::Ruled(..) => return None,
        Shape::Null => JsonType::Null,
        Shape::Flag | Shape::Only(_) => JsonType::Boolean,
        Shape::Text | Shape::Form(_) | Shape::Words(_) => JsonType::String,
        Shape::Whole(_) => JsonType::Integer,
        Shape::Number(_) => JsonType::Number,
        Shape::List(_) => JsonType::Array,
        Shape::Object(_) => JsonType::Object,
    })
}

fn kind(shape: &Shape) -> String {
    let kind = match shape {
        Shape::Words(words) => return words::alternatives(&borrowed(words)),
        Shape::Only(flag) => return format!("`{flag}`"),
        Shape::Any | Shape::Either(_) | Shape::Named(_) | Shape::Ruled(..) => "a value",
        Shape::Null => "null",
        Shape::Flag => "a boolean",
        Shape::Text | Shape::Form(_) => "a string",
        Shape::Whole(_) => "a whole number",
        Shape::Number(_) => "a number",
        Shape::List(_) => "an array",
        Shape::Object(_) => "an object",
    };
    kind.to_owned()
}

/// Has the shared reader refuse the value, for the wording and remedies of every other format.
fn wrong_kind(tree: &Tree, shape: &Shape, cx: &mut Context) {
    match shape {
        Shape::Flag => drop(tree.read_as::<bool>(cx)),
        Shape::Text | Shape::Form(_) => drop(tree.read_as::<String>(cx)),
        Shape::Whole(_) => drop(tree.read_as::<crate::openclaw::Count>(cx)),
        Shape::Number(_) => drop(tree.read_as::<serde_json::Number>(cx)),
        Shape::List(_) => drop(tree.read_as::<Vec<Tree>>(cx)),
        Shape::Object(_) => drop(tree.read_as::<JsonObject>(cx)),
        _ => refuse_kind(tree, [shape], cx),
    }
}

fn borrowed(words: &[String]) -> Vec<&str> {
    words.iter().map(String::as_str).collect()
}
