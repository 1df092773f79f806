use serde_json::json;

use crate::agentcore::{Harness, HarnessFile, NO_TOOL, ToolConfig};
use crate::convert::import::Import;
use crate::convert::ledger::{Ledger, at};
use crate::convert::write::harness::PROMPT_FILE;
use crate::convert::{Converter, LossKind};
use crate::definition::{EnvValue, McpServersConfig};
use crate::problem::Error;
use crate::value::{Field, JsonObject};

impl Converter {
    /// Starts from a harness.
    ///
    /// Of `model`, the `modelId` is carried, and of `tools`, the remote MCP servers. The prompt may
    /// come from `system-prompt.md`. A role, a VPC and a JWT authorizer are restrictions: set them
    /// again where the agent is deployed next.
    ///
    /// # Errors
    ///
    /// If [`Harness::validate`] fails.
    pub fn from_harness(harness: &Harness) -> Result<Self, Error> {
        Ok(read(harness)?.finish())
    }

    /// Starts from a harness and the `system-prompt.md` beside it.
    ///
    /// # Errors
    ///
    /// If [`Harness::validate`] fails.
    pub fn from_harness_file(file: &HarnessFile) -> Result<Self, Error> {
        let mut import = read(file.harness())?;
        match (file.prompt_file_text(), &file.harness().system_prompt) {
            (Some(prompt), None) => {
                import.origin(at!(), Some(PROMPT_FILE), at!("systemPrompt"));
                import.agent.system_prompt = prompt.into();
            }
            (Some(_), Some(_)) => {
                import.ledger.in_file(PROMPT_FILE, LossKind::Dropped, "`systemPrompt` wins over it")
            }
            (None, _) => {}
        }
        Ok(import.finish())
    }
}

fn read(harness: &Harness) -> Result<Import, Error> {
    let access = harness.access()?;
    let mut import = Import::new(
        Ledger::of(harness)?,
        &harness.name,
        harness.name.parse()?,
        access,
        super::has_tool,
    )?;
    import.harmless = ["model", "memory", "environmentVariables", "containerUri", "dockerfile"]
        .map(|key| at!(key))
        .into();
    import.carried(at!("name"), at!("configName"));
    import.agent.model_name =
        import.text(Some(&harness.model.model_id), at!("model", "modelId"), "modelName");
    import.agent.system_prompt =
        import.text(harness.system_prompt.as_deref(), at!("systemPrompt"), "systemPrompt");
    if let Some(seconds) = harness.timeout_seconds {
        import.timeout(seconds.get(), at!("timeoutSeconds"));
    }
    if let Some(variables) = &harness.environment_variables {
        import.carried(at!("environmentVariables"), at!("environmentVariables"));
        let values = import.agent.environment_variables.insert(Default::default());
        values.extend(
            variables
                .iter()
                .map(|(name, value)| (name.to_string(), EnvValue::from(value.expose().as_str()))),
        );
        for name in variables.keys() {
            import.origin(
                at!("environmentVariables", name),
                None,
                at!("environmentVariables", name),
            );
        }
    }
    if harness.skills().is_empty() {
        import.ledger.carried(at!("skills"));
    } else {
        import.ledger.dropped(
            at!("skills"),
            "a harness finds its skills by location, and only names are carried",
        );
    }
    allowed_tools(harness, &mut import);
    servers(harness, &mut import);
    Ok(import)
}

fn allowed_tools(harness: &Harness, import: &mut Import) {
    let Some(allowed) = &harness.allowed_tools else { return };
    import.carried(at!("allowedTools"), at!("enabledTools"));
    if allowed.iter().any(|tool| *tool == "*") {
        return import.ledger.changed(
            at!("allowedTools"),
            "`*` allows every tool, which {target} says with no list",
        );
    }
    if matches!(allowed.as_slice(), [only] if *only == NO_TOOL) {
        import.agent.enabled_tools = Field::Value(Vec::new());
        return import
            .ledger
            .changed(at!("allowedTools"), format!("`{NO_TOOL}` alone is taken to allow no tool"));
    }
    // Whoever wrote it meant no tools, and a conversion never guesses towards more access.
    if allowed.is_empty() {
        import.ledger.changed(
            at!("allowedTools"),
            "an empty list allows every tool in a deployed harness, and none once converted",
        );
    }
    for index in 0..allowed.len() {
        import.origin(at!("allowedTools", index), None, at!("enabledTools", index));
    }
    import.agent.enabled_tools = Field::Value(allowed.iter().map(ToString::to_string).collect());
}

fn servers(harness: &Harness, import: &mut Import) {
    if harness.tools().is_empty() {
        return import.ledger.carried(at!("tools"));
    }
    let mut servers = JsonObject::new();
    for (index, tool) in harness.tools().iter().enumerate() {
        let at = at!("tools", index);
        let Some(ToolConfig::RemoteMcp(config)) = &tool.config else {
            import
                .ledger
                .dropped(at, "of a harness's tools, only the remote MCP servers are carried");
            continue;
        };
        let mut server = json!({ "type": "http", "url": config.remote_mcp.url });
        if let Some(headers) = &config.remote_mcp.headers {
            server["headers"] = json!(headers);
        }
        servers.insert(tool.name.to_string(), server);
        let remote = at.join("config").join("remoteMcp");
        for part in [at.join("type"), at.join("name"), remote.join("url"), remote.join("headers")] {
            import.ledger.carried(part);
        }
        import.origin(at, None, at!("mcpServersConfig", &tool.name));
    }
    if !servers.is_empty() {
        import.origin(at!("tools"), None, at!("mcpServersConfig"));
        import.agent.mcp_servers_config = McpServersConfig::Object(servers).into();
    }
}
