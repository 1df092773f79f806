//! What a plain scalar is under YAML 1.2's core schema.

use crate::problem::Problem;
use crate::value::{Num, Tree, number};

pub(crate) fn resolve(text: &str) -> Result<Tree, Problem> {
    Ok(match text {
        "" | "~" | "null" | "Null" | "NULL" => Tree::Null,
        "true" | "True" | "TRUE" => Tree::Bool(true),
        "false" | "False" | "FALSE" => Tree::Bool(false),
        _ => match (whole(text), float(text)) {
            (Some(whole), _) => Tree::Number(whole),
            (None, Some(float)) => Tree::Number(
                number::finite(float)
                    .map_err(|p| p.with_help("if it is text, put it in quotes"))?,
            ),
            (None, None) => Tree::String(text.to_owned()),
        },
    })
}

fn whole(text: &str) -> Option<Num> {
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0o", digits)) => (digits, 8),
        _ => return text.parse().map(Num::Unsigned).or(text.parse::<i64>().map(Num::from)).ok(),
    };
    // Rust takes a sign here, and YAML does not.
    if digits.starts_with('+') {
        return None;
    }
    u64::from_str_radix(digits, radix).ok().map(Num::Unsigned)
}

fn float(text: &str) -> Option<f64> {
    match text.strip_prefix(['+', '-']).unwrap_or(text) {
        ".inf" | ".Inf" | ".INF" => Some(f64::INFINITY),
        _ if matches!(text, ".nan" | ".NaN" | ".NAN") => Some(f64::NAN),
        // Rust's grammar is YAML's, but for the words `inf`, `infinity` and `nan`.
        rest if rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') => text.parse().ok(),
        _ => None,
    }
}
