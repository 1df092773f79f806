//! What would become of a call in a session of a project.

use std::path::Path;

use serde_json::{Value, json};

use super::Project;
use super::access::main_subagent;
use crate::access::{Access, Answer, Call, Decision, Part, Place, inner, quote};
use crate::claude::access::{FORMAT, Standing};
use crate::claude::json::is_own_limit;
use crate::claude::parts::{JsonPart, Parts, placed};
use crate::claude::places::PROJECT_MARK;
use crate::claude::plugin::Plugin;
use crate::claude::skill::{FoundSkill, inline_commands};
use crate::claude::tools::{is_known, tool_of};
use crate::claude::{PermissionMode, Subagent, hooks, workspace};
use crate::problem::{Code, Error, Problem, words};
use crate::read::json;
use crate::tooling::access::Permissions;
use crate::tooling::decide::hooks::{Hooks, enabled_plugin};
use crate::tooling::decide::{Folders, Policy, SettingsLayer, ToolCall};
use crate::tooling::tools::server_tools;
use crate::value::Tree;

/// An agent that makes a call.
#[derive(Clone, Copy)]
struct Caller<'a> {
    /// The file that limits its tools, if one does.
    file: Option<(&'a Subagent, &'a Path)>,
    standing: Standing,
}

impl Project {
    /// What Claude Code would do if the main agent made this call, in a session that
    /// starts in this folder and trusts it.
    ///
    /// No hook and no command is run. What hangs on one is [`Answer::Unknown`].
    pub fn decide(&self, call: Call<'_>) -> Decision {
        self.decide_as(Caller { file: main_subagent(&self.parts), standing: Standing::Main }, call)
    }

    /// [`decide`](Self::decide) for a subagent.
    ///
    /// # Errors
    ///
    /// If there is no subagent of this name.
    pub fn decide_for(&self, agent: &str, call: Call<'_>) -> Result<Decision, Error> {
        let Some((agent, file)) = self.subagent(agent) else {
            let names = self.subagents().agents().iter().map(|it| it.name().as_str());
            let problem = Problem::new(
                Code::UNKNOWN_REFERENCE,
                format!("there is no subagent {}", words::quote(agent)),
            );
            return Err(problem.with_optional_help(words::did_you_mean(agent, names)).into());
        };
        Ok(self.decide_for_file(agent, file, call))
    }

    pub(in crate::claude) fn decide_for_file(
        &self,
        agent: &Subagent,
        file: &Path,
        call: Call<'_>,
    ) -> Decision {
        self.decide_as(Caller { file: Some((agent, file)), standing: Standing::Subagent }, call)
    }

    /// A plugin's may be named with or without the plugin.
    pub(in crate::claude) fn subagent(&self, name: &str) -> Option<(&Subagent, &Path)> {
        let of_plugins = self.plugins.iter().map(|plugin| {
            let own = name.strip_prefix(&*plugin.name).and_then(|it| it.strip_prefix(':'));
            (&plugin.parts, own.unwrap_or(name))
        });
        let mut all = [(&self.parts, name)].into_iter().chain(of_plugins);
        all.find_map(|(parts, name)| parts.subagents.with_file(name))
    }

    fn decide_as(&self, caller: Caller<'_>, call: Call<'_>) -> Decision {
        if let Some(doubt) = call.doubt_of_name() {
            return doubt;
        }
        if let Some(file) = self.settings_past_limit() {
            return Decision::new(
                Answer::Unknown,
                "a file of the project is past one of our limits",
            )
            .at(&Place::of_file(Some(file)));
        }
        match call {
            Call::Tool { name, input } => self.use_tool(caller, tool_of(name), input),
            Call::Skill(name) => self.use_tool(caller, "Skill", &json!({ "skill": name })),
            Call::SubAgent(name) => {
                self.use_tool(caller, "Agent", &json!({ "subagent_type": name }))
            }
            Call::RuntimeMethod { .. } => Decision::of_no_runtime_methods(),
        }
    }

    /// A JSON file that we have not read, and Claude Code may have.
    fn settings_past_limit(&self) -> Option<&Path> {
        if self.report().is_valid() {
            return None;
        }
        let mut files =
            self.report().errors().filter(|it| is_own_limit(it)).filter_map(|it| it.file());
        files.find(|file| file.extension().is_some_and(|end| end == "json"))
    }

    fn use_tool(&self, caller: Caller<'_>, tool: &str, input: &Value) -> Decision {
        if let Some(lacking) = self.lacks_tool(caller, tool) {
            return lacking;
        }
        let policy = self.policy.get_or_init(|| self.make_policy());
        let call =
            ToolCall { policy, mode: mode_of(caller, policy.mode), tool, input, skill_names: &[] };
        let decision = match tool {
            "Agent" => self.start_agent(&call, caller),
            "Skill" => self.start_skill(&call),
            _ => call.decide(false),
        };
        if decision.answer() == Answer::Deny {
            return decision;
        }
        if let Some(doubt) = self.doubt_of_tool(caller, tool) {
            return if doubt.answer() == Answer::Deny {
                doubt
            } else {
                decision.but(Answer::Unknown, doubt.reason())
            };
        }
        self.doubt_of_hooks(caller, tool, &decision).unwrap_or_else(|| call.settle(decision))
    }

    fn make_policy(&self) -> Policy {
        let files = &self.files;
        let first_of_user = self.parts.settings.len() - self.users_settings;
        let (start, mut layers) = (files.place_of(&self.folder), Vec::new());
        for (index, part) in self.parts.settings.iter().enumerate() {
            let is_users = index >= first_of_user;
            // In a user's file, one leading `/` is the folder `.claude` itself.
            let root = match &self.home {
                Some(home) if is_users => home.join(PROJECT_MARK),
                _ => start.clone(),
            };
            layers.push(SettingsLayer { settings: part.placed(), root, is_users });
        }
        Policy::new(&layers, Folders { files: Some(files.clone()), start, home: self.home.clone() })
    }

    /// Whether the agent's own file keeps the tool from it.
    fn lacks_tool(&self, caller: Caller<'_>, tool: &str) -> Option<Decision> {
        let (agent, file) = caller.file?;
        let Ok(rules) = agent.rules(Some(file), caller.standing, &Permissions::default()) else {
            return Some(Decision::new(Answer::Unknown, "the agent's file is past a limit"));
        };
        let top = Place::of_file(Some(file));
        if Access::new(FORMAT, "", top.clone(), rules).allows(Part::Tools, tool) != Some(false) {
            return None;
        }
        let is_listed =
            agent.frontmatter.limit().is_none_or(|list| list.iter().any(|it| tool_of(it) == tool));
        let is_denied = is_listed && agent.frontmatter.denials().next().is_some();
        let reason = format!("{} does not have this tool", quote(agent.name()));
        Some(Decision::new(Answer::Deny, reason).at(&top.at(if is_denied {
            "disallowedTools"
        } else {
            "tools"
        })))
    }

    /// Whether the session may lack the tool.
    fn doubt_of_tool(&self, caller: Caller<'_>, tool: &str) -> Option<Decision> {
        let unknown = |reason| Some(Decision::new(Answer::Unknown, reason));
        let frontmatter = caller.file.map(|(agent, _)| &agent.frontmatter);
        if tool.starts_with("mcp__") {
            return self.doubt_of_server(caller, tool);
        }
        let is_listed = frontmatter
            .and_then(|it| it.limit())
            .is_some_and(|list| list.iter().any(|it| it == tool));
        match tool {
            _ if !is_known(tool) => unknown("Claude Code 2.1.358 has no such tool"),
            "Grep" | "Glob" if !is_listed => {
                unknown("not every build of Claude Code offers this tool")
            }
            _ => None,
        }
    }

    fn doubt_of_server(&self, caller: Caller<'_>, tool: &str) -> Option<Decision> {
        let is_its = |server: &str| {
            tool.strip_prefix(&server_tools(server)).is_some_and(|it| it.starts_with("__"))
        };
        let settings = placed(&self.parts.settings);
        let off = inner(&settings, "disabledMcpjsonServers")
            .into_iter()
            .chain(inner(&settings, "deniedMcpServers"));
        for item in off.flat_map(|list| list.items().collect::<Vec<_>>()) {
            match item.tree.get("serverName").unwrap_or(item.tree).as_str() {
                Some(server) if is_its(server) => {
                    return Some(
                        Decision::new(Answer::Deny, "its server is turned off").at(&item.place),
                    );
                }
                Some(_) => {}
                None => {
                    return Some(Decision::new(
                        Answer::Unknown,
                        "servers are denied by their commands or addresses",
                    ));
                }
            }
        }
        if self.parts.setting("allowedMcpServers").is_some() {
            return Some(Decision::new(
                Answer::Unknown,
                "`allowedMcpServers` may leave its server out",
            ));
        }
        let names = |parts: &'_ Parts| -> Vec<String> {
            parts
                .servers
                .iter()
                .flat_map(|it| it.tree.entries())
                .map(|(name, _)| name.to_owned())
                .collect()
        };
        let switches = inner(&settings, "enabledPlugins");
        let is_on = |plugin: &&Plugin| {
            inner(&switches, &format!("{}@skills-dir", plugin.name))
                .first()
                .is_none_or(|it| *it.tree != Tree::Bool(false))
        };
        let of_plugins = self.plugins.iter().filter(is_on).flat_map(|plugin| {
            names(&plugin.parts).into_iter().map(|name| format!("plugin_{}_{name}", plugin.name))
        });
        let own = caller
            .file
            .and_then(|(agent, _)| json::tree_of(&agent.in_force().frontmatter.mcp_servers).ok());
        let mut own = own.iter().flat_map(Tree::items).flat_map(Tree::entries);
        if names(&self.parts).into_iter().chain(of_plugins).any(|it| is_its(&it))
            || own.any(|(name, _)| is_its(name))
        {
            return None;
        }
        Some(self.unless_elsewhere("none of the files has its server"))
    }

    /// For what is not among the files, and may yet come from the user's other files or a plugin.
    fn unless_elsewhere(&self, reason: &'static str) -> Decision {
        let has_more =
            self.home.as_ref().is_some_and(|home| self.files.exists(&home.join(".claude.json")));
        Decision::new(
            if has_more || enabled_plugin(&placed(&self.parts.settings)).is_some() {
                Answer::Unknown
            } else {
                Answer::Deny
            },
            reason,
        )
    }

    fn start_agent(&self, call: &ToolCall<'_>, caller: Caller<'_>) -> Decision {
        let name = call.input["subagent_type"].as_str().unwrap_or("general-purpose");
        if let (Standing::Main, Some((agent, file))) = (caller.standing, caller.file)
            && agent.frontmatter.started_agents().is_some_and(|names| !names.contains(&name))
        {
            let reason = format!("{} may start only the agents that it names", quote(agent.name()));
            return Decision::new(Answer::Deny, reason).at(&Place::of_file(Some(file)).at("tools"));
        }
        let decision = call.decide(true);
        if decision.answer() == Answer::Deny
            || self.subagent(name).is_some()
            || workspace::BUILT_IN[..3].contains(&name)
        {
            return decision;
        }
        // Claude Code also finds an agent by a respelling of its name.
        decision.but(Answer::Unknown, "none of the files is that agent's")
    }

    fn start_skill(&self, call: &ToolCall<'_>) -> Decision {
        let name = call.input["skill"].as_str().unwrap_or_default().trim().trim_start_matches('/');
        let of_plugin = || {
            self.plugins
                .iter()
                .find_map(|it| it.parts.skill(name.strip_prefix(&*it.name)?.strip_prefix(':')?))
        };
        let skill = self.parts.skill(name).or_else(of_plugin);
        let mut names = Vec::from_iter([name].into_iter().filter(|it| !it.is_empty()));
        names.extend(self.parts.skill(name).into_iter().flat_map(FoundSkill::names));
        let decision = ToolCall { skill_names: &names, ..*call }
            .decide(skill.is_none_or(|it| !it.needs_approval()));
        if decision.answer() == Answer::Deny {
            return decision;
        }
        let Some(skill) = skill else {
            return decision
                .but(Answer::Unknown, "none of the files is that skill's, and it may be built in");
        };
        let setting =
            inner(&inner(&placed(&self.parts.settings), "skillOverrides"), name).into_iter().next();
        if let Some(setting) =
            setting.filter(|it| matches!(it.tree.as_str(), Some("off" | "user-invocable-only")))
        {
            return Decision::new(Answer::Deny, "the settings keep this skill from the model")
                .at(&setting.place);
        }
        let top = Place::of_file(Some(&skill.file));
        if skill.is_only_for_people() {
            return Decision::new(Answer::Deny, "only a person can start this skill")
                .at(&top.at("disable-model-invocation"));
        }
        if skill.frontmatter.get("paths").is_some() {
            return decision
                .but(
                    Answer::Unknown,
                    "the skill is there only once a file of its `paths` has been used",
                )
                .at(&top.at("paths"));
        }
        if decision.is_allowed() && !inline_commands(&skill.body).is_empty() {
            return decision
                .but(
                    Answer::Unknown,
                    "the skill fails unless its own commands are allowed and succeed",
                )
                .at(&top);
        }
        decision
    }

    fn doubt_of_hooks(
        &self,
        caller: Caller<'_>,
        tool: &str,
        decision: &Decision,
    ) -> Option<Decision> {
        let own = caller.file.and_then(|(agent, file)| {
            let tree = json::tree_of(agent.in_force().frontmatter.hooks.as_ref()?).ok()?;
            Some(JsonPart { tree, place: Place::of_file(Some(file)).at("hooks") })
        });
        let all = self
            .parts
            .hooks
            .iter()
            .chain(self.plugins.iter().flat_map(|it| &it.parts.hooks))
            .chain(&own);
        let (settings, events) =
            (placed(&self.parts.settings), Vec::from_iter(all.map(JsonPart::placed)));
        Hooks { settings: &settings, events: &events, may_match: hooks::may_match }
            .doubt(tool, decision)
    }
}

/// A session in `plan`, or in a mode that spares approval, holds its subagents to that. A subagent cannot
/// give itself `bypassPermissions`.
fn mode_of(caller: Caller<'_>, session: PermissionMode) -> PermissionMode {
    use PermissionMode::{BypassPermissions, Default, DontAsk, Manual};
    let own = caller.file.and_then(|(agent, _)| agent.in_force().frontmatter.permission_mode);
    match (caller.standing, session, own) {
        (Standing::Subagent, Default | Manual | DontAsk, Some(own)) if own != BypassPermissions => {
            own
        }
        _ => session,
    }
}
