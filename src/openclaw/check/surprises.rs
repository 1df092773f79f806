//! What OpenClaw takes, but does not mean as its author probably does.

use super::in_entry;
use crate::openclaw::model::filled;
use crate::openclaw::{Config, Roster};
use crate::problem::{Anchor, Code, Context, Problem, words};

pub(super) fn check(config: &Config, roster: &Roster, cx: &mut Context) {
    silenced_heartbeats(roster, cx);
    let is_explicit = config.agents.as_ref().is_some_and(|agents| agents.ownership.is_some());
    if is_explicit && !roster.release().is_old() {
        moved_workspace(roster, cx);
    }
}

fn silenced_heartbeats(roster: &Roster, cx: &mut Context) {
    let agents = roster.agents();
    let Some(cause) = agents.iter().find(|scope| scope.entry().heartbeat.is_some()) else { return };
    let mut silenced = agents.iter().filter(|scope| scope.is_silenced());
    let Some(first) = silenced.next() else { return };
    let others = match silenced.count() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    cx.warn(|| {
        let id = words::quote(first.id());
        let message = format!("this block turns off the heartbeat of {id}{others}");
        let problem = Problem::new(Code::HEARTBEAT_SILENCED, message).with_help(
            "once one agent has a `heartbeat`, only those with one beat; `heartbeat: {}` is enough",
        );
        in_entry(cause.pointer(), problem.at("heartbeat").anchored(Anchor::Key))
    });
}

fn moved_workspace(roster: &Roster, cx: &mut Context) {
    let Some(main) = roster.agent("main").filter(|_| roster.agents().len() > 1) else { return };
    if filled(main.entry().workspace.as_deref()).is_some() {
        return;
    }
    let folders = match main.workspace_setting() {
        Some(_) => "`main` inside `defaults.workspace`, not that folder itself",
        None => "`workspace-main` in the state folder, not `workspace`",
    };
    cx.warn(|| {
        let message = format!("under explicit ownership, this agent's workspace is {folders}");
        let problem = Problem::new(Code::WORKSPACE_MOVED, message)
            .with_help("to keep the files that it has, give it a `workspace`");
        in_entry(main.pointer(), problem.anchored(Anchor::Key))
    });
}
