//! What js-yaml makes of a scalar.

use serde_saphyr::granit_parser::Tag;

use crate::problem::{Code, Problem};
use crate::syntax::yaml::{dialect, scalar};
use crate::value::{Num, Tree};

/// JSON has no `.inf` or `.nan`, so those are null, as JavaScript writes them.
pub(super) fn plain(text: &str) -> Tree {
    match scalar::resolve(text) {
        Ok(Tree::String(_)) if text.starts_with("0x") || text.starts_with("0o") => {
            with_radix(text).unwrap_or_else(|| Tree::String(text.to_owned()))
        }
        Ok(tree) => tree,
        Err(_) if unbounded(text).is_some() => Tree::Null,
        // Too large for a number, as a commit's hash such as `12e3456` may be.
        Err(_) => Tree::String(text.to_owned()),
    }
}

pub(super) fn tagged(text: &str, tag: &Tag) -> Result<Tree, Problem> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    let is_decimal = !digits.starts_with("0x") && !digits.starts_with("0o");
    let tree = match (tag.core_suffix(), plain(text)) {
        _ if is_bare(tag) => Some(Tree::String(text.to_owned())),
        (Some("str"), _) => Some(Tree::String(text.to_owned())),
        (Some("null"), Tree::Null) if unbounded(text).is_none() => Some(Tree::Null),
        (Some("bool"), tree @ Tree::Bool(_)) => Some(tree),
        (Some("int"), tree @ Tree::Number(_)) if digits.bytes().all(|b| b.is_ascii_digit()) => {
            Some(tree)
        }
        (Some("int"), _) => with_radix(text),
        (Some("float"), tree @ Tree::Number(_)) if is_decimal => Some(tree),
        (Some("float"), _) if unbounded(text).is_some() => Some(Tree::Null),
        (Some("seq"), _) if text.is_empty() => Some(Tree::Array(Vec::new())),
        (Some("map"), _) if text.is_empty() => Some(Tree::Object(Default::default())),
        (Some("null" | "bool" | "float" | "seq" | "map"), _) => None,
        _ => return Err(dialect::unread_tag()),
    };
    tree.ok_or_else(|| {
        Problem::new(Code::SYNTAX, "the value is not of the type that its tag names")
            .with_help("remove the tag")
    })
}

/// Whether the tag is a lone `!`, which only says that a scalar is text.
pub(super) fn is_bare(tag: &Tag) -> bool {
    matches!(tag.parts(), ("", "!") | ("!", ""))
}

/// The name of the property that a scalar key gives.
pub(super) fn property(key: Tree, written: &str) -> Option<String> {
    Some(match key {
        Tree::String(text) => text,
        Tree::Null => unbounded(written).unwrap_or("null").to_owned(),
        Tree::Bool(value) => value.to_string(),
        Tree::Number(number) => match number.as_f64() {
            0.0 => "0".to_owned(),
            number if number.abs() >= 1e21 => format!("{number:e}").replace('e', "e+"),
            number if number.abs() < 1e-6 => format!("{number:e}"),
            number => number.to_string(),
        },
        Tree::Array(_) | Tree::Object(_) => return None,
    })
}

/// JavaScript's name for a number that is not finite.
fn unbounded(text: &str) -> Option<&'static str> {
    match text {
        ".inf" | ".Inf" | ".INF" | "+.inf" | "+.Inf" | "+.INF" => Some("Infinity"),
        "-.inf" | "-.Inf" | "-.INF" => Some("-Infinity"),
        ".nan" | ".NaN" | ".NAN" => Some("NaN"),
        _ => None,
    }
}

/// A binary, octal or hexadecimal integer of any length.
fn with_radix(text: &str) -> Option<Tree> {
    let (radix, digits) = match text.strip_prefix(['+', '-']).unwrap_or(text).split_at_checked(2)? {
        (_, "") => return None,
        ("0b", digits) => (2, digits),
        ("0o", digits) => (8, digits),
        ("0x", digits) => (16, digits),
        _ => return None,
    };
    let mut value = 0.0;
    for digit in digits.chars() {
        value = value * f64::from(radix) + f64::from(digit.to_digit(radix)?);
    }
    if text.starts_with('-') {
        value = -value;
    }
    let number = if value.abs() < 1e15 { Num::from(value as i64) } else { Num::Float(value) };
    if value.is_finite() { Some(Tree::Number(number)) } else { None }
}
