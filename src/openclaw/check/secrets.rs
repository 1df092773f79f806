//! The secrets of a config: keeping them out of a check's problems, and warning of them.

use crate::access::Secrecy;
use crate::openclaw::access::CONFIG;
use crate::openclaw::variables::Marks;
use crate::problem::{Anchor, Code, Context, Problem};
use crate::secret::is_environment;
use crate::tooling::secrets;
use crate::value::Tree;

/// Warns of the secrets in every environment and set of headers, before variables are filled in.
pub(super) fn warn(written: &Tree, cx: &mut Context) {
    for (key, value) in written.entries() {
        cx.within(key, |cx| {
            if is_environment(key) { secrets::inside(value, cx) } else { warn(value, cx) }
        });
    }
    for (index, item) in written.items().iter().enumerate() {
        cx.within(index, |cx| warn(item, cx));
    }
}

/// Takes the value at fault out of a problem, if it is a secret or came from a variable. `marks`
/// say where the config had variables.
pub(super) fn conceal(problem: Problem, marks: &Marks) -> Problem {
    let is_variable = marks.at_pointer(problem.pointer()).written().is_some();
    if !is_variable {
        let is_secret = Secrecy::of(&CONFIG).at_pointer(problem.pointer()).is_secret();
        return if is_secret { problem.concealed() } else { problem };
    }
    let mut problem = problem.concealed();
    if problem.code() == Code::WRONG_TYPE {
        problem = problem.with_help("a variable gives a string, whatever it holds");
    }
    // The text has the variable, and not the value that a fix would mend.
    if problem.anchor() == Anchor::Value { problem.with_optional_fix(None) } else { problem }
}
