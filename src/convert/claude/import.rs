use indexmap::IndexSet;

use crate::access::Part;
use crate::claude::tools::{self, tool_of};
use crate::claude::{Frontmatter, McpEntry, Subagent, misspelt_key, split};
use crate::convert::Converter;
use crate::convert::import::Import;
use crate::convert::ledger::{Ledger, at};
use crate::definition::{McpServersConfig, SubAgentRef};
use crate::problem::{Code, Error, Pointer, words};
use crate::secret;
use crate::syntax::json;
use crate::tooling::split_rule;
use crate::tooling::tools::server_tools;
use crate::value::JsonObject;

impl Converter {
    /// Starts from a Claude Code subagent. Pointers lead into its frontmatter.
    ///
    /// # Errors
    ///
    /// If [`Subagent::validate`] fails, or its name is blank.
    pub fn from_claude(agent: &Subagent) -> Result<Self, Error> {
        read(agent, &|_| true, None)
    }
}

/// `is_known` says whether an agent that it names comes along. `restraint` is what holds it back from
/// outside its file.
pub(super) fn read(
    agent: &Subagent,
    is_known: &dyn Fn(&str) -> bool,
    restraint: Option<&str>,
) -> Result<Converter, Error> {
    agent.validate()?;
    let front = &agent.frontmatter;
    let name = agent.name().parse().map_err(|error: Error| error.prefixed(&at!("name")))?;
    let mut import =
        Import::new(Ledger::of(front)?, agent.name(), name, agent.access()?, tools::is_known)?;
    // Claude Code ignores an unknown key, but its author may count on one that reads as a limit.
    let is_idle = |key: &&String| {
        !words::may_restrict(key)
            && words::nearest(key, Frontmatter::LAYOUT.keys.iter().copied()).is_none()
    };
    import.harmless = front.extra.keys().filter(is_idle).map(|key| at!(key)).collect();
    import.harmless.extend([at!("memory"), at!("observer"), at!("skills")]);

    for key in front.extra.keys() {
        let limits = |meant: &&str| {
            ["tools", "disallowedTools", "permissionMode", "hooks", "isolation"].contains(meant)
        };
        if let Some(meant) = misspelt_key(key).filter(limits) {
            import.ledger.unproven(
                at!(key),
                format!("this is meant as `{meant}`, and Claude Code ignores it"),
            );
        }
    }

    if let Some(restraint) = restraint {
        import
            .ledger
            .unproven(Pointer::root(), format!("{restraint}, and settings are not converted"));
    }

    import.carried(at!("name"), at!("configName"));
    import.agent.description =
        import.text(Some(&agent.description()), at!("description"), "description");
    match front.model() {
        "inherit" if front.model.is_some() => import.ledger.carried(at!("model")),
        "inherit" => {}
        model => import.agent.model_name = import.text(Some(model), at!("model"), "modelName"),
    }
    if !agent.prompt().is_empty() {
        import.origin(at!("body"), None, at!("systemPrompt"));
        import.agent.system_prompt = agent.prompt().into();
    }
    if let Some(skills) = &front.skills {
        import.skills(skills.iter(), &at!("skills"));
        // One string may hold several names.
        for index in 0..import.agent.skills().len() {
            import.origin(at!("skills"), None, at!("skills", index));
        }
    }
    if front.mcp_servers != agent.in_force().frontmatter.mcp_servers {
        import
            .ledger
            .dropped(at!("mcpServers"), "Claude Code ignores the servers of a plugin's subagent");
    }
    let servers = servers(&agent.in_force().frontmatter, &mut import);
    tools(front, &servers, &mut import);
    sub_agents(front, is_known, &mut import);
    if agent.warnings().problems().iter().any(|it| it.code() == Code::MISREAD_BY_CLAUDE) {
        import.note(
            "the source is taken as Claude Code reads it, which is not as it was meant; check it",
        );
    }
    Ok(import.finish())
}

/// Gives the names of those that are carried.
fn servers(front: &Frontmatter, import: &mut Import) -> Vec<String> {
    let mut carried = JsonObject::new();
    for (index, entry) in front.mcp_servers.iter().flatten().enumerate() {
        let McpEntry::Inline(servers) = entry else {
            import.ledger.dropped(
                at!("mcpServers", index),
                "this server is set up in Claude Code's own settings",
            );
            continue;
        };
        for (name, server) in servers {
            let from = at!("mcpServers", index, name);
            if carried.contains_key(name) {
                import.ledger.dropped(from, "an earlier server has this name");
                continue;
            }
            carried.insert(name.clone(), json::to_value(server));
            for key in carried[name].as_object().into_iter().flat_map(|it| it.keys()) {
                import.origin(from.join(key), None, at!("mcpServersConfig", name, key));
            }
            import.carried(from, at!("mcpServersConfig", name));
        }
    }
    let names: Vec<_> = carried.keys().cloned().collect();
    if !names.is_empty() {
        import.origin(at!("mcpServers"), None, at!("mcpServersConfig"));
        import.agent.mcp_servers_config = McpServersConfig::Object(carried).into();
    }
    names
}

fn tools(front: &Frontmatter, servers: &[String], import: &mut Import) {
    let Some(list) = front.limit() else {
        // The denials travel with the access.
        import.ledger.carried(at!("disallowedTools"));
        return import.ledger.carried(at!("tools"));
    };
    import.carried(at!("tools"), at!("enabledTools"));
    import.ledger.changed(at!("disallowedTools"), "these are left out of the list of tools");
    let mut kept = IndexSet::new();
    let of_servers = servers.iter().map(|server| server_tools(server));
    for entry in list.listed().map(|(_, entry)| entry.to_owned()).chain(of_servers) {
        let tool = tool_of(&entry);
        if tool == secret::MASK || import.access().allows(Part::Tools, tool) == Some(false) {
            import.ledger.changed(
                at!("tools"),
                format!(
                    "{} is left out, as Claude Code does not give it to the subagent",
                    words::key(tool)
                ),
            );
        } else if tool != "Agent" && split_rule(&entry).1.is_some_and(|pattern| pattern != "*") {
            import.ledger.changed(
                at!("tools"),
                format!("{} is left out, as its pattern cannot be carried", words::key(tool)),
            );
        } else {
            kept.insert(tool.to_owned());
        }
    }
    import.agent.enabled_tools = Vec::from_iter(kept).into();
}

fn sub_agents(front: &Frontmatter, is_known: &dyn Fn(&str) -> bool, import: &mut Import) {
    if import.access().allows(Part::Tools, "Agent") == Some(false) {
        return;
    }
    let entries =
        front.limit().into_iter().flat_map(|list| list.iter()).filter(|it| tool_of(it) == "Agent");
    let names: IndexSet<_> =
        entries.filter_map(|it| split_rule(it).1).flat_map(split).filter(|it| *it != "*").collect();
    if names.is_empty() {
        return import.note("the source may start any of Claude Code's agents, and names none");
    }
    import.origin(at!("tools"), None, at!("subAgents"));
    for name in names {
        match name.parse() {
            Ok(key) if is_known(name) => import.agent.sub_agents_mut().push(SubAgentRef::new(key)),
            _ => import.ledger.changed(
                at!("tools"),
                format!("the agent {} cannot be referred to", words::quote(name)),
            ),
        }
    }
}
