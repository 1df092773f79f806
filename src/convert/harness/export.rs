use crate::agentcore::{
    AllowedTool, EnvironmentVariables, Harness, HarnessName, Model, ModelProvider, NO_TOOL,
    NonEmpty, RemoteMcp, RemoteMcpConfig, Tool, ToolConfig, ToolType,
};
use crate::convert::export::{Export, Exported};
use crate::convert::ledger::at;
use crate::convert::names::Vocabulary;
use crate::convert::options::UsedOption;
use crate::convert::target::Target;
use crate::convert::team::TeamPosition;
use crate::convert::{Converted, Converter, Options};
use crate::problem::Error;
use crate::tooling::{McpTransport, RemoteServer};
use crate::value::Secret;

const TOOLS: Vocabulary = Vocabulary {
    refuse: |tool| match tool.parse::<AllowedTool>() {
        Ok(_) if tool.contains('*') => {
            Some("a harness would take this name for a pattern, and allow more")
        }
        Ok(_) => None,
        Err(_) => Some("a harness does not allow this name for a tool"),
    },
    knows: super::has_tool,
    selects: |tool, server| tool == server,
};

const FOREIGN_TOOLS: Vocabulary = Vocabulary {
    refuse: |tool| match tool {
        "@builtin" => Some("a harness would take this name for all its own tools"),
        _ => (TOOLS.refuse)(tool),
    },
    ..TOOLS
};

impl Converter {
    /// Converts to a harness. It needs the option `provider`.
    ///
    /// A harness cannot say that it has no tool, so an empty `enabledTools` is a restriction. A
    /// harness deploys an empty `allowedTools` as every tool, so under `allow_wider` it gets
    /// `["none"]`, a name that no tool has. That is read back as no tools.
    ///
    /// Only remote MCP servers that are not disabled are carried, with their `url` and `headers`. A
    /// `${VAR}` in those is a loss.
    ///
    /// # Errors
    ///
    /// Every option that is needed and not given, and every restriction that a harness cannot
    /// express, unless the options allow that.
    pub fn to_harness(&self, options: &Options) -> Result<Converted<Harness>, Error> {
        Ok(self.harness(options, None)?.alone(options))
    }

    pub(in crate::convert) fn harness(
        &self,
        options: &Options,
        position: Option<TeamPosition<'_>>,
    ) -> Result<Exported<Harness>, Error> {
        let mut export = Export::new(self, Target::Harness, options, position)?;
        export.settle_definition_only_fields();
        // Both are asked for before either is checked, so that one error lists every missing option.
        let (name, model) = (name(&mut export), model(&mut export));
        let (Some(name), Some(model)) = (name, model) else { return export.finish(None) };
        let mut harness = Harness::new(name, model);
        fill(&mut harness, &mut export);
        let access = harness.access()?;
        export.finish(Some((harness, access)))
    }
}

fn name(export: &mut Export<'_>) -> Option<HarnessName> {
    let own = export.agent.config_name.as_str();
    if export.position.is_none_or(|position| position.key == own)
        && let Ok(name) = own.parse()
    {
        export.ledger.carried(at!("configName"));
        return Some(name);
    }
    let reason = match export.position {
        Some(_) => "a harness of a project is named by its key",
        None => "a harness cannot have this name, so it has the key instead",
    };
    export.ledger.changed(at!("configName"), reason);
    export.key("a name of up to 40 ASCII letters, digits and `_`, which the source's is not")
}

fn model(export: &mut Export<'_>) -> Option<Model> {
    let options = export.options;
    let id = match export.model() {
        Some(own) if is_alias(own) => {
            let reason = "it is an alias, and a harness takes only a provider's own id";
            export.ledger.dropped(at!("modelName"), reason);
            given_model(export, "a model's id in place of the source's alias")
        }
        None | Some("") => given_model(export, "a model"),
        own => {
            export.ledger.carried(at!("modelName"));
            export.own_or(own, ("model", None), "a model")
        }
    };
    let provider = export.required(
        "provider",
        options.provider.as_deref(),
        "a model provider: `bedrock`, `open_ai`, `gemini` or `lite_llm`",
    )?;
    if matches!(provider, ModelProvider::OpenAi | ModelProvider::Gemini) {
        export.required::<NonEmpty>(
            "api_key_arn",
            options.api_key_arn.as_deref(),
            "the ARN of this provider's API key",
        )?;
    }
    export.used.insert(UsedOption::Named("api_key_arn"));
    Some(Model { api_key_arn: options.api_key_arn.clone(), ..Model::new(provider, id?) })
}

fn given_model(export: &mut Export<'_>, what: &str) -> Option<NonEmpty> {
    match export.options.model.as_deref() {
        Some(given) if is_alias(given) => {
            export.required("model", None, "a model's id, and not an alias such as `sonnet`")
        }
        given => export.required("model", given, what),
    }
}

/// Whether this is one of the words that Claude Code or OpenClaw turn into a model's id themselves.
fn is_alias(model: &str) -> bool {
    #[rustfmt::skip]
    const ALIASES: [&str; 12] = [
        "sonnet", "opus", "haiku", "fable", "opusplan", "best", "default", "inherit",
        "gpt", "gpt-mini", "gemini", "gemini-flash",
    ];
    // OpenClaw takes a profile's name after an `@`.
    let model = model.split('@').next().unwrap_or(model).trim().to_ascii_lowercase();
    // Claude Code asks for a model's long context with this ending.
    model.ends_with("[1m]") || ALIASES.contains(&model.as_str())
}

fn fill(harness: &mut Harness, export: &mut Export<'_>) {
    if let Some(prompt) = export.agent.system_prompt.value() {
        harness.system_prompt = prompt.parse().ok();
        match harness.system_prompt {
            Some(_) => export.ledger.carried(at!("systemPrompt")),
            None => export.ledger.dropped(
                at!("systemPrompt"),
                "a harness's prompt cannot be blank or look like a path",
            ),
        }
    }
    if let Some(timeout) = export.agent.timeout_seconds.value() {
        harness.timeout_seconds = timeout.get().try_into().ok();
        export.ledger.carried(at!("timeoutSeconds"));
    }
    let is_foreign = export.source.format != "harness";
    let mut allowed = export.tools(if is_foreign { &FOREIGN_TOOLS } else { &TOOLS });
    if let Some(tools) = allowed.as_mut().filter(|tools| tools.is_empty()) {
        tools.push(NO_TOOL.to_owned());
        let reason = format!(
            "a harness takes an empty list for every tool, and `{NO_TOOL}` in its place has not been tried on AWS"
        );
        export.ledger.unproven(at!("enabledTools"), reason);
    }
    harness.allowed_tools =
        allowed.map(|tools| tools.iter().filter_map(|tool| tool.parse().ok()).collect());
    if !export.agent.skills().is_empty() {
        export.ledger.dropped(
            at!("skills"),
            "a harness finds its skills by location, and the source has only their names",
        );
    }

    export.variables(|name, value| {
        let (Ok(name), Ok(value)) = (name.parse(), value.parse()) else {
            return Err("a harness takes names of 1 to 100 characters, and values of up to 5,000");
        };
        let variables =
            harness.environment_variables.get_or_insert_with(EnvironmentVariables::default);
        variables
            .insert(name, Secret::new(value))
            .map(drop)
            .map_err(|_| "a harness has 50 variables at most")
    });
    export.remote_servers(|name, server| {
        remote_tool(name, server).map(|tool| harness.tools_mut().push(tool))
    });
}

fn remote_tool(name: &str, server: &RemoteServer) -> Result<Tool, &'static str> {
    if !matches!(server.transport, McpTransport::Http | McpTransport::StreamableHttp) {
        return Err("a harness has no setting for this transport");
    }
    let name = name.parse().map_err(|_| "a harness does not allow this name for a server")?;
    let url = server.url.expose().parse().map_err(|_| "the server's `url` is empty")?;
    let remote = RemoteMcp { headers: server.headers.clone(), ..RemoteMcp::new(Secret::new(url)) };
    let config = Some(ToolConfig::RemoteMcp(RemoteMcpConfig::new(remote)));
    Ok(Tool { config, ..Tool::new(ToolType::RemoteMcp, name) })
}
