//! Claude Code's subagents.

use std::path::Path;

use agent_definition::access::Part;
use agent_definition::claude::{Subagent, Workspace};
use serde_json::{Value, json};

use super::Arguments;
use crate::input::Input;
use crate::terminal::{Failure, Status, Terminal, inert};

pub(super) fn run(
    input: &Input,
    arguments: &Arguments,
    terminal: &mut Terminal,
) -> Result<Status, Failure> {
    let (path, name) = (input.subject.path(), arguments.agent.as_deref());
    if input.subject.source().is_some() {
        terminal.show(&input.check(Default::default())?.into_result()?);
        let agent: Subagent = input.read()?;
        if name.is_some_and(|name| agent.name() != name) {
            return Failure::usage(format!("this subagent is `{}`", inert(agent.name().as_str())));
        }
        terminal.print_result(&resolved(&agent, path, arguments)?, arguments.output)?;
        return Ok(Status::Fine);
    }
    let workspace = Workspace::discover(roots(path))?;
    terminal.show(workspace.report());
    if name.is_none() && arguments.tool.is_none() {
        let all = workspace.files();
        let all: Result<Vec<_>, _> =
            all.map(|(agent, file)| resolved(agent, file, arguments)).collect();
        terminal.print_result(&json!({"agents": all?}), arguments.output)?;
    } else {
        let (agent, file) = pick(&workspace, name)?;
        terminal.print_result(&resolved(agent, file, arguments)?, arguments.output)?;
    }
    Ok(Status::of(workspace.report()))
}

/// What a session in `folder` has, unless that is itself a folder of subagents or a plugin.
fn roots(folder: &Path) -> Vec<std::path::PathBuf> {
    let is_project = folder.join(".claude/agents").is_dir();
    let has_own = || Workspace::discover([folder]).is_ok_and(|it| !it.agents().is_empty());
    let roots = Workspace::roots(folder, std::env::home_dir().as_deref());
    if is_project || !(roots.is_empty() || has_own()) { roots } else { vec![folder.to_owned()] }
}

fn resolved(agent: &Subagent, file: &Path, arguments: &Arguments) -> Result<Value, Failure> {
    let agent = agent.in_force_at(file);
    let access = agent.access()?;
    let mut grants = access.grants();
    grants.retain(|grant| grant.part() == Part::Tools);
    Ok(match &arguments.tool {
        Some(tool) => json!({"allowed": access.allows(Part::Tools, tool), "grants": grants}),
        None => json!({
            "name": agent.name(),
            "file": file.to_string_lossy(),
            "description": agent.description(),
            "model": agent.frontmatter.model(),
            "permissionMode": agent.frontmatter.permission_mode,
            "tools": agent.effective_tools()?,
            "grants": grants,
            "prompt": agent.prompt(),
        }),
    })
}

/// The subagent of this name, or else the only one.
pub(crate) fn pick<'a>(
    workspace: &'a Workspace,
    name: Option<&str>,
) -> Result<(&'a Subagent, &'a Path), Failure> {
    let all = workspace.files();
    let named: Vec<_> =
        all.filter(|(agent, _)| name.is_none_or(|name| agent.name() == name)).collect();
    match named[..] {
        [(agent, file)] => Ok((agent, file)),
        [_, ..] if name.is_some() => {
            Failure::usage("several subagents have that name; name a file")
        }
        _ => {
            let names: Vec<_> =
                workspace.agents().iter().take(20).map(|it| inert(it.name().as_str())).collect();
            Failure::usage(format!("name one of the folder's subagents: {}", names.join(", ")))
        }
    }
}
