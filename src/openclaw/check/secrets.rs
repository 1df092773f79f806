//! Keeping values that may be secrets out of a check's problems.

use crate::openclaw::variables::Marks;
use crate::problem::typed_value::TypedValue;
use crate::problem::{Anchor, Code, Problem};
use crate::value::Tree;

/// The sections whose values a message may quote. The others hold tokens and passwords, in
/// places that only their plugins know.
const OPEN_SECTIONS: [&str; 4] = ["agents", "tools", "bindings", "broadcast"];

/// `marks` say where the `filled` config had variables.
pub(super) fn conceal(problem: Problem, filled: &Tree, marks: &Marks) -> Problem {
    let value = filled.find(problem.pointer()).and_then(Tree::as_str).unwrap_or_default();
    let section = problem.pointer().segments().next();
    let is_open = section.is_some_and(|section| OPEN_SECTIONS.contains(&&*section));
    let is_variable = marks.at_pointer(problem.pointer()).written().is_some();
    let is_token = TypedValue::of(value).is_some_and(|typed| typed.is_secret());
    if is_open && !is_variable && !is_token {
        return problem;
    }
    // The text has the variable, and not this value.
    let fix = problem.fix().filter(|_| !is_variable || problem.anchor() != Anchor::Value).cloned();
    let problem = problem.concealing(value).with_optional_fix(fix);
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
