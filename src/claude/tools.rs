//! The slips in a subagent's lists of tools.

use super::NameList;
use super::list::Listed;
use crate::problem::fix::Action;
use crate::problem::{Code, Context, Fix, Problem, words};
use crate::tooling::tools::is_retired;
pub(crate) use crate::tooling::tools::{is_known, meant_by, tool_of};
use crate::tooling::{PermissionMode, split_rule};

/// The tools that Claude Code gives only to the main agent. `ExitPlanMode` must stay last, as a
/// subagent in plan mode is given that one.
#[rustfmt::skip]
const MAIN_ONLY: [&str; 8] = [
    "AskUserQuestion", "EndConversation", "EnterPlanMode", "ScheduleWakeup", "TaskOutput",
    "WaitForMcpServers", "Workflow", "ExitPlanMode",
];

pub(super) const OF_MEMORY: [&str; 3] = ["Read", "Write", "Edit"];
pub(crate) fn never_given(mode: Option<PermissionMode>) -> &'static [&'static str] {
    let [all_but_exit_plan_mode @ .., _] = &MAIN_ONLY;
    if mode == Some(PermissionMode::Plan) { all_but_exit_plan_mode } else { &MAIN_ONLY }
}

pub(super) fn check_allowed(
    tools: &Option<NameList>,
    mode: &Option<PermissionMode>,
    cx: &mut Context,
) {
    if !cx.wants_warnings() {
        return;
    }
    let Some(list) = tools else { return };
    let has_many = list.iter().nth(1).is_some();
    for listed @ (_, entry) in list.listed() {
        let (tool, specifier) = split_rule(entry);
        let effect = match specifier {
            _ if entry == "*" && has_many => {
                let problem = Problem::new(
                    Code::IGNORED_BY_CLAUDE,
                    "`*` gives every tool, whatever is beside it",
                );
                cx.warn(|| {
                    placed(problem.with_help("remove it, or the other names"), listed)
                        .under("tools")
                });
                continue;
            }
            _ if entry == "*" => continue,
            _ if !is_known(entry) => {
                cx.warn(|| unknown(list, listed, "give").under("tools"));
                continue;
            }
            _ if never_given(*mode).contains(&tool) => format!("no subagent is given `{tool}`"),
            None | Some("*") => continue,
            Some(_) if tool_of(entry) == "Agent" => {
                "a subagent may start any agent; only the main agent is held to this list"
                    .to_owned()
            }
            Some(_) => format!(
                "the subagent is given all of {}, and may not be held to this pattern",
                words::key(tool)
            ),
        };
        cx.warn(|| placed(Problem::new(Code::IGNORED_BY_CLAUDE, effect), listed).under("tools"));
    }
}

pub(super) fn check_denied(tools: &Option<NameList>, cx: &mut Context) {
    if !cx.wants_warnings() {
        return;
    }
    let Some(list) = tools else { return };
    for listed @ (_, entry) in list.listed() {
        let (effect, help) = match split_rule(entry) {
            ("*", None) => {
                ("with `*`, this list denies nothing".to_owned(), "for no tools, write `tools: []`")
            }
            ("mcp__*", None) => continue,
            _ if !is_known(entry) => {
                cx.warn(|| unknown(list, listed, "deny").under("disallowedTools"));
                continue;
            }
            (_, None | Some("*")) => continue,
            (tool, Some(_)) => (
                format!("this takes away all of {}, and not only that use of it", words::key(tool)),
                "deny a use in the `permissions` of the settings",
            ),
        };
        let problem = Problem::new(Code::IGNORED_BY_CLAUDE, effect).with_help(help);
        cx.warn(|| placed(problem, listed).under("disallowedTools"));
    }
}

fn unknown(list: &NameList, listed @ (index, entry): Listed<'_>, verb: &str) -> Problem {
    let message = format!(
        "{} is no tool of Claude Code 2.1.358, so this may {verb} nothing",
        words::quote(entry)
    );
    let problem = placed(Problem::new(Code::UNKNOWN_REFERENCE, message), listed);
    let tool = tool_of(entry);
    if is_retired(tool) {
        return problem.with_help("an earlier release had this tool");
    }
    let Some(meant) = meant_by(tool) else { return problem };
    let holder = index.map_or(&list.0, |index| &list.0.items()[index]);
    let fix = holder.as_str().map(|text| {
        // `entry` is a slice of `text`, so their addresses give its offset.
        let at = entry.as_ptr().addr() - text.as_ptr().addr();
        let action = Action::RespellPart { at, from: tool.to_owned(), to: meant.to_owned() };
        Fix::here(format!("write `{meant}`"), action).certain_if(words::is_respelling(tool, meant))
    });
    problem.with_help(format!("did you mean `{meant}`?")).with_optional_fix(fix)
}

fn placed(problem: Problem, (index, _): Listed<'_>) -> Problem {
    match index {
        Some(index) => problem.at(index),
        None => problem,
    }
}
