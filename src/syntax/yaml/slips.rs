//! The fix for values that need quotes.

use std::ops::Range;

use crate::problem::fix::TextChange;
use crate::problem::{Code, Fix, Problem};
use crate::syntax::edit::spliced;
use crate::syntax::json;

/// If the error lies in the plain value of a `key: value`, that value is put in quotes. So are
/// those of the later keys at the top, as a parser finds only the first.
pub(crate) fn with_fix(problem: Problem, file: &str) -> Problem {
    if problem.code() != Code::SYNTAX {
        return problem;
    }
    match problem.location().and_then(|at| quoting(file, at.span().start)) {
        Some(fix) => problem.with_fix(fix),
        None => problem,
    }
}

fn quoting(file: &str, at: usize) -> Option<Fix> {
    let start = entry_start(file, at)?;
    let first = Unquoted::of(file, start).filter(|it| it.span.start <= at)?;
    let (mut is_certain, mut end) = (first.is_certain, first.span.end);
    let mut splices = vec![(first.span.clone(), first.quoted)];
    let later = file[end..].match_indices('\n').map(|(at, _)| first.span.end + at + 1);
    let tops = later.filter(|at| !file[*at..].starts_with([' ', '\t']));
    for start in tops.take_while(|at| !file[*at..].starts_with("---")) {
        if let Some(value) = Unquoted::of(file, start) {
            (is_certain, end) = (is_certain && value.is_certain, value.span.end);
            splices.push((value.span, value.quoted));
        }
    }
    let new = spliced(&file[..end], splices).split_off(first.span.start);
    let fix = Fix::new("put the value in quotes", TextChange::Splice(first.span.start..end, new));
    Some(fix.certain_if(is_certain))
}

/// The start of the line that has the key, of a value that may go on over indented lines.
fn entry_start(file: &str, at: usize) -> Option<usize> {
    let own = file.get(..at)?.rfind('\n').map_or(0, |end| end + 1);
    let mut start = own;
    for line in file[..own].split_inclusive('\n').rev() {
        start -= line.len();
        if !line.trim().is_empty() && indent(line) < indent(&file[own..]) {
            let has_value = line.split_once(": ").is_some_and(|(_, value)| {
                value.trim_start().starts_with(|c| !matches!(c, '#' | '&' | '!'))
            });
            return Some(if has_value && !line.trim_start().starts_with('-') {
                start
            } else {
                own
            });
        }
    }
    Some(own)
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// A text that YAML cannot read as it stands.
struct Unquoted {
    span: Range<usize>,
    quoted: String,
    is_certain: bool,
}

impl Unquoted {
    /// The value of the entry whose line begins at `start`.
    fn of(file: &str, start: usize) -> Option<Self> {
        let mut lines = file[start..].split_inclusive('\n');
        let line = lines.next()?;
        let (key, rest) = line.split_once(": ")?;
        let is_key = key.trim_start().chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        let more = lines.take_while(|next| indent(next) > indent(line) && !next.trim().is_empty());
        let end = start + line.len() + more.map(str::len).sum::<usize>();
        let from = start + line.len() - rest.trim_start().len();
        let written = file[from..end].trim_end();
        let value = written.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        if !is_key || rest.trim().is_empty() || !needs_quotes(&value) {
            return None;
        }
        // After ` #` may come a comment, and a later line with a colon may be a key.
        let is_certain = !value.contains(" #")
            && !written.lines().skip(1).any(|line| line.contains(':'))
            && !value.starts_with(['"', '\'', '[', '{']);
        Some(Self { span: from..from + written.len(), quoted: json::to_string(&value), is_certain })
    }
}

fn needs_quotes(value: &str) -> bool {
    let before_comment = value.split(" #").next().unwrap_or(value).trim_end();
    let closing = match value.chars().next() {
        Some('|' | '>' | '#' | '&' | '!') | None => return false,
        Some('*' | '@' | '`' | '%') => return value.contains(' ') || !value.starts_with('*'),
        Some('[') => ']',
        Some('{') => '}',
        Some(quote @ ('"' | '\'')) => quote,
        Some(_) => return before_comment.contains(": ") || before_comment.ends_with(':'),
    };
    // Text follows the closing mark, as in `[beta] Finds files`. A value that never closes is left
    // alone, as its author may only have forgotten the mark.
    value[1..].contains(closing) && !value.ends_with(closing) && !before_comment.ends_with(closing)
}
