//! The fix for a value that needs quotes.

use crate::problem::fix::Change;
use crate::problem::{Code, Fix, Problem};
use crate::syntax::json;

/// If the error lies in the plain value of a `key: value` line, that value is put in quotes.
pub(super) fn with_fix(problem: Problem, file: &str) -> Problem {
    let at = problem.location().filter(|_| problem.code() == Code::SYNTAX);
    match at.and_then(|at| quoting(file, at.span().start)) {
        Some(fix) => problem.with_fix(fix),
        None => problem,
    }
}

fn quoting(file: &str, at: usize) -> Option<Fix> {
    let start = file.get(..at)?.rfind('\n').map_or(0, |end| end + 1);
    let mut lines = file[start..].lines();
    let line = lines.next()?.trim_end();
    let (key, value) = line.split_once(": ")?;
    let value = value.trim_start();
    let span = start + line.len() - value.len()..start + line.len();

    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_key = key.trim_start().chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
    let next = lines.find(|next| !next.trim().is_empty());
    let goes_on = next.is_some_and(|next| indent(next) > indent(line));
    let is_plain = !value.starts_with(['"', '\'', '|', '>', '[', '{']);
    let needs_quotes =
        value.contains(": ") || value.ends_with(':') || value.starts_with(['*', '@', '`', '%']);
    if !is_key || goes_on || !is_plain || !needs_quotes || at < span.start {
        return None;
    }
    // After ` #` may come a comment, or more of the text.
    let fix = Fix::new("put the value in quotes", Change::Splice(span, json::to_string(&value)));
    Some(fix.safe_if(!value.contains(" #")))
}
