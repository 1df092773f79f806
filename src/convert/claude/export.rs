use crate::access::Part;
use crate::claude::tools::{is_known, never_given, tool_of};
use crate::claude::{Description, McpEntry, Name, NameList, Subagent, split};
use crate::convert::export::{Export, Exported};
use crate::convert::ledger::at;
use crate::convert::names::{UNLISTED_NAME, Vocabulary};
use crate::convert::target::Target;
use crate::convert::team::TeamPosition;
use crate::convert::{Converted, Converter, Options};
use crate::problem::{Error, words};
use crate::tooling::tools::server_tools;
use crate::tooling::{McpServer, McpTransport};
use crate::value::js;

const TOOLS: Vocabulary = Vocabulary {
    refuse: |tool| match tool {
        _ if tool.contains(['(', ')']) => Some("Claude Code would give the whole tool"),
        _ if !split(tool).eq([tool]) => Some("Claude Code would take this name for others"),
        _ if tool.contains('*') && !is_known(tool) => Some("Claude Code has no such pattern"),
        _ if never_given(None).contains(&tool) => Some("Claude Code gives no subagent this tool"),
        _ => None,
    },
    knows: is_known,
    selects: |_, _| false,
};

impl Converter {
    /// Converts to a Claude Code subagent. It needs the option `description` if the source has none.
    ///
    /// # The fields, in both directions
    ///
    /// | Subagent | Definition |
    /// |---|---|
    /// | `name` | `configName`, and the key. Going back, the key is the name. |
    /// | `description`, the body | `description`, `systemPrompt`. Going back, the option `description` stands in for a missing one. |
    /// | `model` | `modelName`; `inherit` is left out |
    /// | `tools` | `enabledTools`, less the denied, and with the tools of its servers. A pattern is dropped, in either direction. |
    /// | `disallowedTools` without `tools` | A restriction. Zhin and OpenClaw take it as their own denial. |
    /// | `Agent(a, b)` | `subAgents`. Going back it widens, and without sub-agents `Agent` is left out or denied. |
    /// | `mcpServers` | `mcpServersConfig`, but for a bare name. Going back, a server is denied if a tool list has none of its tools, and a `${VAR}` outside `headers` is a loss. |
    /// | Going back, the denials of a source without a tool list | `disallowedTools`. A denial of `Bash` also denies `PowerShell` and `Monitor`, which run commands too, and one of OpenClaw's `cron` or `automations` denies `CronCreate`. |
    /// | `skills` | `skills`, given their versions. Going back they are only preloaded, so `Skill` is denied unless the source may load any skill. |
    /// | `permissionMode`, `hooks`, `isolation`, `background`; an unknown key that reads as a limit | Restrictions |
    /// | The rest | Dropped, and with `memory` the tools that it brings |
    ///
    /// # Errors
    ///
    /// Every option that is needed and not given, and every restriction that a subagent cannot
    /// express, unless the options allow that.
    pub fn to_claude(&self, options: &Options) -> Result<Converted<Subagent>, Error> {
        Ok(self.claude(options, None)?.alone(options))
    }

    pub(super) fn claude(
        &self,
        options: &Options,
        position: Option<TeamPosition<'_>>,
    ) -> Result<Exported<Subagent>, Error> {
        let mut export = Export::new(self, Target::Claude, options, position)?;
        export.settle_definition_only_fields();
        let (name, description) = (name(&mut export), description(&mut export));
        let Some((name, description)) = name.zip(description) else { return export.finish(None) };
        let mut agent = Subagent::new(&name, &description, body(&mut export))?;
        let front = &mut agent.frontmatter;
        front.model = export.model().filter(|model| !js::is_blank(model)).map(str::to_owned);
        if front.model.is_some() {
            export.ledger.carried(at!("modelName"));
        }
        let skills = export.skill_names();
        if !skills.is_empty() {
            front.skills = Some(NameList::of_items(skills));
        }
        let servers = servers(&mut export);
        (front.tools, front.disallowed_tools) = tools(&mut export, &servers);
        for server in servers {
            front.mcp_servers.get_or_insert_default().push(McpEntry::Inline([server].into()));
        }
        agent.validate()?;
        let access = agent.access()?;

        export.finish(Some((agent, access)))
    }
}

/// Its key, by which others refer to it, or else its own name.
fn name(export: &mut Export<'_>) -> Option<Name> {
    let own = export.agent.config_name.as_str();
    let has_key =
        export.position.is_some() || export.options.key.is_some() || export.converter.key.is_some();
    let name = match own.parse() {
        Ok(name) if !has_key => name,
        _ => export.key::<Name>("a name without a colon")?,
    };
    if name == own {
        export.ledger.carried(at!("configName"));
    } else {
        export.ledger.changed(at!("configName"), "a subagent has one name, which is its key");
    }
    Some(name)
}

fn description(export: &mut Export<'_>) -> Option<Description> {
    let own = export.agent.description.as_deref().filter(|text| !js::is_blank(text));
    match own {
        Some(own) if own.contains(r"\n") => export
            .ledger
            .changed(at!("description"), r"Claude Code reads `\n` here as a line break"),
        Some(_) => export.ledger.carried(at!("description")),
        None => {}
    }
    export.own_or(own, ("description", export.options.description.as_deref()), "a description")
}

fn body(export: &mut Export<'_>) -> String {
    let Some(prompt) = export.agent.system_prompt.value() else { return String::new() };
    if js::trim(prompt) == prompt.strip_suffix('\n').unwrap_or(prompt) && !prompt.is_empty() {
        export.ledger.carried(at!("systemPrompt"));
    } else {
        export.ledger.changed(at!("systemPrompt"), "Claude Code trims a prompt");
    }
    format!("\n{}\n", js::trim(prompt))
}

fn servers(export: &mut Export<'_>) -> Vec<(String, McpServer)> {
    let mut servers = Vec::new();
    export.servers(|name, server| {
        let mut server = server.clone();
        match &mut server {
            McpServer::Local(local) => local.extra.clear(),
            McpServer::Remote(remote) => {
                remote.extra.clear();
                if remote.transport == McpTransport::StreamableHttp {
                    remote.transport = McpTransport::Http;
                }
            }
            _ => return Err("Claude Code has no such transport"),
        }
        servers.push((name.to_owned(), server));
        Ok(())
    });
    servers
}

/// What to allow, and what to deny.
fn tools(
    export: &mut Export<'_>,
    servers: &[(String, McpServer)],
) -> (Option<NameList>, Option<NameList>) {
    let mut started = Vec::new();
    for sub_agent in export.agent.sub_agents() {
        let key = export.key_of(&sub_agent.agent_key);
        export.names.push((Part::SubAgents, sub_agent.agent_key.to_string(), key.to_owned()));
        started.push(key);
    }
    // Another platform's "any agent" is any of its team, and none of those built into Claude Code.
    let may_start_any = export.source.format == "claude"
        && export.source.allows(Part::SubAgents, UNLISTED_NAME) == Some(true);
    let may_start = may_start_any || !started.is_empty();
    if export.agent.sub_agents.is_some() && started.is_empty() {
        export.ledger.carried(at!("subAgents"));
    }
    // A subagent's `skills` are only preloaded. With this tool it may load any other.
    let limits_skills = !export.may_load_any_skill();
    let Some(mut allowed) = export.tools(&TOOLS) else {
        let mut denied = export.denials();
        if limits_skills && !denied.iter().any(|tool| tool == "Skill") {
            denied.push("Skill".to_owned());
            export.note("the tool `Skill` is denied, as the source may load no other skill");
        }
        if !may_start && !denied.iter().any(|tool| tool == "Agent") {
            denied.push("Agent".to_owned());
            export.note("the tool `Agent` is denied, as the source may start no other agent");
        }
        return (None, list(denied));
    };
    if limits_skills && allowed.iter().any(|tool| tool == "Skill") {
        allowed.retain(|tool| tool != "Skill");
        let reason = "`Skill` is left out, as the source may load no other skill";
        export.ledger.changed(at!("enabledTools"), reason);
    }
    let had_agent = allowed.iter().any(|tool| tool_of(tool) == "Agent");
    if !may_start || !started.is_empty() {
        allowed.retain(|tool| tool_of(tool) != "Agent");
    }
    if !started.is_empty() {
        allowed.push(format!("Agent({})", started.join(", ")));
        export.ledger.changed(
            at!("subAgents"),
            "only their keys are carried, as `Agent(…)` among the tools",
        );
    } else if had_agent && !may_start {
        export.ledger.changed(
            at!("enabledTools"),
            "`Agent` is left out, as the source may start no other agent",
        );
    }
    let denied = withheld(export, servers, &allowed);
    (Some(NameList::from_iter(allowed)), list(denied))
}

/// The tools of `servers` to deny. Claude Code gives a subagent every tool of its own MCP servers,
/// whatever `tools` says, and only a denial takes one away.
fn withheld(
    export: &mut Export<'_>,
    servers: &[(String, McpServer)],
    allowed: &[String],
) -> Vec<String> {
    let listed: std::collections::HashSet<_> =
        allowed.iter().filter_map(|tool| tool.strip_prefix("mcp__")?.split("__").next()).collect();
    let mut denied = indexmap::IndexSet::new();
    for (name, _) in servers {
        let tools = server_tools(name);
        if !listed.contains(&tools["mcp__".len()..]) {
            export.note(format!(
                "the tools of the server {} are denied, as the source's list has none of them",
                words::key(name)
            ));
            denied.insert(tools);
        }
    }
    if !servers.is_empty() {
        denied.extend(export.denials().into_iter().filter(|tool| tool.starts_with("mcp__")));
    }
    denied.into_iter().collect()
}

fn list(names: Vec<String>) -> Option<NameList> {
    if names.is_empty() { None } else { Some(NameList::from_iter(names)) }
}
