use super::places::SettingPlaces;
use super::{INSTRUCTIONS, SourceConfig, tools, unescape};
use crate::access::Part;
use crate::convert::import::Import;
use crate::convert::ledger::at;
use crate::convert::{Converter, LossKind};
use crate::definition::{NonBlank, SubAgentRef};
use crate::openclaw::{AgentId, Config, Scope, Session, holds_variable};
use crate::problem::{Error, Pointer, words};
use crate::value::{Tree, js};

impl Converter {
    /// [`from_openclaw`](Self::from_openclaw), reading the files from the agent's workspace.
    ///
    /// # Errors
    ///
    /// As `from_openclaw`, or if a file that is there cannot be read.
    pub fn from_openclaw_workspace(config: &Config, scope: &Scope) -> Result<Self, Error> {
        read_workspace(&SourceConfig::new(config, scope.release())?, scope)
    }

    /// Starts from one agent of an OpenClaw config, with the defaults and tool policy that are in
    /// force for it. `scope` must have been resolved from `config`, into which pointers lead.
    ///
    /// `files` are the names and texts of the workspace's
    /// [`bootstrap_files`](Scope::bootstrap_files) that exist. `AGENTS.md` is the prompt. A
    /// name may start with the workspace's folder, as those of [`Converted::files`](super::super::Converted::files) do.
    ///
    /// The agent's resolved scope counts, so `agents.defaults` and the top-level tool policy do.
    /// The name falls back to the identity's, then the id. If any layer has a profile or an
    /// `allow`, the result is the list of known tools that pass every layer. A sandbox,
    /// `byProvider`, `toolsBySender`, limits on files or `exec` and an `$include` that was not read
    /// are restrictions. A variable in a name, description or model stays as written. The prompt is
    /// the workspace's `AGENTS.md`.
    ///
    /// # Errors
    ///
    /// If the scope's release would refuse the config.
    pub fn from_openclaw(
        config: &Config,
        scope: &Scope,
        files: impl IntoIterator<Item = (String, String)>,
    ) -> Result<Self, Error> {
        Ok(read(&SourceConfig::new(config, scope.release())?, scope, files.into_iter().collect())?
            .finish())
    }
}

pub(in crate::convert) fn read_workspace(
    source: &SourceConfig,
    scope: &Scope,
) -> Result<Converter, Error> {
    let mut files = Vec::new();
    for file in scope.bootstrap_files(&Session::main()) {
        files.extend(file.read()?.map(|text| (file.name.to_owned(), text)));
    }
    let mut import = read(source, scope, files)?;
    if !import.agent.system_prompt.is_absent() {
        let workspace = scope.workspace();
        import.note(match workspace.parent() {
            Some(folder) if source.is_whole => {
                format!("prompts are read from the workspaces in {}", words::path(folder))
            }
            _ => {
                format!("the prompt is read from {}", words::path(&workspace.join(INSTRUCTIONS)))
            }
        });
    }
    Ok(import.finish())
}

fn read(
    source: &SourceConfig,
    scope: &Scope,
    files: Vec<(String, String)>,
) -> Result<Import, Error> {
    let entry = scope.pointer().cloned().unwrap_or_else(|| at!("agents", "entries", scope.id()));
    let mut import = source.start(scope)?;
    import.origin(scope.pointer().cloned().unwrap_or_default(), None, at!("configName"));
    for from in [entry.join("name"), entry.join("identity").join("name")] {
        if let Some(name) =
            written(&from, "configName", &mut import).and_then(|it| NonBlank::new(it).ok())
        {
            import.agent.config_name = name;
            import.carried(from, at!("configName"));
            break;
        }
    }
    import.ledger.carried(entry.join("id"));
    let description = written(&entry.join("description"), "description", &mut import);
    import.agent.description =
        import.text(description.as_deref(), entry.join("description"), "description");

    let places = SettingPlaces { levels: [entry, at!("agents", "defaults")] };
    model(scope, &places, &mut import);
    let timeout = at!("agents", "defaults", "timeoutSeconds");
    if let (Some(_), Some(limit)) = (import.ledger.get(&timeout), scope.timeout()) {
        import.timeout(limit.as_secs(), timeout);
    }
    skills(&places, &mut import);
    sub_agents(scope, &places, &mut import);
    tools::tools(scope, &places, &mut import);
    if let Some((pointer, _)) =
        places.find(&["sandbox", "mode"], &import).filter(|(_, mode)| mode.as_str() == Some("off"))
    {
        import.ledger.carried(pointer);
    }
    gateway_pin(&places, &mut import);
    import.native.lacks_sight = !scope.has_sight();
    prompt(scope, files, &mut import);
    for shared in ["env", "mcp"] {
        import.ledger.dropped(at!(shared), "it belongs to the whole gateway, not to this agent");
    }
    Ok(import)
}

/// A text as the config has it, for a `field` of the hub. The scope has variables filled in, and
/// those may be secrets.
fn written(pointer: &Pointer, field: &'static str, import: &mut Import) -> Option<String> {
    let text = import.ledger.get(pointer)?.as_str()?;
    if holds_variable(text) {
        import.with_variables.insert(field, js::trim(text).to_owned());
    }
    Some(unescape(text))
}

fn model(scope: &Scope, places: &SettingPlaces, import: &mut Import) {
    for level in &places.levels {
        for from in [level.join("model"), level.join("model").join("primary")] {
            let Some(written) = written(&from, "modelName", import) else { continue };
            let written = js::trim(&written);
            if written.is_empty() {
                continue;
            }
            // The config's aliases stay behind with it.
            let meant = scope.model_of_alias(written);
            let model = meant.as_deref().unwrap_or(written);
            import.agent.model_name = import.text(Some(model), from.clone(), "modelName");
            if meant.is_some() {
                import.ledger.changed(from, "the alias is written as the model that it stands for");
            }
            return;
        }
    }
}

/// The pin keeps commands from other machines, which no other platform has.
fn gateway_pin(places: &SettingPlaces, import: &mut Import) {
    let host = at!("tools", "exec", "host");
    let levels = [places.entry().concat(&host), host];
    let Some(nearest) = levels.into_iter().find(|it| import.ledger.get(it).is_some()) else {
        return;
    };
    if import.ledger.get(&nearest).and_then(Tree::as_str) == Some("gateway") {
        import.ledger.dropped(nearest.clone(), "only OpenClaw has several hosts for commands");
        import.harmless.push(nearest.clone());
        import.native.gateway_pin = Some(nearest);
    }
}

fn skills(places: &SettingPlaces, import: &mut Import) {
    match places.find(&["skills"], import) {
        Some((from, Tree::Array(names))) => {
            import.skills(names.iter().filter_map(Tree::as_str), &from)
        }
        _ => import.note("the source may use every installed skill, and so names none to carry"),
    }
}

fn sub_agents(scope: &Scope, places: &SettingPlaces, import: &mut Import) {
    let Some((from, Tree::Array(names))) = places.find(&["subagents", "allowAgents"], import)
    else {
        return;
    };
    if import.access().allows(Part::Tools, "sessions_spawn") == Some(false) {
        let reason = "the agent lacks the tool `sessions_spawn`, and so starts none of these";
        return import.ledger.dropped(from, reason);
    }
    import.carried(from.clone(), at!("subAgents"));
    let allowed = scope.allowed_subagents();
    for (index, name) in names.iter().filter_map(Tree::as_str).enumerate() {
        let id = AgentId::normalize(name);
        match allowed.binary_search(&&id) {
            _ if name.trim() == "*" => import
                .ledger
                .changed(from.join(index), "it is spelled out as the agents now on the roster"),
            _ if holds_variable(name) => import
                .ledger
                .changed(from.join(index), "a variable counts only as the config sets it"),
            Err(_) => import
                .ledger
                .dropped(from.join(index), "it is not on the roster, so OpenClaw ignores it"),
            Ok(_) if id != name => {
                import.ledger.changed(from.join(index), "it is written as OpenClaw reads it")
            }
            Ok(_) => {}
        }
    }
    for id in allowed {
        match id.parse() {
            Ok(key) => import.agent.sub_agents_mut().push(SubAgentRef::new(key)),
            Err(_) => import.ledger.dropped(
                from.clone(),
                "a conversion carries no key that starts with `_`, as one of these does",
            ),
        }
    }
}

fn prompt(scope: &Scope, files: Vec<(String, String)>, import: &mut Import) {
    let workspace = scope.workspace();
    let own_folder = format!("{}/", workspace.file_name().unwrap_or_default().to_string_lossy());
    for (name, text) in files {
        if name.strip_prefix(&own_folder).unwrap_or(&name) == INSTRUCTIONS {
            if js::is_blank(&text) {
                continue;
            }
            import.origin(at!(), Some(&name), at!("systemPrompt"));
            import.agent.system_prompt = text.into();
        } else {
            import.ledger.in_file(
                name,
                LossKind::Dropped,
                "of the workspace's files, only AGENTS.md is carried",
            );
        }
    }
    if import.agent.system_prompt.is_absent() {
        import.note("no AGENTS.md was found in the workspace, so there is no prompt");
    }
}
