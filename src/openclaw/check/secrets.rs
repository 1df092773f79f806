//! Keeping values that may be secrets out of a check's problems.

use crate::openclaw::variables::holds_variable;
use crate::problem::{Code, Problem};
use crate::value::Tree;

/// The sections whose values a message may quote. The others hold tokens and passwords, in
/// places that only their plugins know.
const OPEN_SECTIONS: [&str; 4] = ["agents", "tools", "bindings", "broadcast"];

/// `filled` is the config as `written`, with its own variables filled in.
pub(super) fn conceal(problem: Problem, written: &Tree, filled: &Tree) -> Problem {
    let text_in = |tree| Tree::find(tree, problem.pointer()).and_then(Tree::as_str);
    let (as_written, value) = (text_in(written), text_in(filled));
    let section = problem.pointer().segments().next();
    let is_open = section.is_some_and(|section| OPEN_SECTIONS.contains(&&*section));
    let is_variable = as_written.is_some_and(holds_variable);
    if is_open && !is_variable {
        return problem;
    }
    let value = value.unwrap_or_default();
    let problem = problem.concealing(value);
    match problem.code() {
        Code::WRONG_TYPE if is_variable => {
            problem.with_help("a variable gives a string, whatever it holds")
        }
        // The usual help would repeat the digits.
        Code::WRONG_TYPE if value.trim().parse::<f64>().is_ok() => {
            problem.with_help("if it is a number, write it without quotes")
        }
        _ => problem,
    }
}
