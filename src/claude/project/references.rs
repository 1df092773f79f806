//! What a subagent names among the other files, to no effect.

use std::collections::HashSet;

use crate::claude::json::ignored;
use crate::claude::parts::Parts;
use crate::claude::{NameList, text};
use crate::problem::{Report, words};
use crate::tooling::tools::server_tools;

pub(super) fn check(parts: &Parts, plugin: Option<&str>) -> Report {
    let only_for_people: HashSet<_> = parts
        .skills
        .iter()
        .filter(|it| it.is_only_for_people())
        .map(|it| it.name.as_str())
        .collect();
    let servers = parts.servers.iter().flat_map(|it| it.tree.entries());
    let bare_servers: HashSet<_> = servers.map(|(name, _)| server_tools(name)).collect();
    let mut all = Report::new();
    for (agent, file) in parts.subagents.files() {
        let (frontmatter, mut report) = (&agent.frontmatter, Report::new());
        for (_, name) in frontmatter.skills.iter().flat_map(NameList::listed) {
            let own = plugin
                .and_then(|plugin| name.strip_prefix(plugin)?.strip_prefix(':'))
                .unwrap_or(name);
            if only_for_people.contains(own) {
                let cause = format!(
                    "{} has `disable-model-invocation`, and so is never preloaded",
                    words::quote(name)
                );
                report.push(
                    ignored(cause)
                        .with_help("remove that key from the skill, or the skill from this list")
                        .at("skills"),
                );
            }
        }
        for (key, list) in
            [("tools", &frontmatter.tools), ("disallowedTools", &frontmatter.disallowed_tools)]
        {
            for (_, tool) in list.iter().flat_map(NameList::listed) {
                let (Some(plugin), Some(rest)) = (plugin, tool.strip_prefix("mcp__")) else {
                    continue;
                };
                let server = rest.split("__").next().unwrap_or(rest);
                if bare_servers.contains(&format!("mcp__{server}")) {
                    let prefix = server_tools(&format!("plugin_{plugin}_{server}"));
                    let cause =
                        format!("{} names no tool of this plugin's own server", words::quote(tool));
                    report.push(
                        ignored(cause)
                            .with_help(format!("its tools start with {}", words::quote(&prefix)))
                            .at(key),
                    );
                }
            }
        }
        if !report.is_empty() {
            all.merge(text::locate(report, &agent.to_markdown()).in_file(file));
        }
    }
    all
}
