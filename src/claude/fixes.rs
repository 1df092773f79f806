//! Which fixes are safe.

use super::access::CLASSES;
use crate::access::Class;
use crate::problem::{Fix, Problem};
use crate::value::Tree;

/// To make a setting work may give the subagent more, unless that setting only takes tools away.
pub(super) fn with_cautious_fix(problem: Problem, tree: &Tree) -> Problem {
    let Some(fix) = problem.fix().cloned() else { return problem };
    let mut steps = problem.pointer().segments();
    let key = steps.next().unwrap_or_default().into_owned();
    let renamed = fix.new_key().filter(|_| steps.next().is_none());
    drop(steps);
    if renamed.is_some_and(|new| tree.get(new).is_some()) {
        return problem.with_optional_fix(None);
    }
    let is_harmless = renamed == Some("tools") || gives_nothing(renamed.unwrap_or(&key));
    if is_harmless { problem } else { problem.with_fix(Fix::safe_if(fix, false)) }
}

/// Whether a subagent can only lose access by this key's coming into force.
pub(super) fn gives_nothing(key: &str) -> bool {
    let class = CLASSES.child(key).map(|reading| reading.class());
    key == "disallowedTools" || class == Some(Class::Neutral)
}
