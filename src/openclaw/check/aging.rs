//! What would change in silence, once a config of an earlier release is mended for this one.

use super::restrictions;
use crate::openclaw::Release;
use crate::problem::fix::{Action, TextChange, Way};
use crate::problem::{Code, Context, Fix, Problem, Report};
use crate::value::Tree;

const DEPTH: [&str; 4] = ["agents", "defaults", "subagents", "maxSpawnDepth"];

/// `report` has the config's other problems.
pub(super) fn check(config: &Tree, report: &Report, release: Release, cx: &mut Context) {
    if !cx.is_fixing() || !release.nests_subagents() || !last_ran_earlier(config, report) {
        return;
    }
    restrictions::check_former_patterns(config, release, cx);
    if config.at(&DEPTH).is_none() {
        cx.warn(|| deeper_subagents(config, release));
    }
}

/// Whether this release refuses the config, which has a key or the roster of an earlier one.
fn last_ran_earlier(config: &Tree, report: &Report) -> bool {
    let has_former_key = report.errors().any(|error| error.fix().is_some_and(Fix::is_migration));
    !report.is_valid()
        && config.at(&["agents", "entries"]).is_none()
        && (has_former_key || config.at(&["agents", "list"]).is_some())
}

/// It stands at the innermost object on the way to the key, which may be in an included file.
fn deeper_subagents(config: &Tree, release: Release) -> Problem {
    let written = (1..DEPTH.len()).take_while(|&end| config.at(&DEPTH[..end]).is_some()).count();
    let (outer, missing) = DEPTH.split_at(written);
    let step = Way::new(0, missing).with(Action::Insert("1".to_owned()));
    let fix = Fix::new("write down the depth of 1", TextChange::Steps(vec![step])).into_migration();
    let message =
        format!("under {release} sub-agents may start others, which they could not before");
    let problem = Problem::new(Code::DEFAULT_CHANGED, message)
        .with_help("to keep that, set `agents.defaults.subagents.maxSpawnDepth` to 1")
        .with_fix(fix);
    outer.iter().fold(problem, Problem::at)
}
