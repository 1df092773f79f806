//! What is probably wrong in one valid definition.

use std::collections::HashMap;

use serde::de::IgnoredAny;

use super::{AgentDefinition, EnvValue, LocalServer, McpServer, McpServersConfig, RemoteServer};
use crate::declare::document;
use crate::problem::{Anchor, Code, Context, Problem, Report, words};
use crate::read::json;
use crate::value::Num;
use crate::value::js::MAX_SAFE_INTEGER;

/// The vendor's own crate refuses a longer key, though the schema does not.
const MAX_KEY_BYTES: usize = 191;

document!(AgentDefinition, review);

/// Reading finds no warnings, and the lints no errors.
fn review(agent: &AgentDefinition, mut cx: Context) -> Report {
    if !cx.wants_warnings() {
        return json::reread(agent, cx);
    }
    definition(agent, &mut cx);
    cx.finish()
}

impl AgentDefinition {
    /// The errors of a JSON text or, if it has none, its [`warnings`](Self::warnings), with their
    /// lines and columns. A repeated skill and a written-out token are among the warnings.
    ///
    /// ```
    /// use agent_definition::{AgentDefinition, Code};
    ///
    /// let text = r#"{"configName": "a", "environmentVariables": {"API_KEY": "sk-123"}}"#;
    /// assert_eq!(AgentDefinition::check_json(text).problems()[0].code(), Code::LITERAL_SECRET);
    /// ```
    pub fn check_json(text: &str) -> Report {
        json::load(text, definition).report
    }
}

pub(crate) fn definition(agent: &AgentDefinition, cx: &mut Context) {
    let skills = || agent.skills().iter().map(|skill| Some(skill.skill_key.as_str()));
    let sub_agents = || agent.sub_agents().iter().map(|sub| Some(sub.agent_key.as_str()));
    let call_names = agent.sub_agents().iter().map(|sub| sub.call_name.as_deref());
    let tools = agent.enabled_tools.value().into_iter().flatten().map(|tool| Some(tool.as_str()));
    repeats("skill", ("skills", Some("skillKey")), skills(), cx);
    repeats("sub-agent", ("subAgents", Some("agentKey")), sub_agents(), cx);
    repeats("call name", ("subAgents", Some("callName")), call_names, cx);
    repeats("tool", ("enabledTools", None), tools, cx);
    key_lengths("skills", "skillKey", skills().flatten(), cx);
    key_lengths("subAgents", "agentKey", sub_agents().flatten(), cx);

    match agent.parent_agent_key.value() {
        Some(parent) => cx.within("parentAgentKey", |cx| key_length(parent, cx)),
        None if agent.inherit_system_prompt() => cx.warn(|| {
            Problem::new(
                Code::INHERIT_WITHOUT_PARENT,
                "there is no parent to inherit a prompt from",
            )
            .with_help("set `parentAgentKey`, or remove `inheritSystemPrompt`")
            .at("inheritSystemPrompt")
        }),
        None => {}
    }

    if let Some(settings) = agent.claude_json_config.value() {
        cx.within("claudeJsonConfig", |cx| holds_json(settings.expose(), cx));
    }
    cx.within("mcpServersConfig", |cx| mcp_servers(agent, cx));
    cx.within("environmentVariables", |cx| {
        for (name, value) in agent.environment_variables() {
            cx.within(name, |cx| variable(name, value, cx));
        }
    });
}

fn repeats<'a>(
    what: &str,
    (list, key): (&str, Option<&str>),
    names: impl Iterator<Item = Option<&'a str>>,
    cx: &mut Context,
) {
    let mut firsts = HashMap::new();
    for (index, name) in names.enumerate() {
        let Some(name) = name else { continue };
        let first = *firsts.entry(name).or_insert(index);
        if first != index {
            cx.warn(|| {
                let message =
                    format!("the {what} {} is already in item {first}", words::quote(name));
                key.into_iter().fold(
                    Problem::new(Code::DUPLICATE_ITEM, message).at(list).at(index),
                    Problem::at,
                )
            });
        }
    }
}

fn key_lengths<'a>(list: &str, field: &str, keys: impl Iterator<Item = &'a str>, cx: &mut Context) {
    for (index, key) in keys.enumerate() {
        cx.within(list, |cx| cx.within(index, |cx| cx.within(field, |cx| key_length(key, cx))));
    }
}

pub(crate) fn key_length(key: &str, cx: &mut Context) {
    if key.len() > MAX_KEY_BYTES {
        let message =
            format!("the key has {} bytes, and Baijimu's tools take {MAX_KEY_BYTES}", key.len());
        cx.warn(|| Problem::new(Code::KEY_TOO_LONG, message));
    }
}

fn holds_json(text: &str, cx: &mut Context) {
    if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
        // serde_json's syntax errors name a cause and a place, and never quote the text.
        cx.warn(|| Problem::new(Code::NOT_JSON, format!("the string does not hold JSON: {error}")));
    }
}

fn mcp_servers(agent: &AgentDefinition, cx: &mut Context) {
    match agent.mcp_servers_config.value() {
        Some(McpServersConfig::String(text)) => holds_json(text, cx),
        Some(McpServersConfig::Object(_)) => {}
        None => return,
    }
    let Ok(view) = agent.mcp_servers() else { return };
    for (server, settings) in &view.servers {
        let (group, values): (_, Vec<_>) = match settings {
            McpServer::Local(LocalServer { env: Some(env), .. }) => {
                ("env", env.iter().map(|(name, value)| (name, value.as_str())).collect())
            }
            McpServer::Remote(RemoteServer { headers: Some(headers), .. }) => {
                ("headers", headers.iter().map(|(name, it)| (name, Some(&**it.expose()))).collect())
            }
            _ => continue,
        };
        for (name, value) in values {
            if is_literal_secret(name, value.unwrap_or_default()) {
                let place = view.wrapper.as_deref().into_iter().chain([server, group, name]);
                cx.warn(|| place.fold(literal_secret(name), Problem::at));
            }
        }
    }
}

fn variable(name: &str, value: &EnvValue, cx: &mut Context) {
    let is_identifier = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
    if !is_identifier {
        cx.warn(|| {
            Problem::new(
                Code::UNPORTABLE_ENV_NAME,
                format!("no shell takes the name {}", words::quote(name)),
            )
            .with_help("use ASCII letters, digits and `_`, and do not start with a digit")
            .anchored(Anchor::Key)
        });
    }
    if let EnvValue::Number(number) = value
        && let Some(whole) = Num::of(number).and_then(Num::as_whole)
        && whole.unsigned_abs() > u128::from(MAX_SAFE_INTEGER) + 1
    {
        cx.warn(|| {
            Problem::new(
                Code::UNSAFE_INTEGER,
                "the integer is past 2^53, where JavaScript rounds it",
            )
            .with_help("put it in double quotes")
        });
    }
    if !matches!(value, EnvValue::Bool(_))
        && value.to_text().is_some_and(|text| is_literal_secret(name, &text))
    {
        cx.warn(|| literal_secret(name));
    }
}

/// Only the end of the name counts, so `MAX_TOKENS` and `TOKEN_URL` pass.
fn is_literal_secret(name: &str, value: &str) -> bool {
    const ENDINGS: [&str; 11] = [
        "TOKEN",
        "SECRET",
        "PASSWORD",
        "PASSWD",
        "PASSPHRASE",
        "CREDENTIALS",
        "AUTHORIZATION",
        "APIKEY",
        "ACCESSKEY",
        "PRIVATEKEY",
        "SECRETKEY",
    ];
    let is_reference = value.starts_with('$') || value.contains("${") || value.contains("{{");
    if value.trim().is_empty() || is_reference {
        return false;
    }
    let mut name = name.to_ascii_uppercase();
    name.retain(|c| !matches!(c, '_' | '-' | '.'));
    let is_path = name.ends_with("CREDENTIALS") && value.starts_with(['/', '.', '~']);
    !is_path && ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn literal_secret(name: &str) -> Problem {
    Problem::new(
        Code::LITERAL_SECRET,
        format!("{} looks like a secret, and its value is written out", words::quote(name)),
    )
    .with_help("whoever can read the definition can read it; supply it at deployment instead")
}
