use indexmap::IndexMap;

use super::{RosterDefaults, escape, prompt_path, unescape};
use crate::access::{Origin, Part};
use crate::convert::export::{Export, Exported};
use crate::convert::ledger::at;
use crate::convert::names::Vocabulary;
use crate::convert::target::Target;
use crate::convert::team::TeamPosition;
use crate::convert::{Converted, Converter, Options};
use crate::openclaw::{Agent, AgentId, Config, Ownership, Release, Subagents, Tools, cli_backend};
use crate::problem::Error;
use crate::value::js;

const MESSENGER: &str = "sessions_send";

const TOOLS: Vocabulary = Vocabulary {
    refuse: |tool| match Release::NEWEST.tool_name(tool) {
        name if name.contains('*') || name.starts_with("group:") || name == "bundle-mcp" => {
            Some("OpenClaw would take this name for many tools")
        }
        _ if tool.is_empty() || js::trim(tool) != tool || escape(tool) != tool => {
            Some("OpenClaw would read this as another name")
        }
        _ => None,
    },
    knows: |tool| Release::NEWEST.is_core_tool(&Release::NEWEST.tool_name(tool)),
    // OpenClaw calls a server's tool `SERVER__TOOL`, in lower case and with `-` for odd characters.
    selects: |tool, server| {
        let letters = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), "");
        tool.match_indices("__")
            .any(|(end, _)| letters(&tool[..end]).eq_ignore_ascii_case(&letters(server)))
    },
};

impl Converter {
    /// Converts to a whole config of the newest release, with this one agent. The prompt is in
    /// the file `workspace/AGENTS.md`. It needs the option `key`.
    ///
    /// An empty `enabledTools` is `deny: ["*"]`. A name that OpenClaw would take for a pattern or a
    /// group is dropped, and `write` comes with a denial of `apply_patch`, which it would otherwise
    /// allow. Only remote MCP servers that are not disabled are carried. A `${VAR}` in them stays a
    /// variable, unless it is a harness's, which stays plain text.
    ///
    /// OpenClaw gets a whole config, for its newest release. Its `skills` and `allowAgents` are
    /// written even when empty, since leaving them out allows more. Its `env` and `mcp` belong to
    /// the gateway, so they are reported as changed, and are not read back.
    ///
    /// # Errors
    ///
    /// Every option that is needed and not given, and every restriction that OpenClaw cannot
    /// express, unless the options allow that.
    pub fn to_openclaw(&self, options: &Options) -> Result<Converted<Config>, Error> {
        let shared = RosterDefaults::of([self]);
        let Exported { converted, used } = self.openclaw(options, None, &shared)?;
        let Converted { value: entry, losses, notes, .. } = converted;
        let (value, files) = roster(vec![entry])?;
        Ok(Exported { converted: Converted { value, losses, notes, files }, used }.alone(options))
    }

    pub(in crate::convert) fn openclaw(
        &self,
        options: &Options,
        position: Option<TeamPosition<'_>>,
        shared: &RosterDefaults,
    ) -> Result<Exported<ExportedAgent>, Error> {
        let mut export = Export::new(self, Target::OpenClaw, options, position)?;
        export.settle_definition_only_fields();
        let id: Option<AgentId> = export.key("an id for the agent");
        let (agent, prompt) = (agent(&mut export), prompt(&mut export));
        doubt_cli_backend(&mut export);
        let Some(id) = id else { return export.finish(None) };
        let mut config = Config::with_agent(id.clone(), agent.clone());
        shared.add_to(&mut config, &mut export);
        // In a roster it has the same access, as the rest of the config is the same for all.
        let access = config
            .team(&config.to_tree()?, Release::NEWEST, Origin::default())?
            .sole_agent()
            .cloned();
        export.finish(access.map(|access| (ExportedAgent { id, agent, prompt, config }, access)))
    }
}

/// An agent, and a config that has it alone.
pub(in crate::convert) struct ExportedAgent {
    id: AgentId,
    agent: Agent,
    prompt: Option<String>,
    config: Config,
}

/// One config of these agents, and their prompts by path.
pub(in crate::convert) fn roster(
    entries: Vec<ExportedAgent>,
) -> Result<(Config, IndexMap<String, String>), Error> {
    let mut config = entries.first().map(|first| first.config.clone()).unwrap_or_default();
    let (agents, mut files) = (config.agents.get_or_insert_default(), IndexMap::new());
    let is_sole = entries.len() == 1;
    // Of several agents, none is made the default one, which would take every message.
    agents.ownership = if is_sole { None } else { Some(Ownership::Explicit) };
    for ExportedAgent { id, agent, prompt, .. } in entries {
        files.extend(prompt.map(|text| (prompt_path(&id, is_sole), text)));
        agents.entries.get_or_insert_default().insert(id.into(), agent);
    }
    config.validate()?;
    Ok((config, files))
}

fn agent(export: &mut Export<'_>) -> Agent {
    let source = export.agent;
    let own_model = export.model();
    let mut text = |key: &str, text: Option<&str>| {
        let text = text?;
        export.ledger.carried(at!(key));
        let written =
            export.converter.import.as_ref().and_then(|import| import.with_variables.get(key));
        // A text from OpenClaw that is still the same keeps its variables.
        match written {
            Some(written) if unescape(written) == js::trim(text) => Some(written.clone()),
            _ => Some(escape(text)),
        }
    };
    let model = own_model.filter(|name| !name.is_empty() && js::trim(name) == *name);
    Agent {
        name: text("configName", Some(&source.config_name)),
        description: text("description", source.description.as_deref()),
        model: text("modelName", model).map(|name| name.as_str().into()),
        // Left out, it would mean every skill.
        skills: Some(export.skill_names().into_iter().map(str::to_owned).collect()),
        subagents: Some(Subagents { allow_agents: Some(sub_agents(export)), ..Subagents::new() }),
        tools: with_native_limits(tools(export), export),
        ..Agent::new()
    }
}

fn doubt_cli_backend(export: &mut Export<'_>) {
    let provider = export.model().and_then(|model| Some(model.split_once('/')?.0));
    if let Some(program) = provider.and_then(cli_backend)
        && export.source.format != "openclaw"
    {
        let reason =
            format!("OpenClaw runs this model in `{program}`, whose own tools no list limits");
        export.ledger.unproven(at!("modelName"), reason);
    }
}

fn prompt(export: &mut Export<'_>) -> Option<String> {
    let prompt = export.agent.system_prompt.as_deref().filter(|prompt| !js::is_blank(prompt))?;
    let reason = "it is in the workspace's AGENTS.md, of which OpenClaw adds up to 20,000 characters to a prompt of its own";
    export.ledger.changed(at!("systemPrompt"), reason);
    Some(prompt.to_owned())
}

fn tools(export: &mut Export<'_>) -> Option<Tools> {
    let Some(names) = export.tools(&TOOLS) else {
        let mut denials = export.denials();
        // With this tool an agent has any other of the roster work for it, whatever `allowAgents` says.
        let has_neighbours = export.position.is_some_and(|position| position.keys.len() > 1);
        if has_neighbours && export.source.format != "openclaw" && export.source.format != "zhin" {
            denials.push(MESSENGER.to_owned());
            export.note(format!(
                "the tool `{MESSENGER}` is denied, as the source reaches only the agents that it names"
            ));
        }
        let allow =
            if export.source.format == "zhin" { Some(standard_tools(&denials)) } else { None };
        if allow.is_none() && denials.is_empty() {
            return None;
        }
        let deny = if denials.is_empty() { None } else { Some(denials) };
        return Some(Tools { allow, deny, ..Tools::new() });
    };
    // OpenClaw takes an empty `allow` to permit everything, so no tools is written as a denial.
    if names.is_empty() {
        return Some(Tools { deny: Some(vec!["*".to_owned()]), ..Tools::new() });
    }
    // OpenClaw gives `apply_patch` to an agent that is allowed `write`, unless that is denied.
    let has = |tool: &str| names.iter().any(|name| Release::NEWEST.tool_name(name) == tool);
    let gains_patching = has("write") && !has("apply_patch");
    let deny = if gains_patching { Some(vec!["apply_patch".to_owned()]) } else { None };
    Some(Tools { allow: Some(names), deny, ..Tools::new() })
}

fn with_native_limits(mut tools: Option<Tools>, export: &mut Export<'_>) -> Option<Tools> {
    let Some(import) = &export.converter.import else { return tools };
    if let Some(pin) = &import.native.gateway_pin {
        let exec = serde_json::json!({"host": "gateway"});
        tools.get_or_insert_default().extra.insert("exec".to_owned(), exec);
        export.recovered.push(pin.clone());
    }
    // The providers' settings stay behind, and without them OpenClaw takes any model to see.
    if import.native.lacks_sight && export.source.allows(Part::Tools, "computer") != Some(false) {
        tools.get_or_insert_default().deny.get_or_insert_default().push("computer".to_owned());
        export.note("the tool `computer` is denied, as the source's model takes no images");
    }
    tools
}

/// Without a list, a Zhin agent has only Zhin's standard tools, and an OpenClaw agent all. An empty
/// list would allow all too, so if all are denied, they stay.
fn standard_tools(denials: &[String]) -> Vec<String> {
    let all: Vec<_> = Target::OpenClaw.usual_tools().map(str::to_owned).collect();
    let left: Vec<_> = all.iter().filter(|tool| !denials.contains(tool)).cloned().collect();
    if left.is_empty() { all } else { left }
}

fn sub_agents(export: &mut Export<'_>) -> Vec<String> {
    let kept = export.sub_agent_keys(|key| key.parse::<AgentId>().is_ok());
    let tools = export.agent.enabled_tools.value();
    if !kept.is_empty()
        && tools.is_some_and(|tools| !tools.iter().any(|tool| tool == "sessions_spawn"))
    {
        let reason = "to start them, an OpenClaw agent needs `sessions_spawn` among its tools";
        export.ledger.changed(at!("subAgents"), reason);
    }
    kept
}
