//! Finding the numbers in a text that would not be written back with all their digits.

use std::ops::Range;

use super::scan::Scanner;
use crate::problem::{Code, Context, MAX_DEPTH, Problem, Report};
use crate::value::js::MAX_SAFE_INTEGER;

pub(crate) fn rounded_numbers(text: &str) -> Report {
    let mut cx = Context::default();
    visit(text, &mut Scanner::new(text), 0, &mut cx);
    super::locate(cx.finish(), text)
}

fn visit(text: &str, scanner: &mut Scanner<'_>, depth: usize, cx: &mut Context) {
    let mut index = 0;
    let span = scanner.walk(|scanner, key: Option<Range<usize>>| {
        match key.map(|key| scanner.key(key)) {
            _ if depth == MAX_DEPTH => drop(scanner.skip()),
            Some(key) => cx.within(key, |cx| visit(text, scanner, depth + 1, cx)),
            None => cx.within(index, |cx| visit(text, scanner, depth + 1, cx)),
        }
        index += 1;
    });
    if text.get(span).is_some_and(is_rounded) {
        cx.error(rounded);
    }
}

/// Whether `literal` is a decimal number that loses digits as an i64, a u64 or an f64.
pub(crate) fn is_rounded(literal: &str) -> bool {
    if literal.parse::<i64>().is_ok() || literal.parse::<u64>().is_ok() {
        return false;
    }
    let Ok(float) = literal.parse::<f64>() else { return false };
    let digits = significant_digits(literal);
    let is_integer = !literal.contains(['.', 'e', 'E']);
    // Past here a float holds only some of the whole numbers, however they are spelt.
    let is_sparse = float.abs() > MAX_SAFE_INTEGER as f64;
    let is_moved = is_sparse && digits != significant_digits(&format!("{float:e}"));
    !digits.is_empty() && (is_integer || is_moved || digits.len() > 17 || float == 0.0)
}

fn significant_digits(literal: &str) -> String {
    let mantissa = literal.split(['e', 'E']).next().unwrap_or_default();
    mantissa.trim_matches(['-', '+', '0', '.']).chars().filter(char::is_ascii_digit).collect()
}

pub(crate) fn rounded() -> Problem {
    Problem::new(Code::LOSSY, "the number has more digits than are kept, so writing would round it")
        .with_help("put it in double quotes, or shorten it")
}
